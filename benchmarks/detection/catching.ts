// How many lifecycles it takes to catch each mutant on the default corpus, as `laws check` plays it.

import { table } from "../../dist/base/text.js";
import { type Engine, engineOver, send } from "../../dist/engines/engine.js";
import { referenceEngine } from "../../dist/engines/reference/reference.js";
import { type Source, takeCensus } from "../../dist/generators/corpus/census.js";
import { type CorpusFile, starterCorpus } from "../../dist/generators/corpus/find.js";
import { bytesOf } from "../../dist/generators/corpus/made.js";
import { repertoireOf } from "../../dist/generators/programs/repertoire.js";
import { lawIds } from "../../dist/laws/laws.js";
import { compareText } from "../../dist/oracles/view/element.js";
import { playLifecycle } from "../../dist/runner/play/lifecycle.js";
import type { Census } from "../../dist/runner/pool/pool.js";
import { schedulerOf } from "../../dist/workflows/check/scheduler.js";
import type { Mutant } from "../mutants/kit.js";
import { editingEngine, engineOf } from "../mutants/mutants.js";
import { inexpressible } from "../mutants/reported.js";
import type { Part } from "./masking.js";
import { reader } from "./recordings.js";

interface Catch {
  readonly lifecycles: number;
  readonly law: string;
}

async function census(files: readonly CorpusFile[]): Promise<Census> {
  const sources: Source[] = [];
  for (const file of files) sources.push(takeCensus(file, reader, true, await bytesOf(file)) as Source);
  return { sources: sources.sort((a, b) => compareText(a.sha256, b.sha256)), refused: [] };
}

const control = { lifecycles: 0, failures: [] as string[] };

/**
 * The unchanged engine plays each lifecycle, and every mutant still at large is shown each of its calls. A mutant that
 * would have answered all alike would have held too. The others then play the lifecycle themselves.
 */
async function hunt(
  chosen: readonly Mutant[],
  seed: number,
  limit: number,
  isQuick: boolean,
): Promise<Map<Mutant, Catch>> {
  const corpus = starterCorpus();
  const schedule = schedulerOf({ seed, corpus, repertoire: repertoireOf() }, (await census(corpus.files)).sources, {
    census,
  });
  const caught = new Map<Mutant, Catch>();
  for (let index = 0; index < limit && !(isQuick && caught.size === chosen.length); index++) {
    const { source, program } = await schedule.plan(index);
    const bytes = await bytesOf(source);
    const lawBrokenBy = async (engine: Engine, strict: boolean): Promise<string | undefined> => {
      const { row } = await playLifecycle(
        { seed, index, document: source, program },
        () => bytes,
        { laws: lawIds, strict, consumerSample: 0, timeoutMs: 60_000 },
        { engine, reader, consumer: { absent: "it was switched off" } },
      );
      if (row.fault) control.failures.push(`${engine.name}, seed ${seed}, lifecycle ${index}: ${row.fault}`);
      return row.rounds.flatMap(({ violated }) => violated)[0]?.law;
    };

    const asleep = new Set(chosen.filter((mutant) => !caught.has(mutant)));
    const triggered: Mutant[] = [];
    const watched = engineOver(editingEngine, async (input, request) => {
      const reply = await send(referenceEngine, input, request);
      for (const mutant of asleep) {
        if (!(await mutant.fault({ input, request, reply }))) continue;
        asleep.delete(mutant);
        triggered.push(mutant);
      }
      return reply;
    });
    const broken = await lawBrokenBy(watched, true);
    control.lifecycles++;
    if (broken) control.failures.push(`reference, seed ${seed}, lifecycle ${index}: ${broken}`);
    for (const mutant of broken ? [] : triggered) {
      const law = await lawBrokenBy(engineOf(mutant), mutant.strict ?? false);
      if (law) caught.set(mutant, { lifecycles: index + 1, law });
    }
    if (index % 50 === 49) console.error(`seed ${seed}: ${caught.size} of ${chosen.length} in ${index + 1} lifecycles`);
  }
  return caught;
}

export async function catching(
  chosen: readonly Mutant[],
  seeds: readonly number[],
  limit: number,
  isQuick: boolean,
): Promise<Part & { slowest: { lifecycles: number; from: string } }> {
  const hunts: Map<Mutant, Catch>[] = [];
  for (const seed of seeds) hunts.push(await hunt(chosen, seed, limit, isQuick));

  const results = chosen.map((mutant) => {
    const catches = hunts.map((caught) => caught.get(mutant) ?? { lifecycles: Infinity, law: "not caught" });
    const median = catches.toSorted((a, b) => a.lifecycles - b.lifecycles)[catches.length >> 1] as Catch;
    return {
      mutant,
      median,
      each: catches.map(({ lifecycles }) => (lifecycles > limit ? "never" : lifecycles)).join(" "),
    };
  });
  const within = (most: number): number => results.filter(({ median }) => median.lifecycles <= most).length;
  const rows = results.map(({ mutant, median, each }) => [
    mutant.id + (mutant.strict ? " (--strict)" : ""),
    median.law,
    median.lifecycles,
    each,
  ]);
  const lines = [
    ...table([["mutant", "law", "lifecycles", `seeds ${seeds}`], ...rows]),
    "",
    ...Object.entries(inexpressible).map(([id, reason]) => `No mutant for ${id}. ${reason}`),
    "",
    `Of ${chosen.length} mutants, ${within(100)} were caught within 100 lifecycles, and ${within(limit)} within ${limit}.`,
    control.failures.length > 0
      ? control.failures.join("\n")
      : `The unchanged engine held in all ${control.lifecycles} lifecycles, under --strict.`,
  ];
  const last = results.reduce((a, b) => (b.median.lifecycles > a.median.lifecycles ? b : a));
  const from = `${last.mutant.id}: ${last.each}. ${within(60)} of ${chosen.length} are within 60`;
  const slowest = { lifecycles: last.median.lifecycles, from };
  return { lines, slowest, passed: within(limit) === chosen.length && control.failures.length === 0 };
}
