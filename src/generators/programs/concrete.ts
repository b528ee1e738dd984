import type { Address, Attach, Edit, EditableStory, EditKind, EditOf } from "../../base/protocol/edits.js";
import type { Reshaping } from "../../oracles/model/format-edits.js";
import { cellsOf } from "../../oracles/model/table-edits.js";
import { commentsOf } from "../../oracles/model/threads.js";
import { stampOfComment } from "../../oracles/model/untracked.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import type { Section } from "../../oracles/view/sections.js";
import { childrenOf, opens, type Token } from "../../oracles/view/token.js";
import type { Story, View } from "../../oracles/view/view.js";
import { isRevised } from "./exclusion.js";
import * as formats from "./formats.js";
import { fixtures } from "./payloads.js";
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
  const [at, index] = [addressIn(site), site.thing?.index ?? 0];
  const range = (): Address => addressIn(site, ...rangeIn(site, abstract));
  const position = side ? "before" : "after";
  const holdsOneLine = [...surveyed.controls, ...(span?.controls ?? [])].includes("plain-text");
  const text = holdsOneLine ? abstract.text.replaceAll("\n", " ") : abstract.text;
  const line = text.replace(/[\t\n]/g, " ");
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

  switch (kind) {
    case "insert-text":
      return { kind, ...pointIn(site, abstract), text, ...runXml };
    case "split-paragraph":
      return { kind, ...pointIn(site, abstract), ...paragraphXml };
    case "delete-text":
      return { kind, at: range() };
    case "replace-text":
      return { kind, at: range(), text, ...runXml };
    case "format-run":
      return { kind, at: range(), format: oneOf(formats.runFormatsFor((span as Span).token)), ...runXml };
    case "format-mark":
      return { kind, at, format: oneOf(formats.runFormatsFor(mark)), ...runXml };
    case "insert-paragraph":
      // A paragraph that ends in its own new mark needs another after it, to rejoin when it is rejected.
      return { kind, at, position, text, ...runXml, ...(side && paragraphXml) };
    case "format-paragraph":
      return { kind, at, format: oneOf(formats.paragraphFormatsFor(mark)), ...paragraphXml };
    case "set-style":
      return { kind, at, style: oneOf(formats.stylesFor(view, mark)) };
    case "set-numbering":
      return { kind, at, ...oneOf(formats.numberingsFor(view, mark)) };
    case "format-table":
    case "format-row":
    case "format-cell":
    case "format-section": {
      const edits = formats.reshapings[kind].map((format) => ({ kind, at, format }) as Reshaping);
      return oneOf(edits.filter((edit) => formats.reshapes(surveyed, edit)));
    }
    case "insert-row":
    case "insert-column":
      return { kind, at, position, cells: texts(cellCount(kind, site)) };
    case "insert-table":
      return { kind, at, rows: [texts(oneOf([2, 3, 1])), ...(side ? [texts(oneOf([2, 3, 1])).with(0, "1")] : [])] };
    case "move-text": {
      const [[start, end], [from, upTo]] = [rangeIn(site, abstract), movableAround(site)];
      const { at: to, attach } = pointIn(destination, abstract);
      return { kind, at: addressIn(site, Math.max(start, from), Math.min(end, upTo)), to, attach };
    }
    case "move-paragraph":
      return { kind, at, to: addressIn(destination) };
    case "delete-range": {
      const start = Math.max(rangeIn(site, abstract)[0], span?.start ?? 0);
      const end = Math.min(rangeIn(destination, abstract)[1], destination.span?.end ?? 0);
      return { kind, at: addressIn(site, start), to: addressIn(destination, 0, end) };
    }
    case "add-comment":
      return { kind, at: range(), text: line };
    case "reply-comment":
      return { kind, at, index, comment: commentAt(view, site), text: line };
    case "delete-comment":
      return { kind, at, index, comment: commentAt(view, site) };
    case "insert-note":
      return { kind, ...pointIn(site, abstract), type: oneOf(["footnote", "footnote", "endnote"]), text: line };
    case "insert-hyperlink":
      return { kind, ...pointIn(site, abstract), text: line, url: oneOf(fixtures.urls) };
    case "insert-image":
      return { kind, ...pointIn(site, abstract), png: fixtures.png, width: oneOf([190500, 381000]), height: 190500 };
    case "insert-field":
      return {
        kind,
        ...pointIn(site, abstract),
        instruction: oneOf(fixtures.instructions),
        text: oneOf(["7", "12", "3"]),
      };
    case "insert-toc":
      return { kind, at, instruction: fixtures.contents, entries: [`${line}\t1`, ...(side ? ["pursuant\t2"] : [])] };
    case "insert-control":
      return { kind, ...pointIn(site, abstract), tag: oneOf(fixtures.tags), text };
    case "delete-note":
    case "delete-hyperlink":
    case "delete-image":
    case "delete-field":
    case "delete-control":
      return { kind, at, index };
    case "join-paragraphs":
    case "delete-paragraph":
    case "delete-row":
    case "delete-table":
    case "delete-column":
    case "merge-cells":
      return { kind, at };
  }
}
