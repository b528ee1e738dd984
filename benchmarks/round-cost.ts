// What a whole round costs, as ratios to two baselines that are measured in the same run on the same documents.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findCorpus } from "../dist/corpus/find.js";
import { places } from "../dist/generators/places.js";
import { lawIds } from "../dist/laws/laws.js";
import { loadBoundaries } from "../dist/oracles/boundaries/load.js";
import type { Installation } from "../dist/oracles/libreoffice/installation.js";
import { Reader } from "../dist/oracles/reader.js";
import { editKinds } from "../dist/protocol/edits.js";
import { table } from "../dist/reports/text.js";
import type { Row } from "../dist/runner/log-format.js";
import { chooseConsumer } from "../dist/runner/offices.js";
import { run } from "../dist/runner/run.js";
import { InputError } from "../dist/system/input-error.js";
import { convertOnce, millisecondsOf, openAndSave } from "./baselines.js";

const { values } = parseArgs({
  options: {
    corpus: { type: "string", default: join(process.env.LAWS_DOCUMENTS ?? "../shared/documents", "wild") },
    lifecycles: { type: "string", default: "100" },
    seed: { type: "string", default: "1" },
  },
});
const conversions = 20;

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const bytesOf = ({ document }: Row): Buffer => readFileSync(join(values.corpus, document.file));

/** Plays with one worker. The first lifecycle is left out, because it waits for the census and for start-up. */
async function play(consumer: Installation | string): Promise<{ rows: Row[]; rounds: number; msPerRound: number }> {
  const out = mkdtempSync(join(tmpdir(), "laws-benchmark-"));
  const all: Row[] = [];
  await run({
    seed: Number(values.seed),
    lifecycles: Number(values.lifecycles) + 1,
    timeLimitMs: undefined,
    corpus: findCorpus([values.corpus]),
    repertoire: { edits: editKinds, places },
    rules: { laws: lawIds, strict: false, consumerSample: 1, timeoutMs: 120_000 },
    workers: 1,
    boundaries: loadBoundaries(),
    launch: undefined,
    limits: { timeoutMs: 120_000, memoryMb: 2048 },
    consumer,
    known: {},
    failFast: false,
    out,
    onRow: (row) => all.push(row),
  }).finally(() => rmSync(out, { recursive: true }));
  const rows = all.slice(1);
  const rounds = sum(rows.map((row) => row.rounds.length));
  return {
    rows,
    rounds,
    msPerRound: (1000 * ((all.at(-1)?.seconds.wall ?? 0) - (all[0]?.seconds.wall ?? 0))) / rounds,
  };
}

/** The median of three for each lifecycle's source, counted once for each of its rounds. */
async function openAndSaveMs(rows: Row[]): Promise<number> {
  const reader = new Reader([]);
  let total = 0;
  for (const row of rows) {
    const bytes = bytesOf(row);
    const mainPart = reader.read(bytes).view.parts[0]?.name ?? "";
    const times: number[] = [];
    for (let repeat = 0; repeat < 3; repeat++) times.push(await millisecondsOf(() => openAndSave(bytes, mainPart)));
    total += (times.sort((a, b) => a - b)[1] as number) * row.rounds.length;
  }
  return total;
}

async function convertMs(installation: Installation, rows: Row[]): Promise<number> {
  const sample = rows.slice(0, conversions);
  const times: number[] = [];
  for (const row of sample) times.push(await millisecondsOf(() => convertOnce(installation, bytesOf(row))));
  return sum(times) / sample.length;
}

async function measure(): Promise<string[]> {
  const installation = chooseConsumer("libreoffice") as Installation;
  const alone = await play("it was switched off");
  const baseline = (await openAndSaveMs(alone.rows)) / alone.rounds;
  const consumed = await play(installation);
  const conversion = await convertMs(installation, alone.rows);

  const perRound = (of: (row: Row) => number): number => sum(alone.rows.map(of)) / alone.rounds;
  const ms = (value: number): string => `${value.toFixed(1)} ms`;
  return [
    `${alone.rows.length} lifecycles, ${alone.rounds} rounds, seed ${values.seed}, one worker`,
    `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, LibreOffice ${installation.version}`,
    ...table([
      ["measure", "value", "target"],
      ["engine calls per round", perRound((row) => row.engineCalls).toFixed(1), ""],
      ["one open and save", ms(baseline), ""],
      ["a round without the consumer", ms(alone.msPerRound), ""],
      ["  of which in the engine", ms(1000 * perRound((row) => row.seconds.engine)), ""],
      ["  against the open and save", `${(alone.msPerRound / baseline).toFixed(1)}×`, "at most 12×"],
      ["one libreoffice-convert call", ms(conversion), ""],
      ["a round with the consumer", ms(consumed.msPerRound), ""],
      ["  against that call", `1/${(conversion / consumed.msPerRound).toFixed(1)}`, "at most 1/6"],
    ]),
  ];
}

try {
  console.log((await measure()).join("\n"));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
