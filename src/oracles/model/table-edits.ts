import type { EditOf } from "../../base/protocol/edits.js";
import { type Element, element, replacing } from "../view/element.js";
import { combined, revision } from "../view/revision.js";
import { childrenOf, closeOf, format, noFormat, opens, type Token, token, withSlot, wrapped } from "../view/token.js";
import { strikings } from "./block-edits.js";
import type { RevisionWriter } from "./revision-writer.js";
import { removed } from "./sweep.js";
import type { Line, Variants } from "./text-edits.js";

const columnWidth = "2000";

/** The indices of a table's cells, row by row. */
export function cellsOf(table: readonly Token[]): number[][] {
  const inside = (open: number, name: string): number[] =>
    childrenOf(table, open).filter((at) => opens(table[at] as Token, name));
  return inside(0, "w:tr").map((row) => inside(row, "w:tc"));
}

export function* insertTable({ tokens }: Line, { rows }: EditOf<"insert-table">, writer: RevisionWriter): Variants {
  const cellFormat = format({ tcPr: [element("w:tcW", { "w:w": columnWidth, "w:type": "dxa" })] });
  const content = rows.flatMap((cells) => {
    const filled = cells.flatMap((text) =>
      wrapped("block", element("w:tc"), [...writer.typed(text, undefined), writer.newMark()], cellFormat),
    );
    const row = wrapped("block", element("w:tr"), filled);
    return row.with(0, writer.added(row[0] as Token));
  });
  const tblGrid = Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, () =>
    element("w:gridCol", { "w:w": columnWidth }),
  );
  const tblPr = [element("w:tblW", { "w:w": "0", "w:type": "auto" })];
  yield [...wrapped("block", element("w:tbl"), content, format({ tblPr, tblGrid })), ...tokens];
}

function withGrid(
  table: readonly Token[],
  change: (grid: readonly Element[]) => Element[],
  writer: RevisionWriter,
): Token[] {
  const open = table[0] as Token;
  const snapshot = open.format.tblGrid ?? [];
  const record = writer.isDirect ? [] : [revision({ kind: "tblGridChange", author: "", date: "", snapshot })];
  return table.with(0, { ...withSlot(open, "tblGrid", change(snapshot)), revisions: combined(open.revisions, record) });
}

/** A new cell's paragraph may also take the format of the first one in the cell that it copies. */
export function* insertColumn(
  table: readonly Token[],
  column: number,
  edit: EditOf<"insert-column">,
  writer: RevisionWriter,
): Variants {
  const copied = cellsOf(table).map((cells) => cells[column] as number);
  for (const isPlain of [true, false]) {
    const grown = copied.reduceRight((tokens, at, row) => {
      const like = childrenOf(table, at).find((child) => table[child]?.kind === "mark");
      const look = isPlain ? noFormat : (table[like ?? -1]?.format ?? noFormat);
      const content = [...writer.typed(edit.cells[row] ?? "", look.rPr), writer.newMark(look)];
      const cell = wrapped("block", element("w:tc"), content, table[at]?.format);
      const marked = writer.isDirect ? cell : cell.with(0, writer.marked(cell[0] as Token, "cellIns"));
      return tokens.toSpliced(edit.position === "before" ? at : closeOf(table, at) + 1, 0, ...marked);
    }, table);
    yield withGrid(grown, (grid) => grid.toSpliced(column, 0, grid[column] as Element), writer);
  }
}

/** Readers lay a table out by its cells, so the grid may also be left as it is. */
export function* deleteColumn(table: readonly Token[], column: number, writer: RevisionWriter): Variants {
  const struck = cellsOf(table).reduceRight((tokens, cells) => {
    const at = cells[column] as number;
    const open = table[at] as Token;
    if (writer.isDirect) return tokens.with(at, removed(open));
    const [content = []] = strikings(table.slice(at + 1, closeOf(table, at)), writer);
    return tokens.toSpliced(at, content.length + 1, writer.marked(open, "cellDel"), ...content);
  }, table);
  yield withGrid(struck, (grid) => grid.toSpliced(column, 1), writer);
  yield struck;
}

/** Made directly, the merge may discard the lower cell's content, as accepting it may. */
export function* mergeCells(table: readonly Token[], row: number, column: number, writer: RevisionWriter): Variants {
  const [upper, lower] = [row, row + 1].map((index) => cellsOf(table)[index]?.[column]) as [number, number];
  const merged = (at: number, state: "rest" | "cont"): Token => {
    const cell = table[at] as Token;
    if (!writer.isDirect) return writer.marked(cell, "cellMerge", { details: element("", { "w:vMerge": state }) });
    const merge = element("w:vMerge", state === "rest" ? { "w:val": "restart" } : undefined);
    return withSlot(cell, "tcPr", replacing(cell.format.tcPr, merge));
  };
  const result = table.with(upper, merged(upper, "rest")).with(lower, merged(lower, "cont"));
  yield result;
  if (writer.isDirect)
    yield result.toSpliced(lower + 1, closeOf(table, lower) - lower - 1, token("mark", "block", element("w:p")));
}
