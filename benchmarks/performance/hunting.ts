// The guided search against the unguided one.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { faultsOf, withoutFamily } from "../../dist/results/findings/ids.js";
import { logPath, readLog } from "../../dist/results/log/log.js";
import { checkOnce, laws } from "./command.js";
import type { Bench, Line } from "./measures.js";
import { sum } from "./timing.js";

/** When each distinct fault was first seen, in seconds from the start. */
async function sightings(run: string, flags: readonly string[]): Promise<Map<string, number>> {
  if (!existsSync(join(run, "summary.json")))
    laws(
      "check",
      ...flags,
      ..."--workers 1 --consumer none --no-shrink".split(" "),
      existsSync(logPath(run)) ? "--resume" : "--out",
      run,
    );
  const seen = new Map<string, number>();
  for await (const { rounds, seconds } of (await readLog(run)).rows)
    for (const { id } of rounds.flatMap(({ violated }) => violated.flatMap(faultsOf)))
      if (!seen.has(withoutFamily(id))) seen.set(withoutFamily(id), seconds.wall);
  return seen;
}

const medianOf = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

export async function hunting({ seed, huntedEngines, runs, huntSeconds }: Bench): Promise<Line[]> {
  const lines: Line[] = [];
  // A guided run that needs more than half the time has missed anyway.
  const limit = huntSeconds / 2;
  for (const engine of huntedEngines) {
    const results: { count: number; seconds: number; same: number; guided: number }[] = [];
    for (const each of [seed, seed + 1, seed + 2]) {
      const flags = ["--engine", engine, "--seed", String(each), "--time"];
      const plain = await sightings(join(runs, `${engine}-${each}`), [...flags, `${huntSeconds}s`]);
      const guided = await sightings(join(runs, `${engine}-${each}-guided`), [...flags, `${limit}s`, "--guided"]);
      const early = [...guided].filter(([, seconds]) => seconds <= huntSeconds / 3);
      const same = early.filter(([id]) => plain.has(id)).length / plain.size;
      results.push({
        count: plain.size,
        seconds: [...guided.values()][plain.size - 1] ?? Infinity,
        same,
        guided: early.length,
      });
    }
    const share = medianOf(results.map(({ seconds }) => seconds)) / huntSeconds;
    const listed = (of: (result: (typeof results)[number]) => number): string =>
      results.map((each) => (Number.isFinite(of(each)) ? Math.round(of(each)) : `over ${limit}`)).join(", ");
    lines.push(
      [
        `guided time to as many faults, ${engine}`,
        Number.isFinite(share) ? share.toFixed(2) : "over 0.5",
        "at most 0.33",
        `${listed(({ seconds }) => seconds)} s for the ${listed(({ count }) => count)} of ${huntSeconds} s`,
      ],
      [
        "  of the very same faults, in a third of the time",
        `${Math.round(100 * medianOf(results.map(({ same }) => same)))}%`,
        "100%",
        `among ${listed(({ guided }) => guided)} in all`,
      ],
    );
  }
  return lines;
}

export async function editsPerCall({ seed, lifecycles }: Bench): Promise<Line[]> {
  const engine = new URL("./three-kinds.js", import.meta.url).pathname;
  const rateOf = async (guided: boolean): Promise<number> => {
    const { summary } = await checkOnce({ engine, seed, lifecycles: Math.ceil(lifecycles / 10), guided });
    return sum(Object.values(summary.edits).map(({ applied }) => applied)) / summary.engineCalls;
  };
  const [plain, guided] = [await rateOf(false), await rateOf(true)];
  const from = `${guided.toFixed(3)}, ${plain.toFixed(3)}`;
  return [
    [
      "edits for each call with three kinds, guided against not",
      `${(guided / plain).toFixed(2)}×`,
      "at least 2.5×",
      from,
    ],
  ];
}
