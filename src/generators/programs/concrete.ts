import type { Address, Attach, Edit, EditableStory, EditKind, EditOf } from "../../base/protocol/edits.js";
import { cellsOf } from "../../oracles/model/table-edits.js";
import { commentsOf } from "../../oracles/model/threads.js";
import { stampOfComment } from "../../oracles/model/untracked.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import type { Section } from "../../oracles/view/sections.js";
import { childrenOf, opens, type Token } from "../../oracles/view/token.js";
import type { Story, View } from "../../oracles/view/view.js";
import { isRevised } from "./exclusion.js";
import * as formats from "./formats.js";
import type { Drawn } from "./kinds/kind.js";
import { kindNamed } from "./kinds/kinds.js";
import type { AbstractEdit } from "./program.js";
import type { Site } from "./sites.js";
import { rowTokens, type Span, tableTokens } from "./survey.js";

const contextLength = 24;

export function addressOf({ story, part }: Section, paragraph: Paragraph, start: number, end: number): Address {
  const characters = [...paragraph.text];
  return {
    story: story.kind as EditableStory,
    part: part.name,
    ...(story.id ? { note: story.id } : {}),
    ...(story.box ? { box: story.box.index } : {}),
    paragraph: paragraph.number,
    paragraphText: paragraph.text,
    start,
    end,
    quote: characters.slice(start, end).join(""),
    prefix: characters.slice(Math.max(0, start - contextLength), start).join(""),
    suffix: characters.slice(end, end + contextLength).join(""),
    ...(paragraph.table ? { table: paragraph.table } : {}),
  };
}

function addressIn({ section, at }: Site, start = 0, end = at.paragraph.length): Address {
  return addressOf(section, at.paragraph, start, end);
}

function pointIn(site: Site, { offset, side }: AbstractEdit): { at: Address; attach: Attach } {
  const { span, pin, at } = site;
  const point = (where: number, attach: Attach): { at: Address; attach: Attach } => ({
    at: addressIn(site, where, where),
    attach,
  });
  if (!span) return pin === "start" ? point(0, "previous") : point(at.paragraph.length, "next");
  // One draw in four goes to an edge of the span, where most mistakes are made.
  const edge = offset % 4 === 0 ? (side ? span.start : span.end) : undefined;
  const inside = edge ?? span.start + ((offset >> 2) % (span.end - span.start + 1));
  const where = pin === "start" ? span.start : pin === "end" ? span.end : inside;
  return point(where, where === span.start || (where < span.end && side) ? "next" : "previous");
}

function rangeIn({ span, pin }: Site, { offset, length }: AbstractEdit): [number, number] {
  if (!span) throw new Error("a range needs text");
  if (pin === "end") return [Math.max(span.stretchStart, span.end - 1 - length), span.end];
  if (pin === "inside" && offset % 4 === 0) return [span.start, span.end];
  const start = pin === "start" ? span.start : span.start + ((offset >> 2) % (span.end - span.start));
  return [start, Math.min(span.stretchEnd, (pin === "across" ? span.end : start) + 1 + length)];
}

/** How far the text around a span goes on with nothing pending in it, and nothing between its characters. */
export function movableAround({ at: { spans }, span }: Site): [number, number] {
  const joins = (at: number): boolean =>
    spans[at]?.before.length === 0 && [spans[at - 1], spans[at]].every((each) => each && !isRevised(each.token));
  let [first, last] = [spans.indexOf(span as Span), spans.indexOf(span as Span)];
  while (joins(first)) first--;
  while (joins(last + 1)) last++;
  return [spans[first]?.start ?? 0, spans[last]?.end ?? 0];
}

/** How many texts an edit with `cells` has. */
export function cellCount(kind: EditKind, { at }: Site): number {
  if (kind === "insert-column") return cellsOf(tableTokens(at)).length;
  const row = rowTokens(at);
  return childrenOf(row, 0).filter((child) => opens(row[child] as Token, "w:tc")).length;
}

export function commentAt(view: View, { at, thing }: Site): EditOf<"reply-comment">["comment"] {
  const story = commentsOf(view).find(({ id }) => at.storyTokens[thing?.first ?? 0]?.link === `comment ${id}`) as Story;
  const text = outlineOf(story)
    .map((paragraph) => paragraph.text)
    .join("\n");
  return { id: story.id, author: stampOfComment(story).author, text };
}

export function concrete(view: View, abstract: AbstractEdit, site: Site, destination: Site = site): Edit {
  const { kind, side } = abstract;
  const { at: surveyed, span } = site;
  const { mark } = surveyed;
  const oneOf = <Option>(options: readonly Option[]): Option => options[abstract.format % options.length] as Option;
  const holdsOneLine = [...surveyed.controls, ...(span?.controls ?? [])].includes("plain-text");
  const text = holdsOneLine ? abstract.text.replaceAll("\n", " ") : abstract.text;

  const givesXml = abstract.further && (abstract.format >> 8) % 8 === 7;
  const reformats = kind.startsWith("format-") ? [...surveyed.content, mark] : [];
  const isNew = (xml: string): boolean => !reformats.some((each) => formats.mayHave(each, xml));
  const [runProperties, paragraphProperties] = [
    oneOf(formats.givenRunProperties),
    oneOf(formats.givenParagraphProperties),
  ];
  const runXml = givesXml && isNew(runProperties) && { runProperties };
  // New properties would take a pending change of the numbering away with the old.
  const paragraphXml = givesXml &&
    isNew(paragraphProperties) &&
    !mark.revisions.some(({ of }) => of) && { paragraphProperties };
  const texts = (length: number): string[] =>
    Array.from({ length }, (_, cell) => (cell === 0 ? text : cell % 2 === 0 ? `${cell}` : ""));

  const drawn: Drawn = {
    view,
    paragraph: surveyed,
    span,
    at: addressIn(site),
    index: site.thing?.index ?? 0,
    side,
    position: side ? "before" : "after",
    text,
    line: text.replace(/[\t\n]/g, " "),
    runXml: runXml || {},
    paragraphXml: paragraphXml || {},
    oneOf,
    texts,
    point: () => pointIn(site, abstract),
    range: () => addressIn(site, ...rangeIn(site, abstract)),
    movableRange: () => {
      const [[start, end], [from, upTo]] = [rangeIn(site, abstract), movableAround(site)];
      return addressIn(site, Math.max(start, from), Math.min(end, upTo));
    },
    cells: () => texts(cellCount(kind, site)),
    comment: () => commentAt(view, site),
    to: {
      point: () => pointIn(destination, abstract),
      paragraph: () => addressIn(destination),
      rangeFromSite: () => ({
        at: addressIn(site, Math.max(rangeIn(site, abstract)[0], span?.start ?? 0)),
        to: addressIn(destination, 0, Math.min(rangeIn(destination, abstract)[1], destination.span?.end ?? 0)),
      }),
    },
  };
  return { kind, ...kindNamed(kind).draw(drawn) } as Edit;
}
