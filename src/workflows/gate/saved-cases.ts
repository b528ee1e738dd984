import { InputError } from "../../base/system/input-error.js";
import { loadCase } from "../../results/cases/store.js";
import type { LoggedViolation } from "../../results/log/log-format.js";
import type { Replay } from "../../runner/play/replay.js";
import { type PoolOptions, withPool } from "../../runner/pool/pool.js";
import { digestOfBoundaries } from "../check/header.js";
import { type Baseline, casePath, casesOf } from "./baseline.js";

export interface Replayed {
  /** Its fault's narrow id, or its family's for a case from before those. */
  readonly id: string;
  readonly folder: string;
  /** `silenced` by a change of the boundaries, where `fixed` is the engine's doing. */
  readonly outcome: Replay["outcome"] | "silenced";
  /** Why it was not exercised. */
  readonly reason?: string;
  /** What it gives in place of its own fault. */
  readonly instead?: LoggedViolation;
}

async function replayAll(folder: string, ids: readonly string[], poolOptions: PoolOptions): Promise<Replayed[]> {
  if (ids.length === 0) return [];
  const replayed = await withPool({ ...poolOptions, workers: 1 }, async (pool, [processes]) => {
    const results: Replayed[] = [];
    for (const id of ids) {
      const { description, source } = loadCase(casePath(folder, id));
      const replay = await pool.work(
        "replay",
        { description, source, timeoutMs: poolOptions.limits.timeoutMs },
        processes,
      );
      const other = replay.outcome === "other-violation" && replay.files.description.violation;
      results.push({
        id: description.violation.fault ?? id,
        folder: id,
        outcome: replay.outcome,
        ...("reason" in replay && { reason: replay.reason }),
        ...(other && { instead: other }),
      });
    }
    return results;
  });
  if (!replayed) throw new InputError("Stopped before the saved cases were played.");
  return replayed;
}

/** Plays the baseline's cases. Where the boundaries have changed, those that pass are played under the old ones too. */
export async function replaySaved(folder: string, baseline: Baseline, poolOptions: PoolOptions): Promise<Replayed[]> {
  const ids = casesOf(baseline).map(({ id }) => id);
  const now = await replayAll(folder, ids, poolOptions);
  if (digestOfBoundaries(poolOptions.boundaries) === digestOfBoundaries(baseline.boundaries)) return now;
  const quiet = now.filter(({ outcome }) => outcome !== "reproduced").map((each) => each.folder);
  const then = await replayAll(folder, quiet, { ...poolOptions, boundaries: baseline.boundaries });
  const isSilenced = (id: string): boolean => then.some((each) => each.id === id && each.outcome === "reproduced");
  return now.map((each) => (isSilenced(each.id) ? { ...each, outcome: "silenced" } : each));
}
