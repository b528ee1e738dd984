import { verbOf } from "../../laws/signature.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import { rulesVersion } from "../../oracles/model/policy.js";
import { unfolded } from "../../results/findings/grouping.js";
import { faultsOf, inWords, shownFault } from "../../results/findings/ids.js";
import { reasonFor } from "../../results/findings/known.js";
import { damageKey } from "../../results/log/damage.js";
import type { Row } from "../../results/log/log-format.js";
import type { Summary } from "../../results/summary/format.js";
import { digestOfBoundaries } from "../check/header.js";
import { type Baseline, knownIn } from "./baseline.js";
import { type Drift, driftOf } from "./drift.js";
import { outcomesOf, roundsOf } from "./round-outcomes.js";
import type { Replayed } from "./saved-cases.js";

export interface NewFinding {
  readonly id: string;
  /** The narrow ids that the baseline lacks. It may know others of the family. */
  readonly faults: readonly string[];
  readonly law: string;
  readonly signature: string;
  /** It shows only where a fault of the baseline used to stand in the way. */
  readonly unmasked: boolean;
  readonly case: string | undefined;
}

type Standing = "known" | "fixed" | "masked" | "silenced";

/** A fault of the baseline, or a whole family if it is from before narrow ids. */
export interface KnownFault {
  readonly id: string;
  readonly words: string;
  readonly standing: Standing;
  /** In how many rounds it was and is seen. */
  readonly rounds: { readonly before: number; readonly now: number };
}

/** A pinned round that breaks what it did not break in the baseline. */
export interface Worse {
  readonly lifecycle: number;
  readonly round: number;
  readonly finding: string;
  /** The fault that is new in the round, or has grown. */
  readonly id: string;
  readonly words: string;
  /** If not, it is among the new findings too. */
  readonly isKnown: boolean;
  readonly case?: string | undefined;
}

