import type { EditOf, ParagraphFormat } from "../../protocol/edits.js";
import { type Element, element, named, replacing } from "../view/element.js";
import { isContentRevision } from "../view/revision.js";
import { childrenOf, closeOf, closing, opens, type Token, token } from "../view/token.js";
import type { Pen } from "./pen.js";
import { removed } from "./sweep.js";
import { type Line, pointOf, pointsAround, type Variants } from "./text-edits.js";

function markOf(tokens: readonly Token[]): Token {
  return tokens.at(-1) as Token;
}

/** Whether a copy of a mark takes its pending format changes along is the engine's choice. */
function marksLike(mark: Token, pen: Pen): Token[] {
  return (mark.revisions.every(isContentRevision) ? [true] : [true, false]).map((withRecords) =>
    pen.markLike(mark, withRecords),
  );
}

export function* splitParagraph(line: Line, { attach }: EditOf<"split-paragraph">, pen: Pen): Variants {
  for (const at of new Set([pointOf(line, attach), ...pointsAround(line, true)])) {
    for (const mark of marksLike(markOf(line.tokens), pen)) yield line.tokens.toSpliced(at, 0, mark);
  }
}

export function* joinParagraphs({ tokens }: Line, pen: Pen): Variants {
  yield tokens.with(-1, pen.struck(markOf(tokens)));
}

export function* insertParagraph({ tokens }: Line, { position, text }: EditOf<"insert-paragraph">, pen: Pen): Variants {
  const anchor = markOf(tokens);
  const runs = tokens.filter(({ kind }) => kind === "text");
  for (const source of [anchor, runs[0], runs.at(-1), undefined]) {
    const typed = pen.typed(text, source?.format.rPr);
    for (const mark of marksLike(anchor, pen)) {
      if (position === "before") yield [...typed, mark, ...tokens];
      else {
        // As when Enter is pressed at the end: the new mark comes first, so that it always has a paragraph to rejoin.
        yield [...tokens.slice(0, -1), mark, ...typed, anchor];
        yield [...tokens, ...typed, mark];
      }
    }
  }
}

/** Strikes runs, paragraph marks and rows. A comment is not tracked, so its reference mark is left alone. */
function struckThrough(tokens: readonly Token[], pen: Pen): Token[] {
  const result = [...tokens];
  for (let at = 0; at < tokens.length; at++) {
    const each = tokens[at] as Token;
    const isRun = each.level === "run" && each.kind !== "close" && each.element.name !== "w:commentReference";
    if (isRun || each.kind === "mark" || opens(each, "w:tr")) result[at] = pen.struck(each);
    if (each.kind === "open" && (each.level === "run" || each.element.name.startsWith("m:"))) at = closeOf(tokens, at);
  }
  return result;
}

export function* deleteParagraph({ tokens }: Line, pen: Pen): Variants {
  yield struckThrough(tokens, pen);
  // Made directly, the deletion may take the bookmarks and the deleted text of the paragraph too.
  if (pen.isDirect) yield tokens.map((each) => (each.kind === "close" ? each : removed(each)));
}

export function* formatParagraph({ tokens }: Line, { format }: EditOf<"format-paragraph">, pen: Pen): Variants {
  const mark = markOf(tokens);
  yield tokens.with(-1, pen.reformatted(mark, "pPr", withParagraphFormat(mark.format.pPr, format)));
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

export function* deleteRow(row: readonly Token[], pen: Pen): Variants {
  yield struckThrough(row, pen);
}

/** The new row is shaped like the addressed one, and each cell's paragraph like the last of the cell that it copies. */
export function* insertRow(row: readonly Token[], { position, cells }: EditOf<"insert-row">, pen: Pen): Variants {
  const copyOf = ({ element: of, format }: Token): Token => token("open", "block", element(of.name), format);
  const open = pen.added(copyOf(row[0] as Token));
  const content = childrenOf(row, 0)
    .filter((at) => opens(row[at] as Token, "w:tc"))
    .flatMap((at, index) => {
      const cell = copyOf(row[at] as Token);
      const last = childrenOf(row, at).findLast((child) => row[child]?.kind === "mark");
      const mark = pen.markLike(row[last ?? -1] ?? token("mark", "block", element("w:p")), false);
      return [cell, ...pen.typed(cells[index] ?? "", mark.format.rPr), mark, closing(cell)];
    });
  const added = [open, ...content, closing(open)];
  yield position === "before" ? [...added, ...row] : [...row, ...added];
}
