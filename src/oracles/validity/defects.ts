/** An error is a defect that the sources agree on. A warning is one that they dispute, or that only the schema forbids. */
export const severities = {
  "malformed-xml": "error",
  "ignorable-prefix-undeclared": "error",
  "no-content-type": "error",
  "wrong-content-type": "error",
  "duplicate-content-type": "error",
  "duplicate-relationship-id": "error",
  "dangling-relationship-id": "error",
  "missing-part": "error",
  "missing-note": "error",
  "missing-comment": "error",
  "deleted-text-outside-deletion": "error",
  "revision-inside-run": "error",
  "hyperlink-inside-revision": "error",
  "same-type-nesting": "error",
  "revision-without-author": "error",
  "revision-id": "error",
  "revision-date": "error",
  "cell-without-final-paragraph": "error",
  "empty-table": "error",
  "misplaced-element": "error",
  "repeated-properties": "error",
  "comment-range-without-reference": "error",
  "duplicate-id": "warning",
  "live-text-in-deletion": "warning",
  "deleted-final-mark": "warning",
  "unreferenced-note": "warning",
  "unpaired-range": "warning",
  "unbalanced-field": "warning",
  "property-order": "warning",
  "unpreserved-space": "warning",
} as const;

export type DefectRule = keyof typeof severities;

export interface Flaw {
  readonly rule: DefectRule;
  /** What it is about: an element name, a prefix or an id. With the rule, it tells an old defect from a new one. */
  readonly subject: string;
  readonly message: string;
}

export interface Defect extends Flaw {
  readonly severity: "error" | "warning";
  readonly part: string;
}

export function defectsAdded(before: readonly Defect[], after: readonly Defect[]): Defect[] {
  const identity = ({ rule, subject }: Flaw): string => `${rule} ${subject}`;
  const inherited = new Set(before.map(identity));
  return after.filter((defect) => !inherited.has(identity(defect)));
}
