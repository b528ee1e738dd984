import type { EditOf, ParagraphFormat } from "../../base/protocol/edits.js";
import { type Element, element, named, replacing } from "../view/element.js";
import { isContentRevision, isDeletion } from "../view/revision.js";
import { childrenOf, closeOf, closing, format, joinedKey, opens, type Token, token } from "../view/token.js";
import type { RevisionWriter } from "./revision-writer.js";
import { removed } from "./sweep.js";
import { type Line, pointOf, pointsAround, type Variants } from "./text-edits.js";

function markOf(tokens: readonly Token[]): Token {
  return tokens.at(-1) as Token;
}

/** Whether a copy of a mark takes its pending format changes along is the engine's choice. */
function marksLike(mark: Token, writer: RevisionWriter): Token[] {
  return (mark.revisions.every(isContentRevision) ? [true] : [true, false]).map((withRecords) =>
    writer.markLike(mark, withRecords),
  );
}

/** The request gives a new paragraph no format, so it may take less of its neighbour's, or none. */
function plainerMarks(mark: Token): Token[] {
  const { pPr } = mark.format;
  return [pPr, pPr?.filter(({ name }) => name === "w:pStyle"), undefined].map((kept) => ({
    ...mark,
    format: format({ pPr: kept }),
  }));
}

export function* splitParagraph(line: Line, edit: EditOf<"split-paragraph">, writer: RevisionWriter): Variants {
  const { attach, paragraphProperties: given } = edit;
  const marks = given === undefined ? marksLike(markOf(line.tokens), writer) : [writer.newMark(writer.read(given))];
  for (const at of new Set([pointOf(line, attach), ...pointsAround(line, true)])) {
    for (const mark of marks) yield line.tokens.toSpliced(at, 0, mark);
  }
}

export function* joinParagraphs({ tokens }: Line, writer: RevisionWriter): Variants {
  yield tokens.with(-1, writer.struck(markOf(tokens)));
}

export function* insertParagraph({ tokens }: Line, edit: EditOf<"insert-paragraph">, writer: RevisionWriter): Variants {
  const { position, text, runProperties, paragraphProperties } = edit;
  const anchor = markOf(tokens);
  const runs = tokens.filter(({ kind }) => kind === "text");
  const given = paragraphProperties === undefined ? undefined : writer.newMark(writer.read(paragraphProperties));
  const looks = [given ?? anchor, runs[0], runs.at(-1), undefined].map((source) => source?.format.rPr);
  for (const look of runProperties === undefined ? looks : [writer.read(runProperties).rPr]) {
    const typed = writer.typed(text, look);
    if (given) {
      yield position === "before" ? [...typed, given, ...tokens] : [...tokens, ...typed, given];
      continue;
    }
    for (const mark of marksLike(anchor, writer)) {
      if (position === "before") yield [...typed, mark, ...tokens];
      else {
        // As when Enter is pressed at the end: the new mark comes first, so that it always has a paragraph to rejoin.
        yield [...tokens.slice(0, -1), mark, ...typed, anchor];
        yield [...tokens, ...typed, mark];
      }
    }
    for (const mark of plainerMarks(anchor).map((each) => writer.markLike(each, false)))
      yield position === "before" ? [...typed, mark, ...tokens] : [...tokens, ...typed, mark];
  }
}

/** Strikes runs, paragraph marks and rows. A comment is not tracked, so its reference mark need not be. */
export function struckThrough(
  tokens: readonly Token[],
  writer: RevisionWriter,
  spared = "w:commentReference",
): Token[] {
  const result = [...tokens];
  for (let at = 0; at < tokens.length; at++) {
    const each = tokens[at] as Token;
    const isRun = each.level === "run" && each.kind !== "close" && each.element.name !== spared;
    if (isRun || each.kind === "mark" || opens(each, "w:tr")) result[at] = writer.struck(each);
    if (each.kind === "open" && (each.level === "run" || each.element.name.startsWith("m:"))) at = closeOf(tokens, at);
  }
  return result;
}

export function* strikings(tokens: readonly Token[], writer: RevisionWriter): Variants {
  const ways = [struckThrough(tokens, writer)];
  if (tokens.some((each) => each.element.name === "w:commentReference")) ways.push(struckThrough(tokens, writer, ""));
  yield* ways;
  // The author's own new row may be struck, with its marks, although the text in it vanishes.
  const isOwn = (each: Token): boolean => writer.ownInsertionOn(each) !== undefined && !each.revisions.some(isDeletion);
  if (!writer.isDirect && tokens.some((each) => opens(each, "w:tr") && isOwn(each))) {
    const isKept = (each: Token): boolean => (each.kind === "mark" || opens(each, "w:tr")) && isOwn(each);
    for (const way of ways)
      yield tokens.map((each, at) => (isKept(each) ? writer.marked(each, "del") : (way[at] as Token)));
  }
  // Made directly, the deletion may take along the text, marks and rows that are deleted already.
  const isStruck = (each: Token): boolean => each.kind !== "close" && each.revisions.some(isDeletion);
  if (!writer.isDirect || !tokens.some(isStruck)) return;
  for (const way of ways) yield way.map((each) => (isStruck(each) ? removed(each) : each));
}