export interface Decision {
  readonly verdict: "held" | "violated" | "inconclusive";
  /** By family. */
  readonly findings: { readonly new: readonly NewFinding[] } & Record<Standing, readonly string[]>;
  readonly faults: readonly KnownFault[];
  readonly worse: readonly Worse[];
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

export function driftFrom(
  baseline: Baseline,
  replayed: readonly Replayed[],
  rows: readonly Row[],
): Omit<Drift, "worse"> & { worse: Worse[] } {
  const { laws } = baseline.run;
  const mended = replayed.flatMap(({ id, outcome }) => (outcome === "fixed" || outcome === "silenced" ? [id] : []));
  const drift = driftOf(baseline, outcomesOf(rows, laws), laws, mended, baseline.run.rulesVersion === rulesVersion);
  const byIndex = new Map(rows.map((row) => [row.index, row]));
  const worse = drift.worse.flatMap(({ lifecycle, round, keys }) => {
    const violations = byIndex.get(lifecycle)?.rounds[round - 1]?.violated ?? [];
    const known = { known: knownIn(baseline) };
    const all = violations.flatMap((violation) =>
      faultsOf(violation).map((fault) => ({
        finding: violation.finding,
        fault,
        isKnown: !!reasonFor(known, violation, fault),
        isOfSave: verbOf(violation) === "save",
      })),
    );
    const grown = all.filter(({ finding, fault }) => keys.includes(damageKey(fault.id)) || keys.includes(finding));
    // A call that goes wrong is followed by a plain save, which shows again what saving is known to do.
    const first =
      grown.find(({ isKnown }) => !isKnown) ?? grown.find(({ isOfSave }) => !isOfSave) ?? grown[0] ?? all[0];
    // What goes wrong on the output of a faulty call is filed under that call, and has no id of its own.
    const after = grown.length > 0 ? "" : "further harm after ";
    return first
      ? [
          {
            lifecycle,
            round,
            finding: first.finding,
            id: first.fault.id,
            words: after + inWords(first.fault),
            isKnown: first.isKnown,
          },
        ]
      : [];
  });
  return { ...drift, worse };
}

function newFindings(
  baseline: Baseline,
  replayed: readonly Replayed[],
  summary: Summary,
  rows: readonly Row[],
  { freedFrom }: Pick<Drift, "freedFrom">,
): NewFinding[] {
  const known = { known: knownIn(baseline) };
  const seenUnblocked = new Set(
    rows.flatMap(({ index, rounds }) =>
      rounds
        .slice(0, (freedFrom.get(index) ?? Infinity) - 1)
        .flatMap(({ violated }) => violated.flatMap(faultsOf).map(({ id }) => id)),
    ),
  );
  const fresh = new Map<string, NewFinding>();
  for (const { instead } of replayed) {
    if (!instead || reasonFor(known, instead)) continue;
    const { finding: id, law, signature } = instead;
    fresh.set(id, { id, faults: [shownFault(instead).id], law, signature, unmasked: true, case: undefined });
  }
  for (const { id, law, signature, withheld, case: folder, details } of unfolded(summary.findings)) {
    const faults = details.flatMap((fault) => (fault.known ? [] : [fault.id]));
    const unmasked = !faults.some((each) => seenUnblocked.has(each));
    if (faults.length > 0) fresh.set(id, { id, faults, law, signature, unmasked, case: withheld ? undefined : folder });
  }
  return [...fresh.values()];
}

function knownFaults(
  baseline: Baseline,
  replayed: readonly Replayed[],
  rows: readonly Row[],
  isBroken: boolean,
): (KnownFault & { finding: string })[] {
  const idsNow = rows.flatMap(({ rounds }) =>
    rounds.map(
      ({ violated }) => new Set(violated.flatMap((each) => [each.finding, ...faultsOf(each).map(({ id }) => id)])),
    ),
  );
  const roundsThen = baseline.lifecycles.flatMap((_, index) => roundsOf(baseline, index));
  return baseline.findings.flatMap(({ id: finding, signature, faults }) => {
    const whole = {
      id: finding,
      words: signature,
      rounds: roundsThen.filter(({ findings }) => findings.includes(finding)).length,
    };
    return (faults ?? [whole]).map(({ id, words, rounds }) => {
      const now = idsNow.filter((ids) => ids.has(id)).length;
      const outcome = replayed.find((each) => each.id === id)?.outcome;
      const isThere = now > 0 || outcome === "reproduced" || outcome === "not-exercised";
      // With no case to say, a fault that vanishes as others appear may only be hidden by them.
      const gone =
        outcome === "silenced" ? outcome : outcome === "other-violation" || (!outcome && isBroken) ? "masked" : "fixed";
      return { finding, id, words, standing: isThere ? "known" : gone, rounds: { before: rounds, now } } as const;
    });
  });
}

export function decide(
  baseline: Baseline,
  replayed: readonly Replayed[],
  summary: Summary,
  rows: readonly Row[],
  boundaries: readonly Boundary[],
): Decision {
  const doubts = doubtsAbout(summary);
  const drift = driftFrom(baseline, replayed, rows);
  const fresh = newFindings(baseline, replayed, summary, rows, drift);
  const all = knownFaults(baseline, replayed, rows, drift.worse.length > 0).filter(
    ({ standing }) => standing !== "fixed" || doubts.length === 0,
  );
  const familiesThatAre = (wanted: Standing): string[] =>
    baseline.findings
      .map(({ id }) => id)
      .filter(
        (id) =>
          (["known", "masked", "silenced", "fixed"] as const).find((each) =>
            all.some(({ finding, standing }) => finding === id && standing === each),
          ) === wanted,
      );
  const cases = new Map(
    unfolded(summary.findings).flatMap(({ details }) => details.map((fault) => [fault.id, fault.case])),
  );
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
    verdict:
      fresh.length + drift.worse.length + regressions.length > 0
        ? "violated"
        : doubts.length > 0
          ? "inconclusive"
          : "held",
    findings: {
      new: fresh,
      known: familiesThatAre("known"),
      fixed: familiesThatAre("fixed"),
      masked: familiesThatAre("masked"),
      silenced: familiesThatAre("silenced"),
    },
    faults: [...new Map(all.map(({ finding: _, ...fault }) => [fault.id, fault])).values()],
    worse: drift.worse.map((each) => ({ ...each, case: cases.get(each.id) })),
    regressions,
    changedBoundaries: [...names].filter((name) => rulesIn(baseline.boundaries, name) !== rulesIn(boundaries, name)),
    doubts,
  };
}
