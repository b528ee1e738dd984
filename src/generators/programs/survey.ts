import { isOn, named } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { outlineOf, type Paragraph, type Piece } from "../../oracles/view/outline.js";
import { isDeletion, isInsertion } from "../../oracles/view/revision.js";
import { childrenOf, closeOf, fieldCharacter, opens, sameShape, type Token } from "../../oracles/view/token.js";
import type { Story } from "../../oracles/view/view.js";
import type { Place } from "./places.js";

/** Adjacent text of one shape. A range may run on through the spans from `stretchStart` to `stretchEnd`. */
export interface Span {
  readonly start: number;
  end: number;
  stretchStart: number;
  stretchEnd: number;
  readonly token: Token;
  readonly piece: Piece;
  readonly controls: readonly Control[];
  /** What lies between it and the text on each side. */
  readonly before: readonly Token[];
  after: readonly Token[];
}

export type Control = "free" | "plain-text" | "restricted";

/** What the eligibility rules and the places need to know of a paragraph. */
export interface Surveyed {
  readonly story: Story;
  readonly paragraph: Paragraph;
  readonly storyTokens: readonly Token[];
  readonly content: readonly Token[];
  readonly mark: Token;
  readonly ancestors: readonly Token[];
  readonly controls: readonly Control[];
  /** The nearest tokens outside it that are not markers. */
  readonly previous: Token;
  readonly next: Token;
  readonly spans: readonly Span[];
  /** The index of the row that it is the first paragraph of. */
  readonly row: number | undefined;
  /** Whether it is the first paragraph of its cell. */
  readonly startsCell: boolean;
  /** The index of the innermost table around it. */
  readonly table: number | undefined;
  readonly places: readonly Place[];
}

const restricting =
  /:(dataBinding|showingPlcHdr|checkbox|date|dropDownList|comboBox|picture|citation|bibliography|equation|group)$/;

export function controlsAt(tokens: readonly Token[], containers: readonly number[]): Control[] {
  return containers
    .filter((at) => opens(tokens[at] as Token, "w:sdt"))
    .map((at) => {
      const properties = childrenOf(tokens, at).find((child) => opens(tokens[child] as Token, "w:sdtPr"));
      const traits =
        properties === undefined ? [] : childrenOf(tokens, properties).map((child) => (tokens[child] as Token).element);
      const locked = /contentLocked/i.test(named(traits, "w:lock")?.attributes["w:val"] ?? "");
      if (locked || traits.some(({ name }) => restricting.test(name))) return "restricted";
      return isOn(traits, "w:text") ? "plain-text" : "free";
    });
}

function isCrossable({ kind, element, revisions }: Token): boolean {
  return kind === "marker" || element.name === "w:hyperlink" || (kind !== "open" && revisions.some(isDeletion));
}

function spansOf(tokens: readonly Token[], { pieces, first, mark }: Paragraph): Span[] {
  const spans: Span[] = [];
  let from = first;
  for (const piece of pieces) {
    const token = tokens[piece.index] as Token;
    const before = tokens.slice(from, piece.index);
    const last = spans.at(-1);
    const end = piece.offset + piece.length;
    from = piece.index + 1;
    if (last && before.length === 0 && sameShape(last.token, token)) last.end = end;
    else {
      if (last) last.after = before;
      spans.push({
        start: piece.offset,
        end,
        stretchStart: piece.offset,
        stretchEnd: end,
        token,
        piece,
        before,
        after: [],
        controls: controlsAt(tokens, piece.containers),
      });
    }
  }
  const last = spans.at(-1);
  if (last) last.after = tokens.slice(from, mark);

  const isFree = ({ piece }: Span): boolean =>
    !piece.inField && piece.containers.every((at) => tokens[at]?.revisions.length === 0);
  const continues = (span: Span, at: number): boolean =>
    at > 0 && span.before.every(isCrossable) && isFree(span) && isFree(spans[at - 1] as Span);
  for (const [at, span] of spans.entries())
    if (continues(span, at)) span.stretchStart = (spans[at - 1] as Span).stretchStart;
  for (const [at, span] of [...spans.entries()].reverse()) {
    const next = spans[at + 1];
    span.stretchEnd = next && continues(next, at + 1) ? next.stretchEnd : span.end;
  }
  return spans;
}

