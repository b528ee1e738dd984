import {
  bootstrap,
  type Contrast,
  type Interval,
  median,
  type Paired,
  resamples,
  wilson,
} from "../../base/intervals.js";
import { isSameFile } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { unfolded } from "../findings/grouping.js";
import { familyOf, faultsOf, inWords, withoutFamily } from "../findings/ids.js";
import { judgeTraits, programTraits, traitsOf, unlike } from "../log/comparability.js";
import { readLog } from "../log/log.js";
import type { Header, LoggedFault } from "../log/log-format.js";
import type { Summary } from "../summary/format.js";
import { isTampered } from "../summary/integrity.js";
import { summarizeRun } from "../summary/summary.js";
import { type Breakdown, courseOf, type Trial, trialsOf } from "./measures.js";

export interface Rate {
  readonly hits: number;
  readonly trials: number;
  readonly interval: Interval;
}

export interface Measure {
  readonly breakdown: Breakdown;
  readonly name: string;
  readonly a: Rate;
  readonly b: Rate;
  /** B less A, and B over A. Missing where a side has no trials. */
  readonly difference?: { readonly value: number; readonly interval: Interval };
  readonly ratio?: { readonly value: number; readonly interval: Interval };
  readonly differs: boolean;
}

export interface Timing {
  readonly repeats: number;
  /** The median of the engine's milliseconds for each call. Missing with fewer than three repeats. */
  readonly median?: number;
  readonly spread?: number;
  readonly suspect?: boolean;
}

export interface Comparison {
  readonly verdict: "same" | "different";
  readonly a: Summary["engine"];
  readonly b: Summary["engine"];
  readonly paired: {
    readonly lifecycles: number;
    readonly rounds: number;
    readonly diverged: number;
    readonly unpaired: number;
  };
  readonly resamples: number;
  readonly measures: readonly Measure[];
  /** Over all rounds of the lifecycles that both runs have. */
  readonly findings: Record<"new" | "fixed" | "shared", { id: string; signature: string }[]>;
  /** The same by narrow id. Empty if a run is from before those. */
  readonly faults: Comparison["findings"];
  readonly timings: { readonly a: Timing; readonly b: Timing };
}

type Played = {
  readonly course: string;
  readonly trials: Trial[];
  readonly findings: string[];
  readonly faults: LoggedFault[];
}[];

const [leastRepeats, mostSpread] = [3, 0.15];
/** With fewer lifecycles, even a difference in all of them could be chance, and resampling cannot show that. */
const leastUnits = 6;

async function lifecyclesOf(run: string): Promise<{ header: Header; lifecycles: Map<number, Played> }> {
  const { header, rows } = await readLog(run);
  const lifecycles = new Map<number, Played>();
  for await (const { index, rounds, fault } of rows) {
    const played = rounds.map((round) => ({
      course: courseOf(round),
      trials: trialsOf(round, header.laws),
      findings: round.violated.map(({ finding }) => finding),
      faults: round.violated.flatMap(faultsOf),
    }));
    if (fault === undefined) lifecycles.set(index, played);
  }
  return { header, lifecycles };
}

/** Each side is a run, and then its repeats, which count only for time. */
export async function compareRuns(
  runsA: readonly [string, ...string[]],
  runsB: readonly [string, ...string[]],
): Promise<Comparison> {
  const [a, b] = [await lifecyclesOf(runsA[0]), await lifecyclesOf(runsB[0])];
  const [repeatsA, repeatsB] = [await repeatsOf(runsA), await repeatsOf(runsB)];
  const traits = { ...programTraits, ...judgeTraits };
  const common = [...a.lifecycles.keys()].filter((index) => b.lifecycles.has(index)).sort((x, y) => x - y);
  const reasons = unlike(traitsOf(a.header, traits), traitsOf(b.header, traits));
  if (a.header.guided || b.header.guided) reasons.push("a guided run plays programs of its own");
  if (common.length === 0) reasons.push("they have no lifecycle in common");
  if (reasons.length > 0)
    throw new InputError(
      `${runsA[0]} and ${runsB[0]} cannot be paired: ${reasons.join("; ")}. Play both with the same seed, corpus and flags.`,
    );

  const tallies = new Map<string, Map<number, number[]>>();
  const paired = {
    lifecycles: common.length,
    rounds: 0,
    diverged: 0,
    unpaired: a.lifecycles.size + b.lifecycles.size - 2 * common.length,
  };
  for (const [unit, index] of common.entries()) {
    const sides = [a, b].map(({ lifecycles }) => lifecycles.get(index) as Played) as [Played, Played];
    // The round in which they part still starts from one document.
    const parting = sides[0].findIndex(({ course }, at) => course !== sides[1][at]?.course);
    const rounds = parting < 0 ? sides[0].length : parting + 1;
    paired.rounds += rounds;
    paired.diverged += Number(parting >= 0);
    for (const [side, played] of sides.entries()) {
      for (const [breakdown, name, hits, trials] of played.slice(0, rounds).flatMap((round) => round.trials)) {
        const units = tallies.get(`${breakdown}:${name}`) ?? new Map<number, number[]>();
        const sums = units.get(unit) ?? [unit, 0, 0, 0, 0];
        (sums[1 + 2 * side] as number) += hits;
        (sums[2 + 2 * side] as number) += trials;
        tallies.set(`${breakdown}:${name}`, units.set(unit, sums));
      }
    }
  }
  const pairs = [...tallies.values()].map((units) => [...units.values()] as unknown as Paired[]);
  const contrasts = bootstrap(common.length, pairs, `${a.header.seed} compare`);
  const measures = [...tallies.keys()].map((key, at) =>
    measureOf(key, pairs[at] as Paired[], contrasts[at] as Contrast),
  );

  const [inA, inB] = [a, b].map(
    ({ lifecycles }) =>
      new Set(common.flatMap((index) => lifecycles.get(index)?.flatMap((round) => round.findings) ?? [])),
  ) as [Set<string>, Set<string>];
  const known = unfolded([repeatsA, repeatsB].flatMap(([summary]) => summary.findings));
  const listed = (ids: Set<string>, others: Set<string>, isInOthers: boolean): { id: string; signature: string }[] =>
    [...ids]
      .filter((id) => others.has(id) === isInOthers)
      .sort()
      .map((id) => ({ id, signature: known.find((each) => each.id === id)?.signature ?? "" }));
  const findings = { new: listed(inB, inA, false), fixed: listed(inA, inB, false), shared: listed(inA, inB, true) };
  const [ofA, ofB] = [a, b].map(({ lifecycles }) =>
    common.flatMap((index) => lifecycles.get(index)?.flatMap((round) => round.faults) ?? []),
  );
  const faults = faultsBetween(ofA as LoggedFault[], ofB as LoggedFault[]);
  const differs =
    measures.some((each) => each.differs) || [findings, faults].some((each) => each.new.length + each.fixed.length > 0);
  return {
    verdict: differs ? "different" : "same",
    a: a.header.engine,
    b: b.header.engine,
    paired,
    resamples,
    measures,
    findings,
    faults,
    timings: { a: timingOf(repeatsA), b: timingOf(repeatsB) },
  };
}

