// Sets each pinned round beside the baseline's. Up to the first call that goes otherwise, both runs have the same
// documents, so that call is compared exactly. After it they differ, and only new ids and changes beyond chance count.
import { wilson } from "../../base/intervals.js";
import { type CallDamage, damageKey, readDamage } from "../../results/log/damage.js";
import { type Outcomes, type Round, roundsOf, totalsOf } from "./round-outcomes.js";

export interface WorseRound {
  readonly lifecycle: number;
  /** From 1. */
  readonly round: number;
  /** What it breaks anew or more: keys of damage, or with a baseline that has none, family ids. */
  readonly keys: readonly string[];
}

export interface Drift {
  readonly worse: WorseRound[];
  /** A rise in refusals, or a fall in what was exercised, in words. */
  readonly regressions: string[];
  /** For each lifecycle that a fix changed, the first such round. */
  readonly freedFrom: ReadonlyMap<number, number>;
}

/** The calls of a round. Without their damage, the round is one call and its findings are all that is known of it. */
function callsOf({ damage, findings }: Round, isExact: boolean): CallDamage[] {
  return isExact ? readDamage(damage) : [{ position: 0, letters: "", amounts: new Map(findings.map((id) => [id, 1])) }];
}

/** What grew and what shrank in the first call that went otherwise. The same amounts of other letters count as grown. */
function firstChange(
  then: readonly CallDamage[],
  now: readonly CallDamage[],
): { grown: string[]; shrunk: string[] } | undefined {
  for (const position of [...new Set([...then, ...now].map((call) => call.position))].sort((a, b) => a - b)) {
    const [was, is] = [then, now].map((calls) => calls.find((call) => call.position === position));
    const above = (a?: CallDamage, b?: CallDamage): string[] =>
      [...(a?.amounts ?? [])].flatMap(([key, amount]) => (amount > (b?.amounts.get(key) ?? 0) ? [key] : []));
    const [grown, shrunk] = [above(is, was), above(was, is)];
    if (grown.length + shrunk.length > 0) return { grown, shrunk };
    if (was?.letters !== is?.letters) return { grown: [...(is?.amounts.keys() ?? [])], shrunk };
  }
  return undefined;
}

/**
 * `mended` has the ids whose saved case now passes. Under other rules than the baseline's, the same engine is sent
 * other calls and other laws are skipped, so only a fall beyond chance counts there.
 */
export function driftOf(
  then: Outcomes,
  now: Outcomes,
  laws: readonly string[],
  mended: readonly string[] = [],
  hasSameRules = true,
): Drift {
  const isExact = then.damage !== undefined;
  const keysNow = new Set(
    now.lifecycles.flatMap((_, index) =>
      roundsOf(now, index).flatMap((round) => callsOf(round, isExact).flatMap(({ amounts }) => [...amounts.keys()])),
    ),
  );
  const mendedKeys = new Set(isExact ? mended.map(damageKey) : mended);
  const before = { declined: 0, edits: 0, rounds: 0, laws: laws.map(() => 0) };
  const after = structuredClone(before);
  const worse: WorseRound[] = [];
  const freedFrom = new Map<number, number>();
  for (const lifecycle of then.lifecycles.keys()) {
    const earlier = roundsOf(then, lifecycle);
    for (const [number, round] of roundsOf(now, lifecycle).entries()) {
      const was = earlier[number] ?? round;
      const change = firstChange(callsOf(was, isExact), callsOf(round, isExact));
      // Without damage, the mending of one fault of a family shows only in its case, or in the calls that follow.
      const mayBeMended =
        !isExact &&
        was.findings.length > 0 &&
        (was.findings.some((id) => mendedKeys.has(id)) ||
          (round.requests !== was.requests && round.declined <= was.declined));
      const isRerouted = !hasSameRules && round.requests !== was.requests && round.declined <= was.declined;
      const isAlike = !change && !mayBeMended && !isRerouted;
      for (const [sums, { declined, edits, laws: mask }] of [
        [before, was],
        [after, round],
      ] as const) {
        // A mended round makes other calls. It should not make fewer edits.
        sums.edits += isAlike || (round.findings.length === 0 && !isRerouted) ? edits : 0;
        sums.rounds += Number(isAlike);
        sums.declined += isAlike ? declined : 0;
        if (isAlike) sums.laws = sums.laws.map((rounds, at) => rounds + ((mask >> at) & 1));
      }
      if (isAlike && round.edits <= was.edits && round.declined >= was.declined) continue;
      // One fault in the place of another is a fix only if the other is really gone.
      const isUnmasked =
        change?.shrunk.some((key) => !keysNow.has(key) || mendedKeys.has(key)) ||
        (!isExact && was.findings.some((id) => mendedKeys.has(id)));
      if (change && change.grown.length > 0 && !isUnmasked)
        worse.push({ lifecycle, round: number + 1, keys: change.grown });
      else freedFrom.set(lifecycle, number + 1);
      break;
    }
  }

  const [all, allNow] = [totalsOf(then.lifecycles), totalsOf(now.lifecycles)];
  const risesOverall = wilson(allNow.declined, allNow.requests)[0] > wilson(all.declined, all.requests)[1];
  const regressions = [
    after.declined > before.declined
      ? `Refusals rose from ${before.declined} to ${after.declined}, in the rounds that the two runs share.`
      : risesOverall &&
        `Refusals rose from ${all.declined} of ${all.requests} requests to ${allNow.declined} of ${allNow.requests}.`,
    after.edits < before.edits - (hasSameRules ? 0 : Math.sqrt(before.edits)) &&
      `The edits made fell from ${before.edits} to ${after.edits}, in the rounds that the two runs share.`,
    ...laws.map((law, at) => {
      const [was = 0, is = 0] = [before.laws[at], after.laws[at]];
      const fell = is < was && (hasSameRules || wilson(is, after.rounds)[1] < wilson(was, before.rounds)[0]);
      return fell && `The rounds that exercised ${law} fell from ${was} to ${is}.`;
    }),
  ];
  return { worse, regressions: regressions.filter((each) => each !== false), freedFrom };
}
