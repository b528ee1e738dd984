import { Command } from "commander";
import { runReport } from "../reports/terminal.js";
import { writeReports } from "../reports/write.js";
import { merge } from "../results/merge.js";
import { newRunFolder } from "../workflows/check/run-options.js";
import { settingsFrom } from "./config.js";
import { jsonOption, verboseOption } from "./options.js";
import { exitCodeOf, finish } from "./output.js";

export const reportCommand = new Command("report")
  .description("check a run's log and write its reports again, or merge shards into one run")
  .argument("<run...>", "a run's folder, or those of its shards")
  .option("--out <dir>", "where merged shards are written (default: a new folder under reports/runs)")
  .addOption(verboseOption())
  .addOption(jsonOption())
  .action(async (runs: [string, ...string[]], flags: { out?: string }) => {
    const { json, verbose } = settingsFrom(flags);
    const merges = runs.length > 1 || flags.out !== undefined;
    const run = merges ? (flags.out ?? newRunFolder("merged")) : runs[0];
    if (merges) await merge(runs, run);
    const summary = await writeReports(run);
    finish(json, summary, runReport(summary, run, { verbose }), exitCodeOf[summary.verdict]);
  });
