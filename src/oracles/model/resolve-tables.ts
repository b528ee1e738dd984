// What Word does to a table beyond the rows and cells that carry the revisions.
import type { Decision } from "../../base/protocol/requests.js";
import { type Element, element, named, replacing, valueNamed, without } from "../view/element.js";
import { type Revision, type RevisionKind, stampKey } from "../view/revision.js";
import { opens, type Slot, type Token, withSlot } from "../view/token.js";
import type { Policy } from "./policy.js";

/** Indices of open tokens. */
interface Row {
  readonly open: number;
  readonly cells: number[];
}

interface Table {
  readonly open: number;
  readonly rows: Row[];
}

function tablesIn(tokens: readonly Token[]): Table[] {
  const around: Table[] = [];
  const tables: Table[] = [];
  tokens.forEach((each, open) => {
    if (each.kind === "close" && each.element.name === "w:tbl") tables.push(around.pop() as Table);
    else if (opens(each, "w:tbl")) around.push({ open, rows: [] });
    else if (opens(each, "w:tr")) around.at(-1)?.rows.push({ open, cells: [] });
    else if (opens(each, "w:tc")) around.at(-1)?.rows.at(-1)?.cells.push(open);
  });
  return tables;
}

/** `draft` has the tokens as the decision left them, and is changed in place. */
export function settleTables(
  tokens: readonly Token[],
  draft: (Token | undefined)[],
  decision: Decision,
  selection: ReadonlySet<Revision>,
  policy: Policy,
): void {
  const resolved = (at: number, kind: RevisionKind): Revision | undefined =>
    tokens[at]?.revisions.find((each) => each.kind === kind && selection.has(each));
  const table = new TableDraft(draft);
  for (const { open, rows: all } of tablesIn(tokens)) {
    const rows = all.filter((row) => table.stands(row.open));
    const tableRecord = resolved(open, "tblPrChange");
    for (const row of decision === "reject" ? rows : []) {
      const records = row.cells.map((cell) => resolved(cell, "tcPrChange"));
      const hasRecord = tokens[row.open]?.revisions.some(({ kind }) => kind === "trPrChange");
      const isChanged = records.some(Boolean) || resolved(row.open, "tblPrExChange") !== undefined;
      if (hasRecord || !isChanged || table.get(row.open, "trPr").length === 0) continue;
      // Word records the table and every cell of a changed row, and the row itself only if it had properties.
      const isWhole = records.every((each) => each && tableRecord && stampKey(each) === stampKey(tableRecord));
      if (policy(isWhole ? "rowWithoutRecord" : "rowOfChangedCells") === "cleared") table.set(row.open, "trPr", []);
    }

    const changesGrid = resolved(open, "tblGridChange") !== undefined;
    const isColumn = changesGrid || rows.every(({ cells }) => !cells.every((cell) => table.stands(cell)));
    for (const row of rows)
      table.closeGaps(open, row, (hasRoom) =>
        isColumn
          ? policy("removedColumn") === "neighbour-widens"
          : hasRoom && policy("removedCell") === "neighbour-widens",
      );
    if (changesGrid && decision === "reject")
      table.collapseGrid(open, rows, () => policy("restoredGrid") === "collapses");

    for (const row of rows.filter((each) => resolved(each.open, "tblPrExChange"))) {
      const exceptions = table.get(row.open, "tblPrEx");
      const isRedundant = exceptions.every(({ name, key }) => named(table.get(open, "tblPr"), name)?.key === key);
      if (exceptions.length > 0 && isRedundant && policy("redundantException") === "removed")
        table.set(row.open, "tblPrEx", []);
    }
  }
}

function widthOf(properties: readonly Element[]): number {
  const { "w:w": width, "w:type": type } = named(properties, "w:tcW")?.attributes ?? {};
  return type === "dxa" ? Number(width) : Number.NaN;
}

class TableDraft {
  constructor(private readonly draft: (Token | undefined)[]) {}

  stands(at: number): boolean {
    return this.draft[at]?.fate !== "removed";
  }

