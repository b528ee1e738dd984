// Word's rules for a table as a whole, which go beyond the cells and rows that have a record.
import type { Node } from "../ooxml/node.js";
import { ensure, place, removeAll } from "../ooxml/properties.js";
import { revisions } from "../ooxml/vocabulary.js";
import { meaning } from "./reformat.js";

/** A table's rows, or a row's cells, looking through controls. */
function partsOf(holder: Node, name: "w:tr" | "w:tc"): Node[] {
  return holder.descendants((node) => node.name !== name).filter((node) => node.name === name);
}

const standing = (nodes: readonly Node[]): Node[] => nodes.filter(({ doomed }) => !doomed);
const propertyOf = (holder: Node, local: string): Node | undefined =>
  holder.child(`${holder.name}Pr`)?.child(`w:${local}`);
const countOf = (holder: Node, local: string): number =>
  Number(propertyOf(holder, local)?.get("val")) || Number(local === "gridSpan");
const columnsOf = (table: Node): Node[] =>
  table.child("w:tblGrid")?.elements.filter(({ name }) => name === "w:gridCol") ?? [];

function setCount(holder: Node, local: string, count: number): void {
  if (countOf(holder, local) === count) return;
  const properties = ensure(holder, `${holder.name.slice(2)}Pr`);
  removeAll(properties, `w:${local}`);
  if (count !== Number(local === "gridSpan")) place(properties, properties.create(local, { val: String(count) }));
}

/** The grid lines on which a row starts and its cells end. */
function linesOf(row: Node): number[] {
  let line = countOf(row, "gridBefore");
  const lines = [line];
  for (const cell of standing(partsOf(row, "w:tc"))) {
    line += countOf(cell, "gridSpan");
    lines.push(line);
  }
  return lines;
}

/** Looks at the records while they are there, and returns what is to be done once they are resolved. */
export function planTables(selected: readonly Node[], rejects: boolean): () => void {
  const chosen = new Set(selected);
  const recordIn = (properties: Node | undefined): Node | undefined =>
    properties?.elements.find((each) => each.name === `${properties.name}Change` && chosen.has(each));
  const stampOf = (record: Node | undefined): string | undefined =>
    record && `${record.get("author")} ${record.get("date")}`;
  const tables = new Set(
    selected
      .filter(({ name }) => /^w:(tbl|tc|cell)/.test(name))
      .flatMap((node) => node.ancestors().find(({ name }) => name === "w:tbl") ?? []),
  );
  const plans = [...tables].map((table) => {
    const rows = partsOf(table, "w:tr");
    const stamp = stampOf(recordIn(table.child("w:tblPr")));
    const isUnrecorded = (row: Node): boolean =>
      !propertyOf(row, "trPrChange") &&
      partsOf(row, "w:tc").every((cell) => stampOf(recordIn(cell.child("w:tcPr"))) === stamp);
    const bare = rejects && stamp ? rows.filter(isUnrecorded) : [];
    const excepted = rows.filter((row) => recordIn(row.child("w:tblPrEx")));
    const changesGrid = recordIn(table.child("w:tblGrid")) !== undefined;
    return (): void => {
      // A row of a changed table has a record only if it had properties.
      for (const row of bare)
        for (const each of row.child("w:trPr")?.elements ?? []) if (!revisions.has(each.name)) each.remove();
      if (!changesGrid) closeGaps(table, standing(rows));
      else if (rejects) collapseGrid(table, standing(rows));
      for (const row of excepted) removeRedundantExceptions(row, table);
    };
  });
  return () => {
    for (const plan of plans) plan();
  };
}

/** A removed cell's neighbour takes over its columns, unless every row loses a cell. */
function closeGaps(table: Node, rows: readonly Node[]): void {
  if (rows.every((row) => partsOf(row, "w:tc").some(({ doomed }) => doomed))) return;
  for (const row of rows) {
    const cells = partsOf(row, "w:tc");
    for (const [at, cell] of cells.entries()) {
      const neighbour = standing(cells.slice(0, at)).at(-1) ?? standing(cells)[0];
      const span = countOf(cell, "gridSpan");
      const free = columnsOf(table).length - (linesOf(row).at(-1) as number) - countOf(row, "gridAfter");
      if (!cell.doomed || !neighbour || span > free) continue;
      setCount(neighbour, "gridSpan", countOf(neighbour, "gridSpan") + span);
      const [own, other] = [propertyOf(neighbour, "tcW"), propertyOf(cell, "tcW")];
      const width = Number(own?.get("w")) + Number(other?.get("w"));
      if (own?.get("type") === "dxa" && other?.get("type") === "dxa" && width >= 0) own.set("w", String(width));
    }
  }
}

/** A recorded grid has the lines of both states of the table. Those that no row uses go. */
function collapseGrid(table: Node, rows: readonly Node[]): void {
  const columns = columnsOf(table);
  const used = new Set(rows.flatMap(linesOf));
  used.delete(0);
  const isSound =
    [...used].every((line) => line <= columns.length) && columns.every((each) => Number(each.get("w")) >= 0);
  if (!isSound || used.size === 0 || used.size === columns.length) return;

  const renumbered = (line: number): number => [...used].filter((each) => each <= line).length;
  for (const row of rows) {
    const [first = 0, ...ends] = linesOf(row).map(renumbered);
    let start = first;
    for (const [at, cell] of standing(partsOf(row, "w:tc")).entries()) {
      setCount(cell, "gridSpan", (ends[at] as number) - start);
      start = ends[at] as number;
    }
    setCount(row, "gridBefore", first);
    if (!propertyOf(row, "gridAfter")) continue;
    setCount(row, "gridAfter", used.size - start);
    if (start === used.size) propertyOf(row, "wAfter")?.remove();
  }
  let width = 0;
  for (const [at, column] of columns.entries()) {
    width += Number(column.get("w"));
    if (used.has(at + 1)) {
      column.set("w", String(width));
      width = 0;
    } else column.remove();
  }
}

function removeRedundantExceptions(row: Node, table: Node): void {
  const general = table.child("w:tblPr")?.elements.map(meaning) ?? [];
  const exceptions = row.child("w:tblPrEx");
  if (exceptions?.elements.every((each) => general.includes(meaning(each)))) exceptions.remove();
}
