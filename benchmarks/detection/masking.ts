// Whether a known fault hides a new one: from the gate, and from a list of narrow ids under `known`.

import seedrandom from "seedrandom";
import { shipped } from "../../dist/base/system/locations.js";
import { percent } from "../../dist/base/text.js";
import { lawIds } from "../../dist/laws/laws.js";
import { faultsOf, inWords } from "../../dist/results/findings/ids.js";
import { reasonFor } from "../../dist/results/findings/known.js";
import type { Header, LoggedFault, LoggedViolation, Row } from "../../dist/results/log/log-format.js";
import { summarize } from "../../dist/results/summary/summary.js";
import { knownIn, readBaseline } from "../../dist/workflows/gate/baseline.js";
import { decide } from "../../dist/workflows/gate/decision.js";
import { outcomesOf } from "../../dist/workflows/gate/round-outcomes.js";
import type { Mutant } from "../mutants/kit.js";
import type { Recordings } from "./recordings.js";

type Pair = readonly [Mutant, Mutant];

const violationsIn = (rows: readonly Row[]): LoggedViolation[] =>
  rows.flatMap(({ rounds }) => rounds.flatMap(({ violated }) => violated));

/** Every ordered pair that shares a family id in these lifecycles, and 50 others, drawn by lot. */
async function pairsOf(mutants: readonly Mutant[], pinned: Recordings): Promise<{ alike: Pair[]; others: Pair[] }> {
  const families = new Map<Mutant, string[]>();
  for (const mutant of mutants)
    families.set(mutant, [...new Set(violationsIn(await pinned.rows(mutant)).map(({ finding }) => finding))]);
  const all = mutants.flatMap((a) => mutants.flatMap((b): Pair[] => (a === b ? [] : [[a, b]])));
  const isAlike = ([a, b]: Pair): boolean => families.get(a)?.some((id) => families.get(b)?.includes(id)) === true;
  const random = seedrandom("masking");
  const drawn = all
    .filter((pair) => !isAlike(pair))
    .map((pair) => ({ pair, rank: random() }))
    .sort((x, y) => x.rank - y.rank);
  return { alike: all.filter(isAlike), others: drawn.slice(0, 50).map(({ pair }) => pair) };
}

/** The gate's own decision, with the baseline of one set of rows. No saved case takes part. */
async function gateOn(
  recorded: readonly Row[],
  lifecycles: number,
): Promise<(rows: readonly Row[]) => Promise<boolean>> {
  const { run } = readBaseline(shipped("reports")).baseline;
  const header: Header = { ...run, laws: [...lawIds], lifecycles, known: {} };
  const findings = (await summarize(header, recorded)).findings.map(({ id, law, signature, details }) => ({
    id,
    law,
    signature,
    faults: details.map((each) => ({ id: each.id, words: each.what, rounds: each.count })),
  }));
  const baseline = {
    formatVersion: 1 as const,
    run: header,
    runDigest: "",
    corpus: [],
    findings,
    boundaries: [],
    ...outcomesOf(recorded, lawIds),
  };
  return async (rows) =>
    decide(baseline, [], await summarize({ ...header, known: knownIn(baseline) }, rows), rows, []).verdict === "held";
}

const named = ([a, b]: Pair): string => `${a.id}, then ${b.id}`;

export interface Part {
  readonly lines: string[];
  readonly passed: boolean;
}

export async function maskingOfGate(mutants: readonly Mutant[], pinned: Recordings): Promise<Part> {
  const { lifecycles } = pinned;
  const { alike, others } = await pairsOf(mutants, pinned);
  const wrong: string[] = [];
  let changing = 0;
  for (const [at, a] of mutants.entries()) {
    const passes = await gateOn(await pinned.rows(a), lifecycles);
    if (!(await passes(await pinned.rows(a)))) wrong.push(`Red with ${a.id} alone`);
    if (!(await passes(await pinned.rows()))) wrong.push(`Red with ${a.id} fixed`);
    for (const pair of [...alike, ...others].filter(([first]) => first === a)) {
      const both = await pinned.rows(...pair);
      const changes = await pinned.changes(...pair);
      changing += Number(changes);
      if (changes && (await passes(both))) wrong.push(`Green with ${named(pair)}`);
      const passesOnBoth = await gateOn(both, lifecycles);
      if (!(await passesOnBoth(await pinned.rows(pair[1]))))
        wrong.push(`Red with ${a.id} fixed and ${pair[1].id} still known`);
    }
    console.error(
      `gate: ${at + 1} of ${mutants.length} mutants, ${alike.length + others.length} pairs, ${wrong.length} wrong so far`,
    );
  }
  const count = (start: RegExp): number => wrong.filter((line) => start.test(line)).length;
  const pairs = alike.length + others.length;
  const lines = [
    ...wrong,
    `${alike.length} ordered pairs in one family, and ${others.length} others. In ${changing} the second fault changes a pinned round, and the gate is red in ${changing - count(/^Green/)}.`,
    `Of ${mutants.length} mutants, ${mutants.length - count(/alone$/)} pass alone, and ${mutants.length - count(/fixed$/)} once they are fixed.`,
    `With both faults in the baseline and the first then fixed, ${pairs - count(/still known$/)} of ${pairs} pairs pass.`,
  ];
  return { lines, passed: count(/^Green|alone$|fixed$/) === 0 };
}

export async function maskingOfKnown(
  mutants: readonly Mutant[],
  earlier: Recordings,
  later: Recordings,
): Promise<Part> {
  const [first, second] = [earlier.seed, later.seed];
  const { alike, others } = await pairsOf(mutants, earlier);
  const pairs = [...alike, ...others];
  const [unsteady, hidden]: [string[], string[]] = [[], []];
  let [most, silent] = [0, 0];
  for (const [at, a] of mutants.entries()) {
    const ids = new Set(
      violationsIn(await earlier.rows(a))
        .flatMap(faultsOf)
        .map(({ id }) => id),
    );
    const known = { known: Object.fromEntries([...ids].map((id) => [id, "known"])) };
    const unknownIn = (rows: readonly Row[]): LoggedFault[] =>
      violationsIn(rows).flatMap((each) => faultsOf(each).filter((fault) => !reasonFor(known, each, fault)));
    const own = unknownIn(await later.rows(a));
    most = Math.max(most, ids.size);
    if (own.length > 0) unsteady.push(`Red on the other seed: ${a.id} (${[...new Set(own.map(inWords))].join("; ")})`);
    for (const pair of pairs.filter(([each]) => each === a)) {
      // A red that the first fault gives by itself does not count.
      if (await later.some(pair, (row) => unknownIn([row]).some(({ id }) => !own.some((each) => each.id === id))))
        continue;
      const shows = violationsIn(await later.rows(pair[1])).length > 0;
      silent += Number(!shows);
      hidden.push(`Green with ${named(pair)}${shows ? "" : ", which these lifecycles do not set off"}`);
    }
    console.error(`known: ${at + 1} of ${mutants.length} mutants`);
  }
  const [steady, seen] = [mutants.length - unsteady.length, pairs.length - hidden.length];
  const lines = [
    ...unsteady,
    ...hidden,
    `With the narrow ids of seed ${first} known, ${steady} of ${mutants.length} mutants (${percent(steady, mutants.length)}) stay green on seed ${second}. None has more than ${most} ids.`,
    `A second mutant turns ${seen} of ${pairs.length} pairs red (${percent(seen, pairs.length)}). In ${silent} of the others it is never set off.`,
  ];
  return { lines, passed: steady >= 0.9 * mutants.length && seen >= 0.95 * pairs.length };
}
