import { appendFileSync, existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { causeOf, writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { caseFolder } from "../../results/cases/format.js";
import { holdsCase, readDescription } from "../../results/cases/store.js";
import { reasonFor } from "../../results/findings/known.js";
import { runTraits, traitsOf, unlike } from "../../results/log/comparability.js";
import { logPath, quarantinePath, readLog, readQuarantine } from "../../results/log/log.js";
import type { Header } from "../../results/log/log-format.js";

/** What an earlier attempt at a run left. */
export interface Progress {
  readonly logged: ReadonlySet<number>;
  /** Findings that have their finished case, with its lifecycle. */
  readonly kept: ReadonlyMap<string, number>;
  /** Logged lifecycles that are played again for a case that is missing or was never shrunk. */
  readonly owed: ReadonlySet<number>;
  readonly seconds: number;
}

export const noProgress: Progress = { logged: new Set(), kept: new Map(), owed: new Set(), seconds: 0 };

/** Checks that `header` goes on with the same run, and makes the log ready for more rows. */
export async function reopenLog(run: string, header: Header, shrinks: boolean): Promise<Progress> {
  const log = await readLog(run);
  const reasons = unlike(traitsOf(log.header, runTraits), traitsOf(header, runTraits));
  if (String(log.header.shard) !== String(header.shard)) reasons.push("the shard differs");
  if (reasons.length > 0)
    throw new InputError(
      `${run} cannot be resumed as another run: ${reasons.join("; ")}. Give the flags that it was started with.`,
    );

  const logged = new Set<number>();
  const earliest = new Map<string, number>();
  let seconds = 0;
  const draft = join(run, ".log.jsonl.resuming");
  try {
    writeFileSync(draft, `${JSON.stringify(header)}\n`);
    for await (const row of log.rows) {
      appendFileSync(draft, `${JSON.stringify(row)}\n`);
      logged.add(row.index);
      seconds = Math.max(seconds, row.seconds.wall);
      for (const { finding } of row.rounds.flatMap(({ violated }) => violated))
        earliest.set(finding, Math.min(row.index, earliest.get(finding) ?? Infinity));
    }
    if (log.strays.duplicate.length + log.strays.foreign.length > 0)
      throw new InputError(`${logPath(run)} has rows twice, or rows of another run. See: laws report ${run}`);
    if ([...logged].some((index) => index >= (header.lifecycles ?? Infinity)))
      throw new InputError(
        `${run} already goes past ${header.lifecycles} lifecycles. Leave --lifecycles out, or raise it.`,
      );
    renameSync(draft, logPath(run));
    if (existsSync(quarantinePath(run)))
      writeAtomically(
        quarantinePath(run),
        (await readQuarantine(run)).map((each) => `${JSON.stringify(each)}\n`).join(""),
      );
  } catch (error) {
    rmSync(draft, { force: true });
    throw error instanceof InputError
      ? error
      : new InputError(`Cannot write in ${run}: ${causeOf(error)}. Mend that, and resume again.`);
  }

  const kept = new Map<string, number>();
  const owed = new Set<number>();
  for (const [finding, index] of earliest) {
    const folder = join(run, caseFolder(finding));
    const saved = /^[\w-]+$/.test(finding) && holdsCase(folder) ? readDescription(folder) : undefined;
    const isFinished = saved && (saved.shrunk || saved.scrubbed || !shrinks || reasonFor(header, saved.violation));
    if (isFinished) kept.set(finding, saved.lifecycle);
    else owed.add(index);
  }
  return { logged, kept, owed, seconds };
}
