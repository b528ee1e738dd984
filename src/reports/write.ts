import { join } from "node:path";
import { writeAtomically } from "../base/system/files.js";
import { readLog } from "../results/log/log.js";
import type { Summary } from "../results/summary/format.js";
import { heatMapOf } from "../results/summary/heat-map.js";
import { summarizeRun } from "../results/summary/summary.js";
import { explain } from "./explain.js";
import { runPage } from "./html/run-page.js";
import { junitReport } from "./junit.js";
import { markdownReport } from "./markdown.js";

/** Derives a run's reports from its log and its cases, and writes them beside those. */
export async function writeReports(run: string): Promise<Summary> {
  const summary = await summarizeRun(run);
  writeAtomically(join(run, "summary.json"), `${JSON.stringify(summary, null, 2)}\n`);
  const explained = explain(summary, run);
  writeAtomically(join(run, "junit.xml"), junitReport(summary, explained));
  writeAtomically(join(run, "summary.md"), markdownReport(summary, explained));
  const { header, rows } = await readLog(run);
  writeAtomically(join(run, "report.html"), runPage(summary, explained, await heatMapOf(header, rows)));
  return summary;
}
