// How near a redline comes to a reference.
import { ratesOf } from "../../oracles/proposals/rates.js";
import { judgeProposals, type Redline } from "../../oracles/proposals/reproduced.js";
import type { View } from "../../oracles/view/view.js";
import { describeChange, revisionsOf } from "./changes.js";
import type { Episode } from "./episode.js";
import type { Audit, Change, Score } from "./result.js";

function redlineOf({ lineage: { after } }: Episode): Redline {
  return { view: after.view, selection: after.select("new") };
}

/** How many proposals the first redline makes, and those of them that the second does not. */
function unmatched(own: Redline, other: Redline, wordingOnly: boolean): [count: number, Change[]] {
  const verdicts = judgeProposals(own, other, { wordingOnly });
  const missed = verdicts.filter(({ isReproduced }) => !isReproduced);
  return [verdicts.length, missed.map(({ proposal }) => describeChange(own.view, revisionsOf(proposal)))];
}

/** Both files start from one document, so a change in it reads the same in each. */
function decisionsIn(episode: Episode | undefined): string[] {
  return (episode?.items ?? [])
    .filter(({ state }) => state !== "pending" && state !== "gone" && state !== "superseded")
    .map(({ state, change: { author, kind, place, deleted, inserted, about } }) =>
      JSON.stringify([state, author, kind, place, deleted, inserted, about]),
    );
}

/** With no audited file, nothing is reproduced. */
export function scoreAgainst(
  reference: Episode,
  audited: Episode | undefined,
  before: View,
  wordingOnly: boolean,
): Score {
  const [wanted, made] = [
    redlineOf(reference),
    audited ? redlineOf(audited) : { view: before, selection: new Set<never>() },
  ];
  const [proposals, missed] = unmatched(wanted, made, wordingOnly);
  const [own, uncalledFor] = unmatched(made, wanted, wordingOnly);
  const untracked = audited?.problems.filter(({ topic }) => topic === "wording" || topic === "structure").length ?? 0;
  const [toTake, taken] = [decisionsIn(reference), decisionsIn(audited)];
  const left = new Map<string, number>();
  for (const each of toTake) left.set(each, (left.get(each) ?? 0) + 1);
  const agreed = taken.filter((each) => (left.set(each, (left.get(each) ?? 0) - 1).get(each) as number) >= 0);
  return {
    proposals,
    reproduced: proposals - missed.length,
    made: own + untracked,
    calledFor: own - uncalledFor.length,
    decisions: { wanted: toTake.length, made: taken.length, agreed: agreed.length },
    missed,
    uncalledFor,
  };
}

export function pooled(scores: readonly Score[]): NonNullable<Audit["against"]> {
  const sum = (of: (score: Score) => number): number => scores.reduce((total, each) => total + of(each), 0);
  return {
    ...ratesOf(scores),
    made: sum(({ made }) => made),
    calledFor: sum(({ calledFor }) => calledFor),
    decisions: {
      wanted: sum(({ decisions }) => decisions.wanted),
      made: sum(({ decisions }) => decisions.made),
      agreed: sum(({ decisions }) => decisions.agreed),
    },
  };
}
