import { statSync } from "node:fs";
import { Command } from "commander";
import { ZodError } from "zod";
import { runReport } from "../reports/terminal.js";
import { writeReports } from "../reports/write.js";
import { logPath } from "../runner/log.js";
import { causeOf } from "../system/files.js";
import { InputError } from "../system/input-error.js";
import { settingsFrom } from "./config.js";
import { jsonOption } from "./options.js";
import { exitCodeOf, finish } from "./output.js";

export const reportCommand = new Command("report")
  .description("write a run's reports again, from its log and its cases")
  .argument("<run...>", "a run's folder")
  .addOption(jsonOption())
  .action(async ([run = "", ...more]: string[], flags: Record<string, unknown>) => {
    const { json } = settingsFrom(flags);
    if (more.length > 0) throw new InputError("Runs cannot be merged. Name one run's folder at a time.");
    const log = logPath(run);
    try {
      if (!statSync(log).isFile()) throw new Error("it is not a file");
    } catch (error) {
      throw new InputError(`Cannot read ${log}: ${causeOf(error)}. Name a folder that laws check wrote.`);
    }
    const summary = await writeReports(run).catch((error: unknown) => {
      throw error instanceof SyntaxError || error instanceof ZodError ? damaged(log, error) : error;
    });
    finish(json, summary, runReport(summary, run), exitCodeOf[summary.verdict]);
  });

function damaged(log: string, error: SyntaxError | ZodError): InputError {
  const issue = error instanceof ZodError ? error.issues[0] : undefined;
  const cause = issue
    ? `${issue.path.join(".") || "a line"}: ${issue.message}`
    : "a line is missing, cut short or not JSON";
  return new InputError(`${log} is damaged, or was written by a later version (${cause}). Run laws check again.`);
}
