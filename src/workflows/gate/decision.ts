import type { Boundary } from "../../oracles/boundaries/schema.js";
import { unfolded } from "../../results/findings/symptoms.js";
import type { Summary } from "../../results/summary/format.js";
import { digestOfBoundaries } from "../check/header.js";
import type { Baseline } from "./baseline.js";
import { driftOf } from "./round-outcomes.js";
import type { Replayed } from "./saved-cases.js";

export interface NewFinding {
  readonly id: string;
  readonly law: string;
  readonly signature: string;
  /** It shows only where a fault of the baseline used to stand in the way. */
  readonly unmasked: boolean;
  readonly case: string | undefined;
}

export interface Decision {
  readonly verdict: "held" | "violated" | "inconclusive";
  readonly findings: {
    readonly new: readonly NewFinding[];
    readonly known: readonly string[];
    readonly fixed: readonly string[];
    readonly silenced: readonly string[];
  };
  readonly regressions: readonly string[];
  readonly changedBoundaries: readonly string[];
  /** Why the run is no measurement, if it is not. */
  readonly doubts: readonly string[];
}

export function doubtsAbout({ faults, log, quarantined }: Summary): string[] {
  return [
    ...faults.map(({ lifecycle, reason }) => `Lifecycle ${lifecycle} ended in a fault of the harness, ${reason}`),
    ...quarantined.map(({ lifecycle, reason }) => `Lifecycle ${lifecycle} is in quarantine: ${reason.split("\n")[0]}`),
    ...(log.missing.count > 0 ? [`${log.missing.count} of the lifecycles were not played.`] : []),
  ];
}

export function decide(
  baseline: Baseline,
  replayed: readonly Replayed[],
  summary: Summary,
  outcomes: readonly string[],
  boundaries: readonly Boundary[],
): Decision {
  const doubts = doubtsAbout(summary);
  const ids = baseline.findings.map(({ id }) => id);
  const seen = unfolded(summary.findings);
  const drift = driftOf(baseline.lifecycles, outcomes, baseline.run.laws);
  const fresh = new Map<string, NewFinding>();
  for (const { instead } of replayed)
    if (instead) fresh.set(instead.id, { ...instead, unmasked: true, case: undefined });
  for (const { id, law, signature, withheld, case: folder } of seen)
    fresh.set(id, { id, law, signature, unmasked: !drift.seenUnblocked.has(id), case: withheld ? undefined : folder });
  for (const id of ids) fresh.delete(id);

  const outcomeOf = (id: string): Replayed["outcome"] | undefined => replayed.find((each) => each.id === id)?.outcome;
  const isThere = (id: string): boolean =>
    seen.some((each) => each.id === id) || outcomeOf(id) === "reproduced" || outcomeOf(id) === "not-exercised";
  const silenced = ids.filter((id) => outcomeOf(id) === "silenced");
  const regressions = [
    ...(doubts.length > 0 ? [] : drift.regressions),
    ...replayed.flatMap(({ id, outcome, reason }) =>
      outcome === "not-exercised" ? [`The case of ${id} is no longer exercised: ${reason}.`] : [],
    ),
  ];
  const rulesIn = (list: readonly Boundary[], name: string): string =>
    digestOfBoundaries(list.filter((each) => each.name === name));
  const names = new Set([...baseline.boundaries, ...boundaries].map(({ name }) => name));
  return {
    verdict: fresh.size + regressions.length > 0 ? "violated" : doubts.length > 0 ? "inconclusive" : "held",
    findings: {
      new: [...fresh.values()],
      known: ids.filter(isThere),
      fixed: doubts.length > 0 ? [] : ids.filter((id) => !isThere(id) && !silenced.includes(id)),
      silenced,
    },
    regressions,
    changedBoundaries: [...names].filter((name) => rulesIn(baseline.boundaries, name) !== rulesIn(boundaries, name)),
    doubts,
  };
}
