import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { Progress } from "../reports/progress.js";
import type { Size } from "../results/cases/format.js";
import { sizeInWords } from "../results/cases/readme.js";
import type { Row } from "../results/log/log-format.js";
import type { RunOptions } from "../workflows/check/options.js";
import { run } from "../workflows/check/run.js";

/** Plays a run, and tells of its progress on standard error. */
export async function runWithProgress(options: RunOptions): Promise<void> {
  const { lifecycles, shard: [number, shards] = [1, 1] } = options;
  const due = lifecycles && Math.ceil((lifecycles - number + 1) / shards);
  const progress = new Progress("lifecycles", options.timeLimitMs);
  const findings = new Set<string>();
  let [done, earlier] = [0, 0];
  const onStart = (logged: number): void => {
    earlier = logged;
    options.onStart?.(logged);
  };
  const onRow = ({ rounds }: Row): void => {
    for (const { finding } of rounds.flatMap(({ violated }) => violated)) findings.add(finding);
    progress.update(++done, due && due - earlier, counted(findings.size, "finding"));
  };

  let shrinking: Progress | undefined;
  const onShrink: RunOptions["onShrink"] = (shrunk, total, best) => {
    shrinking ??= new Progress(options.scrubTimeMs === undefined ? "findings shrunk" : "findings scrubbed");
    shrinking.update(shrunk, total, `${best.violation.finding} has ${sizeInWords(best.size as Size)}`);
  };

  const hasLog = await run({ ...options, onStart, onRow, onShrink }).finally(() => progress.end());
  if (!hasLog) throw new InputError("Stopped before the first lifecycle. Nothing was written.");
}
