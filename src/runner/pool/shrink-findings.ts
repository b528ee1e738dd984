import { ProtocolError } from "../../engines/adapters/protocol-error.js";
import type { CaseFiles } from "../../results/cases/format.js";
import type { Pool, PoolOptions } from "./pool.js";
import { WorkerProcesses } from "./worker-processes.js";

export interface Shrinking extends PoolOptions {
  /** For each finding. */
  readonly shrinkTimeMs: number;
}

/**
 * Has a worker shrink a case, and gives the best so far if the signal stops it. `onBetter` is for showing progress.
 */
export async function shrinkOn(
  pool: Pool,
  processes: WorkerProcesses,
  options: Shrinking,
  found: CaseFiles,
  onBetter: (best: CaseFiles) => void = () => {},
): Promise<CaseFiles> {
  const { limits, shrinkTimeMs: timeLimitMs, signal } = options;
  const { violation } = found.description;
  const shortWait = Math.max(1000, timeLimitMs / 15);
  const isHang = violation.signature.includes("the adapter hung") && shortWait < limits.timeoutMs;
  const timeoutMs = isHang ? shortWait : limits.timeoutMs;
  // Waiting in full for each hang would leave time for one try. So only the result is held to the real limit.
  const hasty = isHang ? new WorkerProcesses({ ...options, limits: { ...limits, timeoutMs } }) : undefined;
  let best = found;
  const hear = (better: CaseFiles): void => {
    if (!hasty) best = better;
    onBetter(better);
  };
  try {
    const shrunk = await pool.work("shrink", { found, timeLimitMs, timeoutMs }, hasty ?? processes, hear);
    if (!hasty) return shrunk;
    const { description, source } = shrunk;
    const task = { description: { ...description, flaky: undefined }, source, timeoutMs: limits.timeoutMs };
    const replay = await pool.work("replay", task, processes);
    if (replay.outcome !== "reproduced") return found;
    return { ...shrunk, description: { ...description, violation: replay.files.description.violation } };
  } catch (error) {
    // A candidate on which the adapter breaks the protocol takes nothing from the cases before it.
    if (signal?.aborted || error instanceof ProtocolError) return best;
    throw error;
  } finally {
    await hasty?.close();
  }
}