function faultsBetween(a: readonly LoggedFault[], b: readonly LoggedFault[]): Comparison["faults"] {
  const areNarrow = [...a, ...b].every(({ id }) => id !== familyOf(id));
  const [inA, inB] = [a, b].map(
    (faults) => new Map(areNarrow ? faults.map((each) => [each.id, inWords(each)]) : []),
  ) as [Map<string, string>, Map<string, string>];
  const listed = (own: typeof inA, others: typeof inA, isInOthers: boolean): Comparison["faults"]["new"] =>
    [...own]
      .filter(([id]) => [...others.keys()].some((other) => withoutFamily(other) === withoutFamily(id)) === isInOthers)
      .sort()
      .map(([id, signature]) => ({ id, signature }));
  return { new: listed(inB, inA, false), fixed: listed(inA, inB, false), shared: listed(inA, inB, true) };
}

function measureOf(key: string, pairs: readonly Paired[], { difference, ratio }: Contrast): Measure {
  const [breakdown, name] = key.split(":") as [Breakdown, string];
  const [a, b] = [1, 3].map((column): Rate => {
    const [hits, trials] = [column, column + 1].map((at) =>
      pairs.reduce((sum, pair) => sum + (pair[at] as number), 0),
    ) as [number, number];
    return { hits, trials, interval: wilson(hits, trials) };
  }) as [Rate, Rate];
  const [rateA, rateB] = [a.hits / a.trials, b.hits / b.trials];
  return {
    breakdown,
    name,
    a,
    b,
    ...(difference && { difference: { value: rateB - rateA, interval: difference } }),
    ...(ratio && a.hits > 0 && { ratio: { value: rateB / rateA, interval: ratio } }),
    differs: pairs.length >= leastUnits && difference !== undefined && (difference[0] > 0 || difference[1] < 0),
  };
}

async function repeatsOf(runs: readonly [string, ...string[]]): Promise<[Summary, ...Summary[]]> {
  const summaries = (await Promise.all(runs.map(summarizeRun))) as [Summary, ...Summary[]];
  const [first] = summaries;
  for (const [at, { log, digest, engine }] of summaries.entries()) {
    if (isTampered(log))
      throw new InputError(
        `The log of ${runs[at]} has rows twice, or rows of another run. See: laws report ${runs[at]}`,
      );
    if (digest !== first.digest || engine.name !== first.engine.name || engine.version !== first.engine.version)
      throw new InputError(
        `${runs[at]} is no repeat of ${runs[0]}: its engine or its digest differs. Play it with the same flags.`,
      );
    if (runs.slice(0, at).some((earlier) => isSameFile(earlier, runs[at] as string)))
      throw new InputError(`${runs[at]} is given twice. A repeat is a run of its own.`);
  }
  return summaries;
}

export function timingOf(repeats: readonly Pick<Summary, "seconds" | "engineCalls">[]): Timing {
  if (repeats.length < leastRepeats) return { repeats: repeats.length };
  const times = repeats.map(({ seconds, engineCalls }) => (1000 * seconds.engine) / engineCalls);
  const spread = (Math.max(...times) - Math.min(...times)) / median(times);
  return { repeats: repeats.length, median: median(times), spread, suspect: spread > mostSpread };
}
