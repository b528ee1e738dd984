import { join } from "node:path";
import { InputError } from "../../base/system/input-error.js";
import { ProtocolError } from "../../engines/adapters/protocol-error.js";
import type { Identity } from "../../engines/engine.js";
import { OwnedOffice } from "../../oracles/consumer/offices.js";
import { type CaseFiles, caseFolder } from "../../results/cases/format.js";
import { saveCase } from "../../results/cases/store.js";
import { isKnown } from "../../results/findings/known.js";
import { appendRow, quarantine } from "../../results/log/log.js";
import { type Header, isDue, keyOf } from "../../results/log/log-format.js";
import { privateName, privateRow, withheld } from "../../results/privacy/log.js";
import { type Lifecycle, type Played, toSeconds } from "../../runner/play/lifecycle.js";
import type { Pool } from "../../runner/pool/pool.js";
import { provenanceOf, withProvenance } from "../../runner/pool/provenance.js";
import type { PlayTask } from "../../runner/pool/worker.js";
import type { WorkerProcesses } from "../../runner/pool/worker-processes.js";
import type { RunOptions } from "./options.js";
import type { Progress } from "./resume.js";
import type { Plan, Scheduler } from "./scheduler.js";

/** Plays one lifecycle at a time. It throws an `InputError` for one that measured nothing. */
export type RunLifecycle = (task: PlayTask) => Promise<Played>;
/** Calls `work` once for each worker that it has or gains, and waits for them all. */
export type Executor = (work: (runLifecycle: RunLifecycle) => Promise<void>) => Promise<unknown>;

/** With LibreOffice, each worker gets two lifecycles, so that it has one to play while the other's result is loaded. */
export function localExecutor(pool: Pool, processSets: readonly WorkerProcesses[]): Executor {
  const lanes = [...processSets, ...processSets.filter(({ office }) => office instanceof OwnedOffice)];
  return (work) => Promise.all(lanes.map((processes) => work((task) => pool.work("play", task, processes))));
}

export function isPrivate({ scrubTimeMs }: RunOptions): boolean {
  return scrubTimeMs !== undefined;
}

interface RunContext {
  readonly executor: Executor;
  readonly schedule: Scheduler;
  readonly identity: Identity;
  readonly started: number;
}

/** A machine that fails this many lifecycles in a row would fail the rest too. */
const mostInQuarantineInARow = 5;

export async function playAll(
  options: RunOptions,
  header: Header,
  earlier: Progress,
  run: RunContext,
): Promise<CaseFiles[]> {
  const { out, signal, lifecycles = Infinity, timeLimitMs = Infinity } = options;
  const { executor, schedule, identity, started } = run;
  /** The earliest lifecycle of each finding is its case, whichever worker got there first. */
  const found = new Map<string, CaseFiles>();
  const earliest = new Map([...earlier.kept, ...(options.caseless ?? []).map((id): [string, number] => [id, -1])]);
  const provenance = provenanceOf(options, identity);
  let [next, begun, inQuarantine, stops] = [0, 0, 0, false];
  const take = (): number | undefined => {
    while (next < lifecycles && (!isDue(header, next) || (earlier.logged.has(next) && !earlier.owed.has(next)))) next++;
    const hasTime = begun++ === 0 || performance.now() - started < timeLimitMs;
    return next < lifecycles && hasTime && !stops && !signal?.aborted ? next++ : undefined;
  };

  const play = async (index: number, plan: Plan, runLifecycle: RunLifecycle): Promise<void> => {
    const settled = [...earliest].flatMap(([finding, first]) => (first <= index ? [finding] : []));
    const played = await runLifecycle(taskOf(options, index, plan, { settled }));
    if (signal?.aborted) return;
    schedule.report?.(index, played.row);
    stops ||=
      options.failFast && !played.row.rounds.every(({ violated }) => violated.every((each) => isKnown(options, each)));
    for (const files of played.cases) {
      const { finding } = files.description.violation;

      if ((earliest.get(finding) ?? Infinity) < index) continue;
      found.set(finding, keep(options, withProvenance(files, provenance)));
      earliest.set(finding, index);
    }
    if (earlier.logged.has(index)) return;
    played.row.seconds.wall = earlier.seconds + toSeconds(performance.now() - started);
    const row = { key: keyOf(header, index), ...(isPrivate(options) ? privateRow(played.row) : played.row) };
    appendRow(out, row);
    await options.onEvent?.({ type: "played", row: played.row });
  };

  const work = async (runLifecycle: RunLifecycle): Promise<void> => {
    for (let index = take(); index !== undefined; index = take()) {
      const scheduled = await schedule.plan(index);
      try {
        await play(index, scheduled, runLifecycle);
        inQuarantine = 0;
      } catch (error) {
        if (!(error instanceof InputError) || signal?.aborted) throw error;
        const [document, reason] = isPrivate(options)
          ? [privateName(scheduled.source.sha256), withheld]
          : [scheduled.source.file, error.message];
        quarantine(out, { formatVersion: 1, key: keyOf(header, index), index, document, reason });
        // An adapter that breaks the protocol has to be mended. One that failed to start may start again.
        if (error instanceof ProtocolError && !error.isAtStart) throw error;
        stops ||= ++inQuarantine >= mostInQuarantineInARow;
      } finally {
        schedule.report?.(index, undefined);
      }
    }
  };
  await executor(work);
  return [...found.values()];
}

export function taskOf(
  { seed, rules }: RunOptions,
  index: number,
  { source, program, probes }: Plan,
  cases: Pick<Lifecycle, "settled" | "wanted">,
): PlayTask {
  const document = { file: source.file, sha256: source.sha256, paragraphs: source.paragraphs };
  return { lifecycle: { seed, index, document, program, ...(probes && { probes }), ...cases }, file: source, rules };
}

/** Every case of a run is written here. A private run holds the others in memory. */
export function keep(options: RunOptions, files: CaseFiles, id = files.description.violation.finding): CaseFiles {
  const { scrubbed } = files.description;
  if (scrubbed || !isPrivate(options)) saveCase(join(options.out, caseFolder(id)), files);
  return files;
}
