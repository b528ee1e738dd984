import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Row } from "../../dist/results/log/log-format.js";
import { run } from "../../dist/workflows/check/run.js";
import { runOptionsOf } from "../../dist/workflows/check/run-options.js";
import type { Settings } from "../../dist/workflows/check/schema.js";
import { inScratch } from "./command.js";

export interface Totals {
  rounds: number;
  engineCalls: number;
  wallMs: number;
  judgeMs: number;
}

/**
 * A real run with one worker, which pauses after each lifecycle for `between`. A shared machine's speed can halve from
 * one minute to the next, so a baseline has to be taken as the run goes. The pauses are not counted, nor is the first
 * lifecycle, which waits for the census and for start-up.
 */
export function interleaved(
  corpus: string,
  settings: Settings & { lifecycles: number },
  between: (source: Buffer, row: Row) => Promise<void>,
): Promise<Totals> {
  const totals: Totals = { rounds: 0, engineCalls: 0, wallMs: 0, judgeMs: 0 };
  let resumedAt: number | undefined;
  const onRow = async (row: Row): Promise<void> => {
    if (row.fault || row.rounds.some(({ violated }) => violated.length > 0))
      throw new Error(`lifecycle ${row.index} did not hold`);
    if (resumedAt !== undefined) {
      totals.wallMs += performance.now() - resumedAt;
      totals.judgeMs += 1000 * row.seconds.judge;
      totals.rounds += row.rounds.length;
      totals.engineCalls += row.engineCalls;
      await between(readFileSync(join(corpus, row.document.file)), row);
    }
    resumedAt = performance.now();
  };
  return inScratch(async (out) => {
    const lifecycles = settings.lifecycles + 1;
    await run({
      ...runOptionsOf({ ...settings, corpus: [corpus], lifecycles, workers: 1, out }),
      onEvent: (event) => event.type === "played" && onRow(event.row),
    });
    return totals;
  });
}
