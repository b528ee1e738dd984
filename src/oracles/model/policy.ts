/** Raised whenever the model or the reference engine resolves otherwise, so that a lifecycle may take another course. */
export const rulesVersion = 2;

/**
 * One switch for each rule that has more than one answer. The first answer is the reference engine's, and Word's
 * wherever that was recorded. docs/concepts/word.md says what each rests on.
 */
export const switches = {
  joinProperties: ["second", "first-with-text"],
  lastParagraphOfBody: ["dropped-if-empty", "stays"],
  lastParagraphOfCell: ["stays", "dropped-if-empty"],
  lastParagraph: ["stays", "dropped-if-empty"],
  paragraphBeforeTable: ["enters-first-cell", "stays"],
  markBeforeControl: ["takes-next-properties", "keeps-properties"],
  lastMarkOfControl: ["loses-properties", "keeps-properties"],
  emptiedHyperlink: ["kept", "removed"],
  emptiedControl: ["shows-placeholder", "kept", "removed"],
  emptiedBlockControl: ["kept", "removed"],
  emptiedBookmark: ["removed", "kept"],
  emptiedEquation: ["removed", "kept"],
  structureWithText: ["removed", "kept"],
  markedWrapper: ["kept", "dropped"],
  commentInRemovedText: ["removed", "kept"],
  commentAroundRemoval: ["removed", "kept", "kept-without-range"],
  unanchoredComment: ["removed", "stays"],
  tornRange: ["shrinks", "collapses-to-a-point", "removed"],
  fieldRemains: ["removed", "kept"],
  fieldResult: ["kept", "removed"],
  moveWithoutSource: ["kept", "removed"],
  typedInMove: ["removed", "kept"],
  linkInMove: ["kept", "removed"],
  sectionRecord: ["laid-over", "replaces"],
  restoredList: ["tidied", "as-recorded"],
  rowWithoutRecord: ["cleared", "kept"],
  rowOfChangedCells: ["kept", "cleared"],
  removedCell: ["neighbour-widens", "leaves-gap"],
  removedColumn: ["leaves-gap", "neighbour-widens"],
  restoredGrid: ["collapses", "as-recorded"],
  redundantException: ["removed", "kept"],
  recordUnderDirectEdit: ["as-written", "completed"],
  reformatDate: ["new", "first"],
  mergedCellText: ["kept", "discarded"],
  /** Only an engine that declares the habit may take the second. */
  ownInsertion: ["vanishes", "is-struck"],
} as const;

export type Switch = keyof typeof switches;

/** Word's answer is known, and another harms no content. An engine that resolves so gets this warning. */
export const warningFor: { readonly [Name in Switch]?: string } = {
  joinProperties: "join-keeps-first-format",
  lastParagraphOfBody: "empty-last-paragraph-kept",
  lastParagraphOfCell: "empty-cell-paragraph-dropped",
  paragraphBeforeTable: "text-stays-before-table",
  markBeforeControl: "format-kept-before-control",
  lastMarkOfControl: "format-kept-at-end-of-control",
  emptiedHyperlink: "empty-link-dropped",
  emptiedControl: "empty-control-not-reset",
  emptiedBookmark: "empty-bookmark-kept",
  emptiedEquation: "empty-equation-kept",
  unanchoredComment: "unanchored-comment-kept",
  sectionRecord: "section-replaced-whole",
  restoredList: "list-format-not-tidied",
  removedCell: "removed-cell-leaves-gap",
  restoredGrid: "grid-not-collapsed",
  redundantException: "redundant-row-exception-kept",
};

/** The switches that have been settled. The others are still open. */
export type Choices = { readonly [Name in Switch]?: (typeof switches)[Name][number] };

function firstAnswers(names: readonly string[]): Choices {
  return Object.fromEntries(names.map((name) => [name, switches[name as Switch][0]]));
}

/**
 * Word's answers where another keeps content or format that a reader would notice. They bind every resolution. Nobody
 * recorded what a direct deletion does, so that may still give the other.
 */
export const binding: Choices = firstAnswers([
  "commentInRemovedText",
  "fieldRemains",
  "moveWithoutSource",
  "rowWithoutRecord",
]);

/** All that Word is recorded to answer. */
export const wordsAnswers: Choices = { ...binding, ...firstAnswers(Object.keys(warningFor)) };

/** The warnings that these answers earn. */
export function departuresIn(choices: Choices): string[] {
  return Object.entries(warningFor).flatMap(([name, warning]) =>
    (choices[name as Switch] ?? wordsAnswers[name as Switch]) === wordsAnswers[name as Switch] ? [] : [warning],
  );
}

/** The model asks only where the answer makes a difference, so the questions asked are all that need trying. */
export type Policy = <Name extends Switch>(name: Name) => (typeof switches)[Name][number];

export function policyOf(choices: Choices = {}): Policy {
  return (name) => (choices[name] ?? switches[name][0]) as never;
}

export interface Branch<Value> {
  readonly choices: Choices;
  readonly value: Value;
}

/** Runs `compute` under every policy that agrees with `settled` and can change its result, the default first. */
export function* explore<Value>(settled: Choices, compute: (policy: Policy) => Value): Generator<Branch<Value>> {
  const asked: Switch[] = [];
  const answer = policyOf(settled);
  const value = compute((name) => {
    if (!(name in settled) && !asked.includes(name)) asked.push(name);
    return answer(name);
  });
  yield { choices: { ...settled, ...firstAnswers(asked) }, value };
  for (const [index, name] of asked.entries())
    for (const other of switches[name].slice(1))
      yield* explore({ ...settled, ...firstAnswers(asked.slice(0, index)), [name]: other }, compute);
}