export function nearest(tokens: readonly Token[], from: number, step: 1 | -1): Token {
  let at = from;
  while (tokens[at]?.kind === "marker") at += step;
  return tokens[at] as Token;
}

export const survey = memoized((story: Story): readonly Surveyed[] => {
  const { tokens } = story;
  const seen = new Set<number | undefined>([undefined]);
  return outlineOf(story).map((paragraph) => {
    const content = tokens.slice(paragraph.first, paragraph.mark);
    const mark = tokens[paragraph.mark] as Token;
    const next = nearest(tokens, paragraph.mark + 1, 1);
    const controls = controlsAt(tokens, paragraph.ancestors);
    const around = (name: string): number[] => paragraph.ancestors.filter((at) => opens(tokens[at] as Token, name));
    const [row, cell, tables] = [around("w:tr").at(-1), around("w:tc").at(-1), around("w:tbl")];
    const [isFirstInRow, startsCell] = [!seen.has(row), !seen.has(cell)];
    seen.add(row).add(cell);
    const places = placesWhere({
      [story.kind]: story.kind !== "body" || !paragraph.table,
      "table-cell": paragraph.table !== undefined,
      "nested-table": tables.length > 1,
      "content-control": controls.length > 0,
      "empty-paragraph": content.every(({ kind }) => kind === "marker"),
      "last-paragraph": next.kind === "close" || next.element.name === "w:sectPr",
      "revised-paragraph": [...content, mark].some(({ revisions }) => revisions.length > 0),
    });
    return {
      story,
      startsCell,
      table: tables.at(-1),
      paragraph,
      storyTokens: tokens,
      content,
      mark,
      ancestors: paragraph.ancestors.map((at) => tokens[at] as Token),
      controls,
      previous: nearest(tokens, paragraph.first - 1, -1),
      next,
      spans: spansOf(tokens, paragraph),
      row: isFirstInRow ? row : undefined,
      places,
    };
  });
});

export function placesWhere(conditions: Partial<Record<Place, boolean>>): Place[] {
  return (Object.keys(conditions) as Place[]).filter((place) => conditions[place]);
}

/** The places that things of no width make of what touches them. */
export function placesBeside(tokens: readonly Token[]): Place[] {
  if (tokens.length === 0) return [];
  const has = (pattern: RegExp): boolean => tokens.some(({ element }) => pattern.test(element.name));
  return placesWhere({
    "beside-field": tokens.some(fieldCharacter),
    "beside-drawing": has(/^(w:(drawing|pict|object)|mc:AlternateContent)$/),
    "beside-equation": has(/^m:oMath/),
    "beside-note-reference": has(/noteReference$/),
    "beside-deletion": tokens.some(({ revisions }) => revisions.some(isDeletion)),
  });
}

/** The places that a token's own revisions make of it, for the author whose turn it is. */
export function placesOfRevisions({ revisions }: Token, author: string): Place[] {
  if (revisions.length === 0) return [];
  return placesWhere({
    "own-insertion": revisions.some((each) => isInsertion(each) && each.author === author),
    "other-insertion": revisions.some((each) => isInsertion(each) && each.author !== author),
    "pending-format": revisions.some(({ kind }) => kind === "rPrChange" || kind === "pPrChange"),
  });
}

export function rowTokens({ storyTokens, row = 0 }: Surveyed): readonly Token[] {
  return storyTokens.slice(row, closeOf(storyTokens, row) + 1);
}

const tablesOf = memoized((_: Story) => new Map<number, readonly Token[]>());

/** The same list for every paragraph of a table, so that what is worked out for it can be kept. */
export function tableTokens({ story, table = 0 }: Surveyed): readonly Token[] {
  const known = tablesOf(story);
  if (!known.has(table)) known.set(table, story.tokens.slice(table, closeOf(story.tokens, table) + 1));
  return known.get(table) as readonly Token[];
}
