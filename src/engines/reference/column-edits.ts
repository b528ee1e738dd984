import type { EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { ensure, place } from "../ooxml/properties.js";
import { wordNames } from "../ooxml/vocabulary.js";
import type { Editor } from "./editor.js";
import { normalizedCopy } from "./new-content.js";
import { reformat } from "./reformat.js";
import { Refusal } from "./refusal.js";
import { strikeAll } from "./strike.js";
import { enclosing, newCell } from "./table-edits.js";

const irregular = wordNames("sdt customXml vMerge hMerge cellIns cellDel cellMerge");
const shape = wordNames("tr tc tcPr");

interface Column {
  readonly grid: Node;
  readonly gridColumn: Node;
  /** From the top down. */
  readonly cells: readonly Node[];
}

function childrenNamed(holder: Node, wanted: string): Node[] {
  return holder.children.filter(({ name, doomed }) => name === wanted && !doomed);
}

/** Only where each row has one cell for each column of the grid is it clear what a column is. */
function columnOf(paragraph: Node): Column {
  const table = enclosing(paragraph, "tbl");
  const grid = table.child("w:tblGrid");
  const gridColumns = grid ? childrenNamed(grid, "w:gridCol") : [];
  const rows = childrenNamed(table, "w:tr").map((row) => childrenNamed(row, "w:tc"));
  const isIrregular = table
    .descendants(({ name }) => shape.has(name))
    .some(({ name, parent }) => irregular.has(name) && parent?.name !== "w:tc");
  const cell = enclosing(paragraph, "tc");
  const index = childrenNamed(cell.parent as Node, "w:tc").indexOf(cell);
  if (!grid || isIrregular || index < 0 || rows.some(({ length }) => length !== gridColumns.length))
    throw new Refusal("the table has merged, wrapped or pending cells, or rows that do not fill its grid");
  return { grid, gridColumn: gridColumns[index] as Node, cells: rows.map((cells) => cells[index] as Node) };
}

function flag(cell: Node, kind: string, editor: Editor): Node {
  return place(ensure(cell, "tcPr"), editor.record(cell, kind));
}

export function insertColumn(paragraph: Node, edit: EditOf<"insert-column">, editor: Editor): void {
  const { grid, gridColumn, cells } = columnOf(paragraph);
  if (cells.length !== edit.cells.length)
    throw new Refusal(`the column has ${cells.length} cells, not ${edit.cells.length}`);
  reformat(grid, editor, () => gridColumn.after(gridColumn.copy()));
  for (const [row, model] of cells.entries()) {
    const properties = model.child("w:tcPr");
    const cell = newCell(model, properties && normalizedCopy(properties), edit.cells[row] as string, editor);
    if (editor.tracks) flag(cell, "cellIns", editor);
    model[edit.position](cell);
  }
}

export function deleteColumn(paragraph: Node, editor: Editor): void {
  const { grid, gridColumn, cells } = columnOf(paragraph);
  reformat(grid, editor, () => gridColumn.remove());
  for (const cell of cells) {
    strikeAll(cell, editor);
    if (editor.tracks) flag(cell, "cellDel", editor);
    else cell.doomed = "whole";
  }
}

export function mergeCells(paragraph: Node, editor: Editor): void {
  const { cells } = columnOf(paragraph);
  const upper = enclosing(paragraph, "tc");
  const lower = cells[cells.indexOf(upper) + 1];
  if (!lower) throw new Refusal("no cell lies below to merge with");
  if (editor.tracks) {
    flag(upper, "cellMerge", editor).set("vMerge", "rest");
    flag(lower, "cellMerge", editor).set("vMerge", "cont");
  } else {
    place(ensure(upper, "tcPr"), upper.create("vMerge", { val: "restart" }));
    place(ensure(lower, "tcPr"), lower.create("vMerge"));
  }
}
