import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Installation } from "../../dist/base/system/find-libreoffice.js";
import { referenceEngine } from "../../dist/engines/reference/reference.js";
import { chooseConsumer } from "../../dist/oracles/consumer/offices.js";
import { Reader } from "../../dist/oracles/reader.js";
import { catching } from "../detection/catching.js";
import { mutants } from "../mutants/mutants.js";
import { audit } from "./audit.js";
import { convertOnce, openAndSave } from "./baselines.js";
import { check, checkOnce, inScratch, laws, type Run } from "./command.js";
import { bestSpeedUp } from "./cores.js";
import { hostileFiles } from "./hostile.js";
import { editsPerCall, hunting } from "./hunting.js";
import { interleaved } from "./interleaved.js";
import { redline } from "./redline.js";
import { starting } from "./starting.js";
import { medianMilliseconds, medianOf, millisecondsOf, sum } from "./timing.js";

export interface Bench {
  readonly corpus: string;
  readonly large: string;
  readonly seed: number;
  readonly lifecycles: number;
  readonly engines: readonly string[];
  readonly huntedEngines: readonly string[];
  readonly huntSeconds: number;
  /** Where the long runs of the search are kept, so that a benchmark that was stopped can go on. */
  readonly runs: string;
}

export type Line = [measure: string, value: string, budget: string, from: string];

const ms = (value: number): string => `${value.toFixed(1)} ms`;
const seconds = (value: number): string => `${(value / 1000).toFixed(1)} s`;
const times = (value: number): string => `${value.toFixed(2)}×`;
const megabytes = (value: number): string => `${Math.round(value)} MB`;
const held = ({ summary }: Run): string => `${summary.lifecycles} lifecycles and ${summary.rounds} rounds held`;

async function round({ corpus, seed, lifecycles }: Bench): Promise<Line[]> {
  const reader = new Reader([]);
  const mainParts = new Map<string, string>();
  let baselineMs = 0;
  const totals = await interleaved(
    corpus,
    { seed, lifecycles, consumer: "none" },
    async (bytes, { document, rounds }) => {
      const mainPart = mainParts.get(document.sha256) ?? reader.read(bytes).view.parts[0]?.name ?? "";
      mainParts.set(document.sha256, mainPart);
      baselineMs += rounds.length * (await medianMilliseconds(() => openAndSave(bytes, mainPart)));
    },
  );
  const { rounds, engineCalls, wallMs, judgeMs } = totals;
  const against = (spent: number): string => `${ms(spent / rounds)}, ${ms(baselineMs / rounds)}`;
  return [
    ["engine calls per round", (engineCalls / rounds).toFixed(1), "", `${lifecycles} lifecycles, ${rounds} rounds`],
    ["a round, against an open and save", times(wallMs / baselineMs), "at most 3.5×", against(wallMs)],
    ["the judge's part, against the same", times(judgeMs / baselineMs), "at most 2×", against(judgeMs)],
  ];
}

async function share({ corpus, seed, lifecycles, engines }: Bench): Promise<Line[]> {
  const lines: Line[] = [];
  for (const engine of engines) {
    laws("adapter", "install", engine);
    const { judge, wall } = (await check({ corpus, seed, engine, lifecycles: Math.ceil(lifecycles / 10) })).summary
      .seconds;
    const from = `${seconds(1000 * judge)} of ${seconds(1000 * wall)}`;
    lines.push([`the judge's share with ${engine}`, `${((100 * judge) / wall).toFixed(1)}%`, "at most 15%", from]);
  }
  return lines;
}

async function consumer({ corpus, seed, lifecycles }: Bench): Promise<Line[]> {
  const installation = chooseConsumer("libreoffice") as Installation;
  const settings = { seed, consumer: "libreoffice", lifecycles: Math.ceil(lifecycles / 10) } as const;
  const costs: number[] = [];
  const { wallMs, rounds } = await interleaved(corpus, settings, async (bytes, { index }) => {
    if (index % 5 === 1) costs.push(await millisecondsOf(() => convertOnce(installation, bytes)));
  });
  const [whole, call] = [wallMs / rounds, sum(costs) / costs.length];
  const from = `${ms(whole)}, ${ms(call)}, LibreOffice ${installation.version}`;
  return [
    ["a round with the consumer, against a convert call", `1/${(call / whole).toFixed(1)}`, "at most 1/10", from],
  ];
}

