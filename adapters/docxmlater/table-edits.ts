import type { Table, TableCell, TableRow } from "docxmlater";
import { unsupported } from "../templates/typescript/helpers.ts";
import { cellOf, fill, type Site } from "./block-edits.ts";
import type { EditOf } from "./text-edits.ts";

function placeOf(site: Site): { table: Table; row: TableRow; cell: TableCell; rank: number; column: number } {
  const { table, row, cell } = cellOf(site) ?? unsupported("the engine sees no cell here");
  return { table, row, cell, rank: table.getRows().indexOf(row), column: row.getCells().indexOf(cell) };
}

const shadingOf = (fill: string): object => ({ pattern: "clear", color: "auto", fill });

/** Removing the table itself is never tracked, but removing its rows is. */
export function deleteTable(site: Site): void {
  const { table } = placeOf(site);
  if (site.author !== undefined) table.removeRows(0, table.getRows().length);
  else if (!site.document.removeTable(table))
    unsupported("the engine does not remove a table inside a content control");
}

export function insertColumn(site: Site, { position, cells }: EditOf<"insert-column">): void {
  const { table, column } = placeOf(site);
  const index = column + (position === "before" ? 0 : 1);
  table.addColumn(index);
  for (const [rank, row] of table.getRows().entries()) {
    const cell = row.getCells()[index] ?? unsupported("the rows differ in length");
    fill(site, cell.createParagraph(), cells[rank] ?? "");
  }
}

export function deleteColumn(site: Site): void {
  const { table, column } = placeOf(site);
  table.removeColumn(column);
}

export function mergeCells(site: Site): void {
  const { table, rank, column } = placeOf(site);
  table.mergeCells(rank, column, rank + 1, column);
}

export function formatTable(site: Site, { format }: EditOf<"format-table">): void {
  const { table } = placeOf(site);
  if (format.alignment) table.setAlignment(format.alignment);
  if (format.shading) table.setShading(shadingOf(format.shading));
}

export function formatRow(site: Site, { format }: EditOf<"format-row">): void {
  const { row } = placeOf(site);
  if (format.shading) unsupported("the engine sets a row's exceptions only as a whole");
  if (format.cantSplit) row.setCantSplit(true);
  if (format.height !== undefined) row.setHeight(format.height, row.getFormatting().heightRule);
}

export function formatCell(site: Site, { format }: EditOf<"format-cell">): void {
  const { cell } = placeOf(site);
  if (format.verticalAlignment) cell.setVerticalAlignment(format.verticalAlignment);
  if (format.shading) cell.setShading(shadingOf(format.shading));
}
