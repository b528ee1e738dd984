import { Command } from "commander";
import type { Size } from "../cases/format.js";
import { sizeInWords } from "../cases/readme.js";
import { Progress } from "../reports/progress.js";
import { runReport } from "../reports/terminal.js";
import { counted } from "../reports/text.js";
import { writeReports } from "../reports/write.js";
import type { Row } from "../runner/log-format.js";
import { type RunOptions, run } from "../runner/run.js";
import { runOptionsOf } from "../settings/run-options.js";
import type { Settings } from "../settings/schema.js";
import { InputError } from "../system/input-error.js";
import { settingsFrom } from "./config.js";
import { beDiscreet, withPrivateOptions } from "./discretion.js";
import { interruptible } from "./interruption.js";
import {
  boundariesOption,
  consumerOption,
  corpusOption,
  counterpartyCommandOption,
  counterpartyOption,
  jsonOption,
  repeatable,
  withEngineOptions,
  workersOption,
} from "./options.js";
import { exitCodeOf, finish, remark } from "./output.js";

export const checkCommand = withPrivateOptions(withEngineOptions(new Command("check")))
  .description("generate lifecycles and check the laws")
  .option("--lifecycles <n>", "how many lifecycles to play (default: 100)")
  .option("--time <duration>", "start no lifecycle after this long, such as 10m")
  .option("--seed <n>", "the seed of the run (default: random)")
  .addOption(corpusOption())
  .addOption(workersOption())
  .addOption(consumerOption())
  .option("--consumer-sample <rate>", "the share of rounds that LibreOffice loads (default: 1)")
  .addOption(counterpartyOption("model"))
  .addOption(counterpartyCommandOption())
  .option("--counterparty-sample <rate>", "the share of its rounds that a foreign counterparty plays (default: 1)")
  .addOption(boundariesOption())
  .addOption(repeatable("--law <id>", "check only this law"))
  .addOption(repeatable("--edit <kind>", "make only this kind of edit"))
  .addOption(repeatable("--place <kind>", "aim only at this kind of place"))
  .option("--strict", "count disputed defects of markup as violations")
  .option("--fail-fast", "stop at the first violation")
  .option("--no-shrink", "save each case as it was found")
  .option("--shrink-time <duration>", "how long to shrink each finding (default: 30s)")
  .option("--out <dir>", "where the run is written (default: a new folder under reports/runs)")
  .addOption(jsonOption())
  // Commander sets `shrink` even without the flag, which would override the config.
  .action(({ shrink, ...flags }: Record<string, unknown>) =>
    check(settingsFrom(shrink ? flags : { ...flags, shrink })),
  );

async function check(settings: Settings): Promise<void> {
  const options = runOptionsOf(settings);
  if (settings.private) beDiscreet();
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

  let shrinking: Progress | undefined;
  const onShrink: RunOptions["onShrink"] = (shrunk, total, best) => {
    shrinking ??= new Progress(settings.private ? "findings scrubbed" : "findings shrunk");
    shrinking.update(shrunk, total, `${best.violation.finding} has ${sizeInWords(best.size as Size)}`);
  };

  await interruptible(async (signal) => {
    const hasLog = await run({ ...options, signal, onRow, onShrink }).finally(() => progress.end());
    if (!hasLog) throw new InputError("Stopped before the first lifecycle. Nothing was written.");
    const summary = await writeReports(out);
    finish(settings.json, summary, runReport(summary, out, settings), exitCodeOf[summary.verdict]);
    if (settings.json) for (const note of summary.notes) remark(note);
  });
}
