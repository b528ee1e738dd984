import type { Attach, EditOf, RunFormat } from "../../base/protocol/edits.js";
import { type Element, element, keyOfAll, replacing, without } from "../view/element.js";
import { inlinePath, type Paragraph } from "../view/outline.js";
import { combined, isDeletion, type Revision } from "../view/revision.js";
import { closeOf, fieldCharacter, type Token } from "../view/token.js";
import type { RevisionWriter } from "./revision-writer.js";

/** One paragraph's tokens, cut so that an edit's range starts and ends between two of them. */
export interface Line {
  readonly tokens: readonly Token[];
  /** The indices of the tokens of the range, and of the characters on either side of it. */
  readonly range: readonly number[];
  readonly previous: number | undefined;
  readonly next: number | undefined;
}

/** Each edit yields the reference engine's result first, then the others that an engine is free to choose. */
export type Variants = Generator<readonly Token[]>;

export function cutLine(story: readonly Token[], paragraph: Paragraph, start: number, end: number): Line {
  const pieces = new Map(paragraph.pieces.map((piece) => [piece.index, piece]));
  const tokens: Token[] = [];
  const range: number[] = [];
  let previous: number | undefined;
  let next: number | undefined;
  for (let at = paragraph.first; at <= paragraph.mark; at++) {
    const each = story[at] as Token;
    const piece = pieces.get(at);
    if (!piece) {
      tokens.push(each);
      continue;
    }
    const [from, to] = [piece.offset, piece.offset + piece.length];
    const cuts = [...new Set([from, start, end, to].filter((cut) => cut >= from && cut <= to))].sort((a, b) => a - b);
    for (const [index, left] of cuts.slice(0, -1).entries()) {
      const right = cuts[index + 1] as number;
      if (right <= start) previous = tokens.length;
      else if (left >= end) next ??= tokens.length;
      else range.push(tokens.length);
      tokens.push(
        cuts.length === 2 ? each : { ...each, text: [...each.text].slice(left - from, right - from).join("") },
      );
    }
  }
  return { tokens, range, previous, next };
}

export function pointOf({ tokens, previous, next }: Line, attach: Attach): number {
  if (attach === "next") return next ?? tokens.length - 1;
  return previous === undefined ? 0 : previous + 1;
}

/** The points at the range's offsets where text can stand: not in a drawing, an equation or a field's code. */
export function pointsAround({ tokens, previous, next }: Line, topLevelOnly = false): number[] {
  const points: number[] = [];
  const inCode: boolean[] = [];
  const containers: string[] = [];
  for (let at = 0; at <= (next ?? tokens.length - 1); at++) {
    const allowed = topLevelOnly ? containers.length === 0 : containers.at(-1) !== "w:sdt";
    if (at > (previous ?? -1) && allowed && !inCode.includes(true)) points.push(at);
    const each = tokens[at] as Token;
    const type = fieldCharacter(each);
    if (type && type !== "begin") inCode.pop();
    if (type && type !== "end") inCode.push(type === "begin");
    if (each.kind === "close") containers.pop();
    else if (each.kind === "open" && each.level === "inline" && inlinePath.has(each.element.name))
      containers.push(each.element.name);
    else if (each.kind === "open") at = closeOf(tokens, at);
  }
  return points;
}