async function workers({ corpus, seed, lifecycles }: Bench): Promise<Line[]> {
  const pairOf = async (count: number): Promise<[Run, Run]> => {
    const one = await checkOnce({ corpus, seed, lifecycles: count, workers: 1 });
    const two = await checkOnce({ corpus, seed, lifecycles: count, workers: 2 });
    if (one.summary.digest !== two.summary.digest) throw new Error("the digests differ");
    return [one, two];
  };
  const spent = (run: Run): string => `${seconds(run.ms)} on ${run.cores.toFixed(2)} cores`;
  const lines: Line[] = [];
  // Each worker warms up for itself, so the gain depends on the length of the run.
  for (const count of [Math.ceil(0.3 * lifecycles), lifecycles]) {
    const [one, two] = await medianOf(
      () => pairOf(count),
      ([a, b]) => a.ms / b.ms,
    );
    const measure = `two workers against one, at ${count} lifecycles`;
    lines.push([measure, times(one.ms / two.ms), "at least 1.7×", `${spent(one)}, ${spent(two)}`]);
  }
  return [...lines, ["  two threads of busywork against one", times(await bestSpeedUp()), "", ""]];
}

async function length({ seed }: Bench): Promise<Line[]> {
  const costOf = (pages: number): Promise<number> =>
    inScratch(async (folder) => {
      writeFileSync(join(folder, "redline.docx"), await redline(pages));
      const { seconds: spent, rounds } = (await check({ corpus: folder, seed, lifecycles: 5 })).summary;
      return (1000 * (spent.engine + spent.judge)) / rounds;
    });
  const [short, long] = [await costOf(15), await costOf(150)];
  return [["a round on 150 pages, against 15", times(long / short), "at most 12×", `${ms(long)}, ${ms(short)}`]];
}

async function resolve(): Promise<Line[]> {
  let edition = 0;
  const costOf = (work: (bytes: Uint8Array) => Promise<unknown>): Promise<number> =>
    medianOf(async () => {
      const bytes = await redline(150, ++edition);
      return millisecondsOf(() => work(bytes));
    }, Number);
  const baseline = await costOf((bytes) => openAndSave(bytes, "word/document.xml"));
  let slower = 0;
  for (const decision of ["accept", "reject"] as const) {
    const cost = await costOf(async (bytes) => {
      const reply = await referenceEngine.resolve?.(bytes, { verb: "resolve", decision, select: { all: true } });
      if (reply?.status !== "ok") throw new Error("the redline was not resolved");
    });
    slower = Math.max(slower, cost);
  }
  const from = `${ms(slower)}, ${ms(baseline)}`;
  return [["resolving 3,000 revisions, against an open and save", times(slower / baseline), "at most 2×", from]];
}

async function hostile(): Promise<Line[]> {
  const lines: Line[] = [];
  for (const [name, make] of Object.entries(hostileFiles)) {
    const cost = await inScratch(async (folder) => {
      const file = join(folder, "hostile.docx");
      writeFileSync(file, await make());
      return medianOf(
        async () => laws("diff", file, file, "--json"),
        (each) => each.ms,
      );
    });
    if (!/times its size|nest over|has a DTD/.test(cost.stdout)) throw new Error(`${name} was not refused`);
    lines.push([`refusing ${name}`, `${seconds(cost.ms)}, ${megabytes(cost.peakMb)}`, "5 s, 512 MB", ""]);
  }
  return lines;
}

async function large({ large: corpus, seed }: Bench): Promise<Line[]> {
  const run = await check({ corpus, seed, lifecycles: 10, workers: 2 });
  return [
    [
      "peak memory on the large documents",
      megabytes(run.peakMb),
      "at most 4096 MB",
      `${held(run)} in ${seconds(run.ms)}`,
    ],
  ];
}

async function memory({ corpus, seed, lifecycles }: Bench): Promise<Line[]> {
  const short = await check({ corpus, seed, lifecycles, workers: 2 });
  const long = await check({ corpus, seed, lifecycles: 10 * lifecycles, workers: 2 });
  const from = `${megabytes(long.peakMb)}, ${megabytes(short.peakMb)}, ${held(long)}`;
  return [["peak memory of a run ten times as long", times(long.peakMb / short.peakMb), "at most 1.3×", from]];
}

async function worker({ seed, lifecycles }: Bench): Promise<Line[]> {
  const run = await checkOnce({ seed, lifecycles });
  return [["peak memory with one worker, on the default corpus", megabytes(run.peakMb), "at most 500 MB", held(run)]];
}

async function mutant({ seed }: Bench): Promise<Line[]> {
  const { slowest } = await catching(mutants, [seed, seed + 1, seed + 2], 150, true);
  return [["lifecycles to catch the slowest mutant", String(slowest.lifecycles), "at most 60", slowest.from]];
}

export const measures: Record<string, (bench: Bench) => Promise<Line[]>> = {
  hunting,
  edits: editsPerCall,
  mutant,
  starting,
  worker,
  memory,
  large,
  round,
  share,
  consumer,
  workers,
  length,
  resolve,
  hostile,
  audit,
};
