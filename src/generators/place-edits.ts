import { withParagraphFormat } from "../oracles/model/block-edits.js";
import { withRunFormat } from "../oracles/model/text-edits.js";
import { isOn, keyOfAll } from "../oracles/view/element.js";
import { outlineOf, type Paragraph } from "../oracles/view/outline.js";
import type { Section } from "../oracles/view/sections.js";
import { childrenOf, opens, type Token } from "../oracles/view/token.js";
import type { Story, View } from "../oracles/view/view.js";
import type { Address, Attach, Edit, EditableStory, ParagraphFormat, RunFormat } from "../protocol/edits.js";
import type { Place } from "./places.js";
import type { AbstractEdit } from "./program.js";
import { type Counts, count, type Site, sitesFor } from "./sites.js";
import { rowTokens } from "./survey.js";

export interface Placement {
  readonly edits: { readonly edit: Edit; readonly places: readonly Place[] }[];
  /** Sites ruled out, by rule, and edits that found none, under `no-site`. */
  readonly excluded: Counts;
}

/** A further rule of eligibility. It gives the name under which a site that it rules out is counted. */
export type Bar = (edit: AbstractEdit, site: Site) => string | undefined;

const contextLength = 24;

export function addressOf({ story, part }: Section, paragraph: Paragraph, start: number, end: number): Address {
  const characters = [...paragraph.text];
  return {
    story: story.kind as EditableStory,
    part: part.name,
    ...(story.id ? { note: story.id } : {}),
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

/** Gives each edit of a round its address. They get paragraphs of their own, so that they are disjoint. */
export function placeEdits(view: View, author: string, abstractEdits: readonly AbstractEdit[], bar?: Bar): Placement {
  const placement: Placement = { edits: [], excluded: {} };
  const claimed = new Map<Story, [from: number, to: number][]>();
  for (const abstract of abstractEdits) {
    const free = sitesFor(view, abstract.kind, author, placement.excluded).filter((site) => {
      const rule = bar?.(abstract, site);
      if (rule) count(placement.excluded, rule);
      if (rule) return false;
      const taken = claimed.get(site.section.story);
      const [from, to] = taken ? claimOf(abstract, site) : [0, 0];
      return !taken?.some(([otherFrom, otherTo]) => from <= otherTo && otherFrom <= to);
    });
    const preferred = abstract.places
      .map((place) => free.filter(({ places }) => places.includes(place)))
      .find((list) => list.length > 0);
    const sites = preferred ?? (abstract.anywhere ? free : []);
    const site = sites[abstract.site % sites.length];
    if (!site) {
      count(placement.excluded, "no-site");
      continue;
    }
    claimed.set(site.section.story, [...(claimed.get(site.section.story) ?? []), claimOf(abstract, site)]);
    placement.edits.push({ edit: concrete(abstract, site), places: [...new Set(site.places)] });
  }
  return placement;
}

/** An edit that can take a mark away claims the neighbouring paragraphs too. */
export function claimOf({ kind }: Pick<AbstractEdit, "kind">, { at, section }: Site): [number, number] {
  const { number } = at.paragraph;
  if (!kind.endsWith("-row"))
    return kind === "join-paragraphs" || kind === "delete-paragraph" ? [number - 1, number + 1] : [number, number];
  const outline = outlineOf(section.story);
  let [first, last] = [number, number];
  while (outline[first - 1]?.ancestors.includes(at.row ?? -1)) first--;
  while (outline[last + 1]?.ancestors.includes(at.row ?? -1)) last++;
  return [first - 1, last + 1];
}

function pointIn({ span, pin, at }: Site, { offset, side }: AbstractEdit): { offset: number; attach: Attach } {
  if (!span)
    return pin === "start" ? { offset: 0, attach: "previous" } : { offset: at.paragraph.length, attach: "next" };
  // One draw in four goes to an edge of the span, where most mistakes are made.
  const edge = offset % 4 === 0 ? (side ? span.start : span.end) : undefined;
  const point =
    pin === "start"
      ? span.start
      : pin === "end"
        ? span.end
        : (edge ?? span.start + ((offset >> 2) % (span.end - span.start + 1)));
  return { offset: point, attach: point === span.start || (point < span.end && side) ? "next" : "previous" };
}

function rangeIn({ span, pin }: Site, { offset, length }: AbstractEdit): [number, number] {
  if (!span) throw new Error("a range needs text");
  if (pin === "end") return [Math.max(span.stretchStart, span.end - 1 - length), span.end];
  if (pin === "inside" && offset % 4 === 0) return [span.start, span.end];
  const start = pin === "start" ? span.start : span.start + ((offset >> 2) % (span.end - span.start));
  return [start, Math.min(span.stretchEnd, (pin === "across" ? span.end : start) + 1 + length)];
}

const runFormats: RunFormat[] = [
  { bold: true },
  { italic: true },
  { underline: true },
  { strike: true },
  { color: "C00000" },
  { color: "1F4E79" },
  { halfPoints: 28 },
  { bold: true, italic: true },
];
const paragraphFormats: ParagraphFormat[] = [
  { alignment: "center" },
  { alignment: "both" },
  { keepNext: true },
  { spacingAfter: 360 },
  { spacingAfter: 60, alignment: "center" },
];

/** Only formats that change something are drawn. Bold is taken off only where it is written on the run. */
function runFormatFor({ span }: Site, pick: number): RunFormat {
  const current = span?.token.format.rPr ?? [];
  const offs = [isOn(current, "w:b") && { bold: false }, isOn(current, "w:i") && { italic: false }].filter(
    (each) => each !== false,
  );
  const options = [...runFormats, ...offs, ...offs].filter(
    (format) => keyOfAll(withRunFormat(current, format, "removed")) !== keyOfAll(current),
  );
  return options[pick % options.length] as RunFormat;
}

function paragraphFormatFor({ at }: Site, pick: number): ParagraphFormat {
  const current = at.mark.format.pPr ?? [];
  const options = paragraphFormats.filter(
    (format) => keyOfAll(withParagraphFormat(current, format)) !== keyOfAll(current),
  );
  return options[pick % options.length] as ParagraphFormat;
}

function concrete(abstract: AbstractEdit, site: Site): Edit {
  const { kind, side, format } = abstract;
  const { section, at, span } = site;
  const between = (start: number, end: number): Address => addressOf(section, at.paragraph, start, end);
  const whole = between(0, at.paragraph.length);
  const position = side ? "before" : "after";
  const holdsOneLine = [...at.controls, ...(span?.controls ?? [])].includes("plain-text");
  const text = holdsOneLine ? abstract.text.replaceAll("\n", " ") : abstract.text;

  switch (kind) {
    case "insert-text":
    case "split-paragraph": {
      const { offset, attach } = pointIn(site, abstract);
      return kind === "insert-text"
        ? { kind, at: between(offset, offset), attach, text }
        : { kind, at: between(offset, offset), attach };
    }
    case "delete-text":
      return { kind, at: between(...rangeIn(site, abstract)) };
    case "replace-text":
      return { kind, at: between(...rangeIn(site, abstract)), text };
    case "format-run":
      return { kind, at: between(...rangeIn(site, abstract)), format: runFormatFor(site, format) };
    case "insert-paragraph":
      return { kind, at: whole, position, text };
    case "format-paragraph":
      return { kind, at: whole, format: paragraphFormatFor(site, format) };
    case "insert-row": {
      const row = rowTokens(at);
      const cells = childrenOf(row, 0).filter((child) => opens(row[child] as Token, "w:tc"));
      return {
        kind,
        at: whole,
        position,
        cells: cells.map((_, index) => (index === 0 ? text : index % 2 === 0 ? `${index}` : "")),
      };
    }
    case "join-paragraphs":
    case "delete-paragraph":
    case "delete-row":
      return { kind, at: whole };
  }
}
