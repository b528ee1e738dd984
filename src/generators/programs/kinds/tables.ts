import { reshapingsAt } from "../formats.js";
import type { Kinds } from "./kind.js";
import { settings } from "./words.js";

const positions = ["after", "before"] as const;

export const tableKinds: Kinds<
  | "insert-row"
  | "delete-row"
  | "insert-table"
  | "delete-table"
  | "insert-column"
  | "delete-column"
  | "merge-cells"
  | "format-table"
  | "format-row"
  | "format-cell"
> = {
  "insert-row": {
    shape: "row",
    groups: ["row"],
    claims: "row",
    noun: "insertion",
    draw: ({ at, position, cells }) => ({ at, position, cells: cells() }),
    samples: ({ at }) => positions.map((position) => ({ at, position, cells: ["Folders", "12 dozen"] })),
    phrase: ({ position }, { row }) => `inserts a row ${position} ${row}`,
  },
  "delete-row": {
    shape: "row",
    groups: ["row"],
    claims: "row",
    noun: "deletion",
    draw: ({ at }) => ({ at }),
    samples: ({ at }) => [{ at }],
    phrase: (_, { row }) => `deletes ${row}`,
  },
  "insert-table": {
    shape: "paragraph",
    groups: ["table"],
    claims: "neighbours",
    noun: "insertion",
    draw: ({ at, texts, oneOf, side }) => {
      const row = texts(oneOf([2, 3, 1]));
      return { at, rows: side ? [row, row.with(0, "1")] : [row] };
    },
    samples: ({ at }) => [{ at, rows: [["Folders", "12 dozen"]] }],
    phrase: (_, { paragraph }) => `inserts a table before ${paragraph}`,
  },
  "delete-table": {
    shape: "table",
    groups: ["table"],
    claims: "table",
    share: 3,
    suppliedBy: "insert-table",
    noun: "deletion",
    draw: ({ at }) => ({ at }),
    samples: ({ at }) => [{ at }],
    phrase: (_, { table }) => `deletes ${table}`,
  },
  "insert-column": {
    shape: "cell",
    groups: ["table"],
    claims: "table",
    share: 2,
    suppliedBy: "insert-table",
    noun: "insertion",
    draw: ({ at, position, cells }) => ({ at, position, cells: cells() }),
    samples: ({ at }) => positions.map((position) => ({ at, position, cells: ["white", "black", "steel"] })),
    phrase: ({ position }, { column, table }) => `inserts a column ${position} ${column} ${table}`,
  },
  "delete-column": {
    shape: "cell",
    groups: ["table"],
    claims: "table",
    share: 5,
    suppliedBy: "insert-table",
    noun: "deletion",
    draw: ({ at }) => ({ at }),
    samples: ({ at }) => [{ at }],
    phrase: (_, { column, table }) => `deletes ${column} ${table}`,
  },
  "merge-cells": {
    shape: "cell",
    groups: ["table"],
    claims: "table",
    share: 11,
    suppliedBy: "insert-table",
    noun: "merge",
    draw: ({ at }) => ({ at }),
    samples: ({ at }) => [{ at }],
    phrase: (_, { column, row }) => `merges the cell in ${column} ${row} with the one below`,
  },
  "format-table": {
    shape: "table",
    groups: ["table"],
    share: 1,
    suppliedBy: "insert-table",
    noun: "formatting",
    draw: ({ at, oneOf, paragraph }) => ({ at, format: oneOf(reshapingsAt(paragraph, "format-table", at)) }),
    samples: ({ at }) => [
      { at, format: { alignment: "center" } },
      { at, format: { shading: "EEEEEE" } },
    ],
    phrase: ({ format }, { table }) => `formats ${table} (${settings(format)})`,
  },
  "format-row": {
    shape: "row",
    groups: ["table"],
    share: 0,
    noun: "formatting",
    draw: ({ at, oneOf, paragraph }) => ({ at, format: oneOf(reshapingsAt(paragraph, "format-row", at)) }),
    samples: ({ at }) => [
      { at, format: { cantSplit: true } },
      { at, format: { height: 480 } },
    ],
    phrase: ({ format }, { row }) => `formats ${row} (${settings(format)})`,
  },
  "format-cell": {
    shape: "cell",
    groups: ["table"],
    share: 0,
    noun: "formatting",
    draw: ({ at, oneOf, paragraph }) => ({ at, format: oneOf(reshapingsAt(paragraph, "format-cell", at)) }),
    samples: ({ at }) => [
      { at, format: { shading: "EEEEEE" } },
      { at, format: { verticalAlignment: "center" } },
    ],
    phrase: ({ format }, { column, row }) => `formats the cell in ${column} ${row} (${settings(format)})`,
  },
};
