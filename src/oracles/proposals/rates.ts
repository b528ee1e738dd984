export interface Tally {
  readonly proposals: number;
  readonly reproduced: number;
}

export interface Rates extends Tally {
  /** The documents that have a proposal. Only they count in `macro`. */
  readonly documents: number;
  /** Pooled, and averaged by document. Both are null where nothing was proposed. */
  readonly micro: number | null;
  readonly macro: number | null;
}

export function ratesOf(tallies: readonly Tally[]): Rates {
  const counted = tallies.filter(({ proposals }) => proposals > 0);
  const sum = (of: (tally: Tally) => number): number => counted.reduce((total, each) => total + of(each), 0);
  const [proposals, reproduced] = [sum((each) => each.proposals), sum((each) => each.reproduced)];
  const documents = counted.length;
  return {
    proposals,
    reproduced,
    documents,
    micro: documents > 0 ? reproduced / proposals : null,
    macro: documents > 0 ? sum((each) => each.reproduced / each.proposals) / documents : null,
  };
}