  get(at: number, slot: Slot): readonly Element[] {
    return this.draft[at]?.format[slot] ?? [];
  }

  set(at: number, slot: Slot, properties: readonly Element[]): void {
    this.draft[at] = withSlot(this.draft[at] as Token, slot, properties);
  }

  /** The cell before a removed one takes over its columns, or else the cell after. */
  closeGaps(table: number, row: Row, isWanted: (hasRoom: boolean) => boolean): void {
    const standing = row.cells.filter((cell) => this.stands(cell));
    for (const gone of row.cells.filter((cell) => !this.stands(cell))) {
      const neighbour = standing.findLast((cell) => cell < gone) ?? standing[0];
      const covered = (this.edgesOf(row).at(-1) as number) + this.count(row.open, "trPr", "w:gridAfter", 0);
      const hasRoom = covered + this.spanOf(gone) <= this.get(table, "tblGrid").length;
      if (neighbour === undefined || !isWanted(hasRoom)) continue;
      this.setCount(neighbour, "tcPr", "w:gridSpan", this.spanOf(neighbour) + this.spanOf(gone), 1);
      const properties = this.get(neighbour, "tcPr");
      const width = widthOf(properties) + widthOf(this.get(gone, "tcPr"));
      if (!Number.isNaN(width))
        this.set(neighbour, "tcPr", replacing(properties, element("w:tcW", { "w:w": String(width), "w:type": "dxa" })));
    }
  }

  /** Word records a grid that has the columns of both states. Those that no row keeps apart become one again. */
  collapseGrid(table: number, rows: readonly Row[], isWanted: () => boolean): void {
    const widths = this.get(table, "tblGrid").map(({ attributes }) => Number(attributes["w:w"]));
    const edges = [...new Set([0, ...rows.flatMap((row) => this.edgesOf(row))])].sort((a, b) => a - b);
    const columns = edges.length - 1;
    const fits = (edges.at(-1) as number) <= widths.length && !widths.some(Number.isNaN);
    if (!fits || columns === 0 || columns === widths.length || !isWanted()) return;

    const grid = edges.slice(1).map((edge, at) => widths.slice(edges[at], edge).reduce((sum, each) => sum + each));
    this.set(
      table,
      "tblGrid",
      grid.map((width) => element("w:gridCol", { "w:w": String(width) })),
    );
    for (const row of rows) {
      const own = this.edgesOf(row).map((edge) => edges.indexOf(edge));
      for (const [at, cell] of row.cells.filter((each) => this.stands(each)).entries())
        this.setCount(cell, "tcPr", "w:gridSpan", (own[at + 1] as number) - (own[at] as number), 1);
      this.setCount(row.open, "trPr", "w:gridBefore", own[0] as number, 0);
      if (!named(this.get(row.open, "trPr"), "w:gridAfter")) continue;
      const after = columns - (own.at(-1) as number);
      this.setCount(row.open, "trPr", "w:gridAfter", after, 0);
      if (after === 0) this.set(row.open, "trPr", without(this.get(row.open, "trPr"), "w:wAfter"));
    }
  }

  /** The grid lines at which the row starts, and at which each of its cells ends. */
  private edgesOf({ open, cells }: Row): number[] {
    const edges = [this.count(open, "trPr", "w:gridBefore", 0)];
    for (const cell of cells) if (this.stands(cell)) edges.push((edges.at(-1) as number) + this.spanOf(cell));
    return edges;
  }

  private spanOf(cell: number): number {
    return this.count(cell, "tcPr", "w:gridSpan", 1);
  }

  private count(at: number, slot: Slot, name: string, usual: number): number {
    return Number(valueNamed(this.get(at, slot), name)) || usual;
  }

  private setCount(at: number, slot: Slot, name: string, value: number, usual: number): void {
    if (value === this.count(at, slot, name, usual)) return;
    const others = without(this.get(at, slot), name);
    this.set(at, slot, value === usual ? others : replacing(others, element(name, { "w:val": String(value) })));
  }
}
