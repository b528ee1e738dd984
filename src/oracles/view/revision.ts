import { type Element, keyOfAll } from "./element.js";

export const contentKinds = ["ins", "moveTo", "del", "moveFrom"] as const;
export type ContentKind = (typeof contentKinds)[number];

/** Each record of a format change, and the properties that it holds the old state of. */
export const slotChanged = {
  rPrChange: "rPr",
  pPrChange: "pPr",
  sectPrChange: "sectPr",
  tblPrChange: "tblPr",
  tblGridChange: "tblGrid",
  tblPrExChange: "tblPrEx",
  trPrChange: "trPr",
  tcPrChange: "tcPr",
} as const;
export type ChangeKind = keyof typeof slotChanged;

const rangeKinds = [
  "moveFromRange",
  "moveToRange",
  "customXmlInsRange",
  "customXmlDelRange",
  "customXmlMoveFromRange",
  "customXmlMoveToRange",
] as const;
export type RangeKind = (typeof rangeKinds)[number];

const otherKinds = ["cellIns", "cellDel", "cellMerge", "numberingChange"] as const;

export type RevisionKind = ContentKind | ChangeKind | RangeKind | (typeof otherKinds)[number];

export const revisionKinds: readonly RevisionKind[] = [
  ...contentKinds,
  ...(Object.keys(slotChanged) as ChangeKind[]),
  ...otherKinds,
  ...rangeKinds,
];

/** The kind of revision that each element name stands for. */
export const kindOfElement: ReadonlyMap<string, RevisionKind> = new Map(
  revisionKinds.flatMap((kind): [string, RevisionKind][] =>
    kind.endsWith("Range") ? ["Start", "End"].map((end) => [`w:${kind}${end}`, kind]) : [[`w:${kind}`, kind]],
  ),
);

export interface Stamp {
  readonly author: string;
  readonly date: string;
}

export interface RevisionFields extends Stamp {
  readonly kind: RevisionKind;
  /** What an insertion or deletion is of: the token, its list numbering, a control character of an equation, or nothing. */
  readonly of?: "numbering" | "control" | "nothing" | undefined;
  /** The record's other attributes, such as a cell's `w:vMerge`. */
  readonly details?: Element | undefined;
  readonly snapshot?: readonly Element[] | undefined;
  /** A section's snapshot as it was written, which may be a part of the whole. It is not compared. */
  readonly recorded?: readonly Element[] | undefined;
  /** The `w:id`, and the name that pairs a move's halves. They address and link, and are not compared. */
  readonly id?: string | undefined;
  readonly move?: string | undefined;
}

/** One object stands for one element of the source, on all the tokens that the element covers. */
export interface Revision extends RevisionFields {
  readonly key: string;
}

export const noRevisions: readonly Revision[] = [];

export function revision({ kind, author, date, of, details, snapshot, recorded, id, move }: RevisionFields): Revision {
  const key = `\u0006${kind}${of ?? ""}\u0002${author}\u0002${date}${details?.key ?? ""}\u0003${snapshot ? keyOfAll(snapshot) : ""}`;
  return { kind, author, date, of, details, snapshot, recorded, id, move, key };
}

export function stampKey({ author, date }: Stamp): string {
  return `${author}\u0002${date}`;
}

/** A deletion in an insertion is the same as an insertion in a deletion, so nesting order is dropped. */
export function combined(first: readonly Revision[], second: readonly Revision[]): readonly Revision[] {
  if (second.length === 0) return first;
  if (first.length === 0 && second.length === 1) return second;
  return [...first, ...second].sort((a, b) => revisionKinds.indexOf(a.kind) - revisionKinds.indexOf(b.kind));
}

export function isContentRevision({ kind, of }: Revision): boolean {
  return of === undefined && (contentKinds as readonly string[]).includes(kind);
}

export function isDeletion({ kind, of }: Revision): boolean {
  return of === undefined && (kind === "del" || kind === "moveFrom");
}

export function isInsertion({ kind, of }: Revision): boolean {
  return of === undefined && (kind === "ins" || kind === "moveTo");
}

export function isChange(kind: RevisionKind): kind is ChangeKind {
  return kind in slotChanged;
}

/** Word keeps a date to the minute. */
export function withoutSeconds(date: string): string {
  return date.replace(/(T\d\d:\d\d):\d\d(\.\d+)?/, "$1:00");
}
