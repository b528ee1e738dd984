import { type EditKind, editKinds } from "../../base/protocol/edits.js";

/** What an edit is aimed at. A `thing` is what its `index` counts. */
export type Shape = "point" | "range" | "paragraph" | "thing" | "cell" | "row" | "table" | "section";

/** For each kind of edit, its shape, and the groups that switch it off. */
const kinds = {
  "insert-text": ["point", "text"],
  "delete-text": ["range", "text"],
  "replace-text": ["range", "text"],
  "format-run": ["range", "format"],
  "split-paragraph": ["point", "paragraph"],
  "join-paragraphs": ["paragraph", "paragraph"],
  "insert-paragraph": ["paragraph", "paragraph"],
  "delete-paragraph": ["paragraph", "paragraph"],
  "format-paragraph": ["paragraph", "paragraph", "format"],
  "insert-row": ["row", "row"],
  "delete-row": ["row", "row"],
  "move-text": ["range", "reach"],
  "move-paragraph": ["paragraph", "reach"],
  "delete-range": ["range", "reach"],
  "add-comment": ["range", "comment"],
  "reply-comment": ["thing", "comment"],
  "delete-comment": ["thing", "comment"],
  "insert-note": ["point", "object"],
  "delete-note": ["thing", "object"],
  "insert-hyperlink": ["point", "link"],
  "delete-hyperlink": ["thing", "link"],
  "insert-image": ["point", "object"],
  "delete-image": ["thing", "object"],
  "insert-field": ["point", "link"],
  "insert-toc": ["paragraph", "link"],
  "delete-field": ["thing", "link"],
  "insert-control": ["point", "object"],
  "delete-control": ["thing", "object"],
  "insert-table": ["paragraph", "table"],
  "delete-table": ["table", "table"],
  "insert-column": ["cell", "table"],
  "delete-column": ["cell", "table"],
  "merge-cells": ["cell", "table"],
  "format-table": ["table", "table"],
  "format-row": ["row", "table"],
  "format-cell": ["cell", "table"],
  "format-section": ["section", "layout"],
  "format-mark": ["paragraph", "layout"],
  "set-style": ["paragraph", "layout"],
  "set-numbering": ["paragraph", "layout"],
} as const satisfies Record<EditKind, readonly [Shape, ...Group[]]>;

/** How often a lifecycle goes without each group. The common edits are on most, since every engine has some. */
export const offRates = { text: 0.25, paragraph: 0.25, format: 0.25, row: 0.25 } as const;
export const extendedOffRates = {
  reach: 0.6,
  comment: 0.65,
  object: 0.7,
  link: 0.7,
  table: 0.65,
  layout: 0.7,
} as const;
export type Group = keyof typeof offRates | keyof typeof extendedOffRates;

export function shapeOfKind(kind: EditKind): Shape {
  return kinds[kind][0];
}

export function isInGroup(kind: EditKind, group: string): boolean {
  return (kinds[kind] as readonly string[]).indexOf(group, 1) > 0;
}

export function kindsShaped(...shapes: Shape[]): EditKind[] {
  return editKinds.filter((kind) => shapes.includes(shapeOfKind(kind)));
}

const everywhere: readonly EditKind[] = ["insert-text", "delete-text", "replace-text", "format-run"];

/** Whether the protocol has this kind of edit in that kind of story. */
export function isMadeIn(kind: EditKind, story: string): boolean {
  if (story === "comment" || story === "text-box") return everywhere.includes(kind);
  return story === "body" || !/-(comment|note|toc|section)$/.test(kind);
}

/**
 * The edits that need something which most documents lack. Each has its share of the lifecycles that aim at such an
 * edit, which is higher where a site is used up sooner, and the edit that makes more sites.
 */
export const scarce: Partial<Record<EditKind, readonly [share: number, maker?: EditKind]>> = {
  "reply-comment": [1, "add-comment"],
  "delete-comment": [2, "add-comment"],
  "delete-note": [2, "insert-note"],
  "delete-hyperlink": [4, "insert-hyperlink"],
  "delete-image": [1, "insert-image"],
  "delete-field": [1, "insert-field"],
  "delete-control": [3, "insert-control"],
  "delete-table": [3, "insert-table"],
  "insert-column": [2, "insert-table"],
  "delete-column": [5, "insert-table"],
  "merge-cells": [11, "insert-table"],
  "format-table": [1, "insert-table"],
  "format-row": [0],
  "format-cell": [0],
  "set-numbering": [1],
};
