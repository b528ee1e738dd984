import type { EditKind } from "../../base/protocol/edits.js";
import { tableKinds } from "../../oracles/model/pending.js";
import { cellsOf } from "../../oracles/model/table-edits.js";
import { named } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { holdsWholeFields } from "../../oracles/view/things.js";
import { childrenOf, closeOf, opens, type Token } from "../../oracles/view/token.js";
import { type Exclusion, isDeleted, isRevised } from "./exclusion.js";
import { nearest, rowTokens, type Surveyed, tableTokens } from "./survey.js";

const onRows: EditKind[] = ["insert-row", "delete-row"];
const onColumns: EditKind[] = ["insert-column", "delete-column", "merge-cells"];

const mergesDown = ({ format }: Token): boolean => named(format.tcPr, "w:vMerge") !== undefined;
const isReshaped = ({ revisions }: Token): boolean => revisions.some(({ kind }) => tableKinds.has(kind));

function holdsOnly(tokens: readonly Token[], open: number, name: string): boolean {
  return childrenOf(tokens, open).every((child) => tokens[child]?.kind !== "open" || opens(tokens[child], name));
}

/** Whether a row or cell of the table is in a control. */
export const wrapsRows = memoized(
  (table: readonly Token[]): boolean =>
    !holdsOnly(table, 0, "w:tr") ||
    childrenOf(table, 0).some((row) => table[row]?.kind === "open" && !holdsOnly(table, row, "w:tc")),
);

const isRegular = memoized((table: readonly Token[]): boolean => {
  const rows = cellsOf(table);
  const isOdd = ({ format: { tcPr = [], trPr = [] } }: Token): boolean =>
    [...tcPr, ...trPr].some(({ name }) => /^w:(grid(Span|Before|After)|[vh]Merge)$/.test(name));
  const own = [...childrenOf(table, 0), ...rows.flat()].map((at) => table[at] as Token);
  return rows.every(({ length }) => length === table[0]?.format.tblGrid?.length) && !own.some(isOdd);
});

const hasPendingShape = memoized((table: readonly Token[]): boolean =>
  table.some((each) => each.kind === "open" && each.level === "block" && isRevised(each)),
);

const cutsField = memoized((table: readonly Token[]): boolean =>
  cellsOf(table)
    .flat()
    .some((cell) => !holdsWholeFields(table.slice(cell, closeOf(table, cell)))),
);

/** A word processor shows two tables with no paragraph between them as one. */
function touchesTable(at: Surveyed): boolean {
  const { storyTokens, table = 0 } = at;
  const ends = [nearest(storyTokens, table - 1, -1), nearest(storyTokens, table + tableTokens(at).length, 1)] as const;
  return (ends[0].kind === "close" && ends[0].element.name === "w:tbl") || opens(ends[1], "w:tbl");
}

function inTable(test: (table: readonly Token[]) => boolean): (at: Surveyed) => boolean {
  return (at) => test(tableTokens(at));
}

export const tableExclusions: readonly Exclusion[] = [
  {
    name: "row-in-control",
    edits: onRows,
    applies: (at) => {
      const holder = at.paragraph.ancestors[at.paragraph.ancestors.indexOf(at.row ?? 0) - 1] ?? 0;
      return !opens(at.storyTokens[holder] as Token, "w:tbl") || !holdsOnly(rowTokens(at), 0, "w:tc");
    },
  },
  { name: "row-in-control", edits: [...onColumns, "delete-table"], applies: inTable(wrapsRows) },
  { name: "vertical-merge", edits: onRows, applies: (at) => rowTokens(at).some(mergesDown) },
  {
    name: "pending-table-change",
    edits: onRows,
    applies: (at) => [...at.ancestors, ...rowTokens(at)].some(isReshaped),
  },
  { name: "pending-table-change", edits: ["delete-table"], applies: inTable((table) => table.some(isReshaped)) },
  { name: "pending-table-change", edits: onColumns, applies: inTable(hasPendingShape) },
  { name: "inside-field", edits: onRows, applies: (at) => !holdsWholeFields(rowTokens(at)) },
  { name: "inside-field", edits: [...onColumns, "delete-table"], applies: inTable(cutsField) },
  { name: "tables-meet", edits: [...onColumns, "delete-table", "format-table"], applies: touchesTable },
  { name: "irregular-table", edits: onColumns, applies: inTable((table) => !isRegular(table)) },
  {
    name: "only-column",
    edits: ["delete-column"],
    applies: inTable((table) => table[0]?.format.tblGrid?.length === 1),
  },
  {
    name: "no-cell-below",
    edits: ["merge-cells"],
    applies: (at) => cellsOf(tableTokens(at)).length - 1 === at.paragraph.table?.row,
  },
  {
    name: "tables-would-meet",
    edits: ["insert-table"],
    applies: ({ previous }) => previous.kind === "close" || (previous.kind === "mark" && isDeleted(previous)),
  },
];
