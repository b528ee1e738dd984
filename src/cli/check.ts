import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { findCorpus } from "../corpus/find.js";
import { places } from "../generators/places.js";
import { lawIds } from "../laws/laws.js";
import { loadBoundaries } from "../oracles/boundaries/load.js";
import { editKinds } from "../protocol/edits.js";
import { Progress } from "../reports/progress.js";
import { summarize } from "../reports/summary.js";
import { runReport } from "../reports/terminal.js";
import { counted } from "../reports/text.js";
import { logPath, readLog } from "../runner/log.js";
import type { Row } from "../runner/log-format.js";
import { chooseConsumer } from "../runner/offices.js";
import { type RunOptions, run } from "../runner/run.js";
import { writeAtomically } from "../system/files.js";
import { InputError } from "../system/input-error.js";
import { type Settings, settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import { boundariesOption, corpusOption, engineOption, jsonOption, repeatable, workersOption } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

const exitCodeOf = { held: exitCodes.yes, violated: exitCodes.no, inconclusive: exitCodes.noVerdict };
const callTimeoutMs = 120_000;

export const checkCommand = new Command("check")
  .description("generate lifecycles and check the laws")
  .option("--lifecycles <n>", "how many lifecycles to play (default: 100)")
  .option("--time <duration>", "start no lifecycle after this long, such as 10m")
  .option("--seed <n>", "the seed of the run (default: random)")
  .addOption(engineOption())
  .addOption(corpusOption())
  .addOption(workersOption())
  .option("--consumer <mode>", "auto, libreoffice or none (default: auto)")
  .option("--consumer-sample <rate>", "the share of rounds that LibreOffice loads (default: 1)")
  .option("--counterparty <name>", "who saves the file between rounds (default: model)")
  .addOption(boundariesOption())
  .addOption(repeatable("--law <id>", "check only this law"))
  .addOption(repeatable("--edit <kind>", "make only this kind of edit"))
  .addOption(repeatable("--place <kind>", "aim only at this kind of place"))
  .option("--strict", "count disputed defects of markup as violations")
  .option("--fail-fast", "stop at the first violation")
  .option("--no-shrink", "save each case as it was found (the only way so far)")
  .option("--out <dir>", "where the run is written (default: a new folder under reports/runs)")
  .addOption(jsonOption())
  .action((flags: Record<string, unknown>) => check(settingsFrom(flags)));

async function check(settings: Settings): Promise<void> {
  const options = runOptionsOf(settings);
  const { seed, corpus, consumer, out } = options;
  remark(
    `Seed ${seed}. ${counted(corpus.files.length, "document")}, ${typeof consumer === "string" ? "no consumer" : `LibreOffice ${consumer.version}`}.`,
  );

  const progress = new Progress("lifecycles", options.timeLimitMs);
  const findings = new Set<string>();
  let done = 0;
  const onRow = ({ rounds }: Row): void => {
    for (const { finding } of rounds.flatMap(({ violated }) => violated)) findings.add(finding);
    progress.update(++done, options.lifecycles, counted(findings.size, "finding"));
  };

  await interruptible(async (signal) => {
    const hasLog = await run({ ...options, signal, onRow }).finally(() => progress.end());
    if (!hasLog) throw new InputError("Stopped before the first lifecycle. Nothing was written.");
    const { header, rows } = await readLog(out);
    const summary = await summarize(header, rows);
    writeAtomically(join(out, "summary.json"), `${JSON.stringify(summary, null, 2)}\n`);
    finish(settings.json, summary, runReport(summary, out), exitCodeOf[summary.verdict]);
    if (settings.json) for (const note of summary.notes) remark(note);
  });
}

function runOptionsOf(settings: Settings): RunOptions {
  const seed = settings.seed ?? randomInt(2 ** 31);
  const only = <Name extends string>(all: readonly Name[], wanted: readonly Name[] = []): Name[] =>
    all.filter((name) => wanted.length === 0 || wanted.includes(name));
  const laws = only(lawIds, settings.law);
  if (settings.out && existsSync(logPath(settings.out))) {
    throw new InputError(`${settings.out} already holds a run. Remove it, or name another folder with --out.`);
  }
  return {
    seed,
    lifecycles: settings.lifecycles ?? (settings.time ? undefined : 100),
    timeLimitMs: settings.time,
    corpus: findCorpus(settings.corpus ?? []),
    repertoire: { edits: only(editKinds, settings.edit), places: only(places, settings.place) },
    rules: {
      laws,
      strict: settings.strict ?? false,
      consumerSample: settings.consumerSample ?? 1,
      timeoutMs: callTimeoutMs,
    },
    workers: settings.workers ?? availableParallelism(),
    boundaries: loadBoundaries(settings.boundaries),
    engineModule: undefined,
    consumer: chooseConsumer(laws.includes("consumer") ? (settings.consumer ?? "auto") : "none"),
    known: Object.fromEntries((settings.known ?? []).map(({ id, reason }) => [id, reason])),
    failFast: settings.failFast ?? false,
    out: settings.out ?? join("reports", "runs", `${new Date().toISOString().replace(/[-:.]|Z$/g, "")}-${seed}`),
  };
}
