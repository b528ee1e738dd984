import { trialsOf } from "../../dist/results/compare/measures.js";
import { readLog } from "../../dist/results/log/log.js";
import type { Header } from "../../dist/results/log/log-format.js";
import type { Summary } from "../../dist/results/summary/format.js";
import { summarizeRun } from "../../dist/results/summary/summary.js";

export interface Standing {
  readonly name: string;
  readonly header: Header;
  readonly summary: Summary;
  /** Rounds in which the engine made an edit, and those of them in which it broke no law. */
  readonly editing: { rounds: number; clean: number };
}

export async function standingOf(name: string, run: string): Promise<Standing> {
  const { header, rows } = await readLog(run);
  const editing = { rounds: 0, clean: 0 };
  for await (const { rounds } of rows) {
    for (const round of rounds) {
      if (!trialsOf(round, header.laws).some(([breakdown]) => breakdown === "edit")) continue;
      editing.rounds++;
      editing.clean += Number(round.violated.length === 0);
    }
  }
  return { name, header, summary: await summarizeRun(run), editing };
}
