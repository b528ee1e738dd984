import { Command } from "commander";
import { Progress } from "../reports/progress.js";
import { runReport } from "../reports/terminal.js";
import { counted } from "../reports/text.js";
import { writeReports } from "../reports/write.js";
import type { Row } from "../runner/log-format.js";
import { run } from "../runner/run.js";
import { runOptionsOf } from "../settings/run-options.js";
import type { Settings } from "../settings/schema.js";
import { InputError } from "../system/input-error.js";
import { settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import {
  boundariesOption,
  consumerOption,
  corpusOption,
  jsonOption,
  repeatable,
  withEngineOptions,
  workersOption,
} from "./options.js";
import { exitCodeOf, finish, remark } from "./output.js";

export const checkCommand = withEngineOptions(new Command("check"))
  .description("generate lifecycles and check the laws")
  .option("--lifecycles <n>", "how many lifecycles to play (default: 100)")
  .option("--time <duration>", "start no lifecycle after this long, such as 10m")
  .option("--seed <n>", "the seed of the run (default: random)")
  .addOption(corpusOption())
  .addOption(workersOption())
  .addOption(consumerOption())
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
    const summary = await writeReports(out);
    finish(settings.json, summary, runReport(summary, out), exitCodeOf[summary.verdict]);
    if (settings.json) for (const note of summary.notes) remark(note);
  });
}