/** New text takes the format of a neighbour, or of the paragraph mark. */
function* typedAt(
  line: Line,
  tokens: readonly Token[],
  point: number,
  source: number | undefined,
  { text, runProperties }: Pick<EditOf<"insert-text">, "text" | "runProperties">,
  writer: RevisionWriter,
): Variants {
  const { previous, next, range } = line;
  const neighbours = [source ?? tokens.length - 1, previous, next, ...range].flatMap((at) =>
    at === undefined ? [] : [tokens[at]?.format.rPr ?? []],
  );
  const widthless = tokens
    .slice((previous ?? -1) + 1, next)
    .flatMap(({ kind, level, format }) => (level === "run" && kind !== "close" ? [format.rPr ?? []] : []));
  const recordsOf = (look: readonly Element[]): Revision[] =>
    [previous, next, ...range]
      .flatMap((at) => tokens[at ?? -1] ?? [])
      .filter(({ format }) => keyOfAll(format.rPr ?? []) === keyOfAll(look))
      .flatMap(({ revisions }) => revisions.filter(({ kind }) => kind === "rPrChange"));
  for (const at of new Set([point, ...pointsAround(line)])) {
    const looks =
      runProperties !== undefined
        ? [writer.read(runProperties).rPr ?? []]
        : [
            ...neighbours,
            ...widthless,
            ...(previous === undefined && next === undefined && range.length === 0 ? [[]] : []),
          ];
    // The author's own insertion beside it may simply grow.
    const grown = writer.isDirect
      ? []
      : [tokens[at - 1], tokens[at]].flatMap((each) => (each?.level === "run" && writer.ownInsertionOn(each)) || []);
    for (const look of new Map(looks.map((each) => [keyOfAll(each), each])).values()) {
      const typed = writer.typed(text, look);
      yield tokens.toSpliced(at, 0, ...typed);
      // A format can be copied whole, with its pending change.
      for (const record of recordsOf(look))
        yield tokens.toSpliced(
          at,
          0,
          ...typed.map((each) => ({ ...each, revisions: combined(each.revisions, [record]) })),
        );
      for (const own of new Set(grown))
        yield tokens.toSpliced(at, 0, ...typed.map((each) => ({ ...each, revisions: [own] })));
    }
  }
}

export function* insertText(line: Line, edit: EditOf<"insert-text">, writer: RevisionWriter): Variants {
  yield* typedAt(line, line.tokens, pointOf(line, edit.attach), line[edit.attach], edit, writer);
}

export function* deleteText({ tokens, range }: Line, writer: RevisionWriter): Variants {
  const struck = tokens.map((each, at) => (range.includes(at) ? writer.struck(each) : each));
  yield struck;
  // Text that is deleted already has no width, so a direct deletion may or may not take it along.
  const isWithin = (each: Token, at: number): boolean =>
    at > (range[0] as number) && at < (range.at(-1) as number) && each.revisions.some(isDeletion);
  if (writer.isDirect && tokens.some(isWithin))
    yield struck.map((each, at) => (isWithin(each, at) ? { ...each, fate: "removed" } : each));
}

export function* replaceText(line: Line, edit: EditOf<"replace-text">, writer: RevisionWriter): Variants {
  for (const struck of deleteText(line, writer))
    yield* typedAt(line, struck, (line.range.at(-1) as number) + 1, line.range[0], edit, writer);
}

export function* formatRun(
  { tokens, range }: Line,
  edit: EditOf<"format-run" | "format-mark">,
  writer: RevisionWriter,
): Variants {
  const { format, runProperties } = edit;
  const given = runProperties === undefined ? undefined : (writer.read(runProperties).rPr ?? []);
  const offs = Object.values(format).includes(false) ? (["removed", "written"] as const) : (["removed"] as const);
  const holdsOwn = range.some((at) => writer.ownInsertionOn(tokens[at]));
  // What has no width inside the range, such as deleted text, may be formatted with it.
  const spanned = [...tokens.keys()].filter(
    (at) =>
      at >= (range[0] as number) &&
      at <= (range.at(-1) as number) &&
      tokens[at]?.level === "run" &&
      tokens[at].kind !== "close",
  );
  for (const targets of spanned.length > range.length ? [range, spanned] : [range])
    for (const recordsOwn of holdsOwn ? [true, false] : [true])
      for (const twins of [false, true])
        for (const off of offs) {
          const look = (each: Token): readonly Element[] => given ?? withRunFormat(each.format.rPr, format, off, twins);
          yield tokens.map((each, at) =>
            targets.includes(at) ? writer.reformatted(each, "rPr", look(each), recordsOwn) : each,
          );
        }
}

export function withRunFormat(
  current: readonly Element[] | undefined,
  format: RunFormat,
  off: "removed" | "written",
  withComplexScript = false,
): Element[] {
  const { bold, italic, strike, underline, color, halfPoints } = format;
  const values = {
    "w:b": bold,
    "w:i": italic,
    "w:strike": strike,
    "w:u": underline && "single",
    "w:color": color,
    "w:sz": halfPoints,
    ...(withComplexScript && { "w:bCs": bold, "w:iCs": italic, "w:szCs": halfPoints }),
  };
  let properties = [...(current ?? [])];
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) continue;
    if (value === false && off === "removed") properties = without(properties, name);
    else
      properties = replacing(properties, element(name, value === true ? undefined : { "w:val": String(value || 0) }));
  }
  return properties;
}
