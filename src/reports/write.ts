import { join } from "node:path";
import { readLog } from "../runner/log.js";
import { writeAtomically } from "../system/files.js";
import { type Summary, summarize } from "./summary.js";

/** Derives a run's reports from its log, and writes them beside it. */
export async function writeReports(run: string): Promise<Summary> {
  const { header, rows } = await readLog(run);
  const summary = await summarize(header, rows);
  writeAtomically(join(run, "summary.json"), `${JSON.stringify(summary, null, 2)}\n`);
  return summary;
}
