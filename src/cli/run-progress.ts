import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { Progress } from "../reports/progress.js";
import type { Size } from "../results/cases/format.js";
import { sizeInWords } from "../results/cases/readme.js";
import type { RunEvent, RunOptions } from "../workflows/check/options.js";
import { run } from "../workflows/check/run.js";
import { remark } from "./output.js";

/** Plays a run, and tells of its progress on standard error. */
export async function runWithProgress(options: RunOptions): Promise<void> {
  const { lifecycles, shard: [number, shards] = [1, 1] } = options;
  const due = lifecycles && Math.ceil((lifecycles - number + 1) / shards);
  const progress = new Progress("lifecycles", options.timeLimitMs);
  const findings = new Set<string>();
  let [done, earlier] = [0, 0];
  let shrinking: Progress | undefined;
  const onEvent = (event: RunEvent): unknown => {
    if (event.type === "started") earlier = event.logged;
    else if (event.type === "remark") remark(event.line);
    else if (event.type === "played") {
      for (const { finding } of event.row.rounds.flatMap(({ violated }) => violated)) findings.add(finding);
      progress.update(++done, due && due - earlier, counted(findings.size, "finding"));
    } else if (event.type === "shrinking") {
      const { violation, size } = event.best;
      shrinking ??= new Progress(options.scrubTimeMs === undefined ? "findings shrunk" : "findings scrubbed");
      shrinking.update(event.done, event.total, `${violation.finding} has ${sizeInWords(size as Size)}`);
    }
    return options.onEvent?.(event);
  };
  const hasLog = await run({ ...options, onEvent }).finally(() => progress.end());
  if (!hasLog) throw new InputError("Stopped before the first lifecycle. Nothing was written.");
}
