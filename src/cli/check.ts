import { Command } from "commander";
import { counted } from "../base/text.js";
import { runReport } from "../reports/terminal.js";
import { writeReports } from "../reports/write.js";
import { recordSettings, resumed } from "../workflows/check/recorded.js";
import { runOptionsOf } from "../workflows/check/run-options.js";
import type { Settings } from "../workflows/check/schema.js";
import { settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import { jsonOption, verboseOption, withEngineOptions, withRunOptions } from "./options.js";
import { exitCodeOf, finish, remark } from "./output.js";
import { enablePrivateOutput, withPrivateOptions } from "./private-output.js";
import { runWithProgress } from "./run-progress.js";

export const checkCommand = withRunOptions(withPrivateOptions(withEngineOptions(new Command("check"))))
  .description("generate lifecycles and check the laws")
  .option("--time <duration>", "start no lifecycle after this long, such as 10m")
  .option("--guided", "hunt: draw what the engine declares, and prefer what is untried or lately found a new fault")
  .option("--fail-fast", "start no lifecycle after a violation that is not known")
  .option("--shard <i/n>", "play only every nth lifecycle, starting with the ith, for laws report to merge")
  .option("--queue <redis://…>", "have the workers of this queue play the lifecycles")
  .option("--resume <run>", "go on with a run that was stopped")
  .addOption(verboseOption())
  .addOption(jsonOption())
  // Commander sets `shrink` even without the flag, which would override the config.
  .action(({ shrink, ...flags }: Record<string, unknown>) =>
    check(settingsFrom(shrink ? flags : { ...flags, shrink })),
  );

async function check(given: Settings): Promise<void> {
  const settings = await resumed(given);
  const options = runOptionsOf(settings);
  if (settings.private) enablePrivateOutput();
  const { seed, corpus, consumer, out } = options;
  remark(
    `Seed ${seed}. ${counted(corpus.files.length, "document")}, ${typeof consumer === "string" ? "no consumer" : "command" in consumer ? `${consumer.label} as the consumer` : `LibreOffice ${consumer.version}`}.`,
  );

  await interruptible(async (signal) => {
    await runWithProgress({
      ...options,
      signal,
      onEvent: ({ type }) => type === "started" && recordSettings(out, settings),
    });
    const summary = await writeReports(out);
    finish(settings.json, summary, runReport(summary, out, settings), exitCodeOf[summary.verdict]);
    if (settings.json) for (const note of summary.notes) remark(note);
  });
}
