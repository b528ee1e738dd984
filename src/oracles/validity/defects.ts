/** An error is known to make Word repair a file or lose content. A warning is any other breach, or one that is disputed. */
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
  "property-without-value": "error",
  "not-a-number": "error",
  "broken-drawing": "error",
  "invalid-core-property": "error",
  "invalid-package-entry": "error",
  "wrong-relationship-type": "error",
  "paragraph-id-range": "error",
  "reply-without-anchor": "error",
  "unknown-attribute": "warning",
  "missing-attribute": "warning",
  "invalid-value": "warning",
  "unexpected-element": "warning",
  "missing-element": "warning",
  "unexpected-text": "warning",
  "repeated-format": "warning",
  "repeated-identifier": "warning",
  "missing-definition": "warning",
  "broken-thread": "warning",
  "unreferenced-comment": "warning",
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
  /** What tells its causes apart, where the subject is only an id. */
  readonly cause?: string | undefined;
  /** How much of it there is, counted so that splitting a run, a paragraph or a revision adds nothing. */
  readonly extent: number;
  /** Where in its part the first of its kind is. Working that out can take a search. */
  readonly place: () => readonly string[];
}

export interface Defect extends Flaw {
  readonly severity: "error" | "warning";
  readonly part: string;
}

/** Their subject is an id or a part's name, which any save may hand out anew. */
const ofNames: ReadonlySet<DefectRule> = new Set([
  "duplicate-id",
  "dangling-relationship-id",
  "duplicate-relationship-id",
  "missing-part",
  "repeated-identifier",
]);

/** By rule and subject, and by rule alone. */
function extents(defects: readonly Flaw[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { rule, subject, extent } of defects)
    for (const key of [rule, `${rule} ${subject}`]) totals.set(key, (totals.get(key) ?? 0) + extent);
  return totals;
}

/** An inherited defect excuses itself, and no second one of its kind. Each has the `extent` by which its kind grew. */
export function defectsAdded(before: readonly Defect[], after: readonly Defect[]): Defect[] {
  if (after.length === 0) return [];
  const [inherited, now] = [extents(before), extents(after)];
  return after.flatMap((defect) => {
    const growth = (key: string): number => (now.get(key) ?? 0) - (inherited.get(key) ?? 0);
    const extent = growth(`${defect.rule} ${defect.subject}`);
    return extent > 0 && (!ofNames.has(defect.rule) || growth(defect.rule) > 0) ? [{ ...defect, extent }] : [];
  });
}
