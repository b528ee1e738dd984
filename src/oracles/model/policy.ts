/** One switch for each rule on which the sources disagree. The first value is the reference engine's. */
export const switches = {
  joinProperties: ["second", "first-with-text"],
  lastParagraph: ["stays", "dropped-if-empty"],
  paragraphBeforeTable: ["stays", "enters-first-cell"],
  emptiedHyperlink: ["removed", "kept"],
  emptiedControl: ["kept", "removed"],
  markedWrapper: ["kept", "dropped"],
  commentInRemovedText: ["kept", "removed"],
  unanchoredComment: ["stays", "removed"],
  tornRange: ["shrinks", "collapses-to-a-point"],
  fieldRemains: ["removed", "kept"],
  reformatDate: ["new", "first"],
  mergedCellText: ["kept", "discarded"],
  /** Not disputed: only an engine that declares the habit may take the second. */
  ownInsertion: ["vanishes", "is-struck"],
} as const;

type Switch = keyof typeof switches;

/** The switches that have been settled. The others are still open. */
export type Choices = { readonly [Name in Switch]?: (typeof switches)[Name][number] };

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
  const defaults = (names: Switch[]): Choices => Object.fromEntries(names.map((name) => [name, switches[name][0]]));
  yield { choices: { ...settled, ...defaults(asked) }, value };
  for (const [index, name] of asked.entries()) {
    yield* explore({ ...settled, ...defaults(asked.slice(0, index)), [name]: switches[name][1] }, compute);
  }
}