export function* deleteParagraph({ tokens }: Line, writer: RevisionWriter): Variants {
  yield* strikings(tokens, writer);
  // Made directly, the deletion may take the bookmarks and the deleted text of the paragraph too.
  if (writer.isDirect) yield tokens.map((each) => (each.kind === "close" ? each : removed(each)));
}

export function* formatParagraph({ tokens }: Line, edit: EditOf<"format-paragraph">, writer: RevisionWriter): Variants {
  const mark = markOf(tokens);
  const given = edit.paragraphProperties;
  const wanted =
    given === undefined ? withParagraphFormat(mark.format.pPr, edit.format) : (writer.read(given).pPr ?? []);
  yield tokens.with(-1, writer.reformatted(mark, "pPr", wanted));
  if (edit.format.spacingAfter === undefined) return;
  // These two override the spacing that was asked for, so they may be taken off.
  const spacing = Object.entries(named(wanted, "w:spacing")?.attributes ?? {});
  const plain = spacing.filter(([name]) => name !== "w:afterAutospacing" && name !== "w:afterLines");
  if (plain.length < spacing.length)
    yield tokens.with(
      -1,
      writer.reformatted(mark, "pPr", replacing(wanted, element("w:spacing", Object.fromEntries(plain)))),
    );
}

export function withParagraphFormat(
  current: readonly Element[] | undefined,
  { alignment, keepNext, spacingAfter }: ParagraphFormat,
): Element[] {
  const changes = [
    alignment && element("w:jc", { "w:val": alignment }),
    keepNext && element("w:keepNext"),
    spacingAfter !== undefined &&
      element("w:spacing", { ...named(current, "w:spacing")?.attributes, "w:after": String(spacingAfter) }),
  ];
  return changes.reduce<Element[]>(
    (properties, change) => (change ? replacing(properties, change) : properties),
    [...(current ?? [])],
  );
}

const spans = new Set(["w:gridBefore", "w:gridAfter", "w:gridSpan"]);

/** A row or cell with all its properties, with its width and span alone, and with its span alone. */
const shapes: readonly ((properties: readonly Element[] | undefined) => readonly Element[] | undefined)[] = [
  (properties) => properties,
  (properties) => properties?.filter(({ name }) => spans.has(name) || name === "w:tcW"),
  (properties) => properties?.filter(({ name }) => spans.has(name)),
];

/**
 * The new row is shaped like the addressed one, and each cell's paragraph like the last of the cell that it copies.
 * It may also take less of their format, so long as it covers the same columns.
 */
export function* insertRow(
  row: readonly Token[],
  { position, cells }: EditOf<"insert-row">,
  writer: RevisionWriter,
): Variants {
  const source = row[0] as Token;
  const bare = token("mark", "block", element("w:p"));
  const originals = childrenOf(row, 0)
    .filter((at) => opens(row[at] as Token, "w:tc"))
    .map((at) => {
      const inside = childrenOf(row, at).map((child) => row[child] as Token);
      const marks = inside.filter(({ kind }) => kind === "mark");
      const [first, last] = [marks[0] ?? bare, marks.at(-1) ?? bare];
      return {
        cell: row[at] as Token,
        marks: [last, first, ...plainerMarks(first)],
        run: inside.find(({ kind }) => kind === "text"),
      };
    });
  const seen = new Set<string>();
  for (const rowFormat of [
    source.format,
    ...shapes.slice(0, 2).map((shape) => format({ trPr: shape(source.format.trPr) })),
  ])
    for (const shape of shapes)
      for (const markPick of [0, 1, 2, 3, 4])
        for (const lookPick of [0, 1, 2]) {
          const open = writer.added(token("open", "block", element("w:tr"), rowFormat));
          const content = originals.flatMap(({ cell, marks, run }, index) => {
            const copy = token("open", "block", element("w:tc"), format({ tcPr: shape(cell.format.tcPr) }));
            const mark = writer.markLike(marks[markPick] as Token, false);
            return [
              copy,
              ...writer.typed(cells[index] ?? "", [mark, run, undefined][lookPick]?.format.rPr),
              mark,
              closing(copy),
            ];
          });
          const added = [open, ...content, closing(open)];
          const key = joinedKey(added);
          if (!seen.has(key)) yield position === "before" ? [...added, ...row] : [...row, ...added];
          seen.add(key);
        }
}
