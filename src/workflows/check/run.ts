import { InputError } from "../../base/system/input-error.js";
import { withLock } from "../../base/system/lock.js";
import { CensusCache } from "../../generators/corpus/census-cache.js";
import { usesExtendedEdits } from "../../generators/programs/repertoire.js";
import type { CaseFiles } from "../../results/cases/format.js";
import { familyOf } from "../../results/findings/ids.js";
import { reasonFor } from "../../results/findings/known.js";
import { readLog, startLog } from "../../results/log/log.js";
import { addShrinkingTime } from "../../results/log/shrinking-time.js";
import { privateRefusals } from "../../results/privacy/log.js";
import { type Census, type Pool, withPool } from "../../runner/pool/pool.js";
import { provenanceOf, withProvenance } from "../../runner/pool/provenance.js";
import { scrubOn } from "../../runner/pool/scrub-findings.js";
import { shrinkOn } from "../../runner/pool/shrink-findings.js";
import type { WorkerProcesses } from "../../runner/pool/worker-processes.js";
import { wantedCases } from "./fault-cases.js";
import { GuidedScheduler } from "./guided.js";
import { headerOf } from "./header.js";
import type { RunOptions } from "./options.js";
import { isPrivate, keep, localExecutor, playAll, taskOf } from "./play-all.js";
import { queueExecutor } from "./queue/executor.js";
import { noProgress, reopenLog } from "./resume.js";
import { requireNoRun } from "./run-options.js";
import { type Scheduler, schedulerOf } from "./scheduler.js";

/** Plays lifecycles into the log in `out`, and shrinks their findings. Says false if it was stopped before there was a log. */
export function run(options: RunOptions): Promise<boolean> {
  return withLock(options.out, () => {
    // Another run may have come and gone since the options were read.
    if (!options.resumes) requireNoRun(options.out);
    return playAndShrink(options);
  });
}

async function playAndShrink(options: RunOptions): Promise<boolean> {
  const started = performance.now();
  const workers = Math.min(options.workers, options.lifecycles ?? options.workers);
  let hasLog = false;
  await withPool({ ...options, workers }, async (pool, processSets) => {
    const { files } = options.corpus;
    const extended = usesExtendedEdits(options.repertoire);
    const [identity, theirs, consumer, { sources, refused }] = await Promise.all([
      processSets[0].identify(),
      processSets[0].identifyCounterparty(),
      processSets[0].identifyConsumer(),
      // A private run leaves no trace of its documents outside its own folder.
      pool.census(files, extended, isPrivate(options) ? undefined : new CensusCache([extended, options.boundaries])),
    ]);
    const census = { sources, refused: isPrivate(options) ? privateRefusals(refused, files) : refused };
    requireDocuments(census);
    const header = headerOf(options, identity, theirs, consumer, census);
    await options.onEvent?.({ type: "planned", header });
    const earlier = options.resumes
      ? await reopenLog(options.out, header, options.shrinkTimeMs !== undefined)
      : noProgress;
    if (!options.resumes) startLog(options.out, header);
    hasLog = true;
    await options.onEvent?.({ type: "started", logged: earlier.logged.size });
    const schedule: Scheduler = options.isGuided
      ? new GuidedScheduler(options, header, sources, pool)
      : schedulerOf(options, sources, pool);
    if (options.resumes && schedule.report)
      for await (const row of (await readLog(options.out)).rows) schedule.report(row.index, row);
    const executor = options.queue ? queueExecutor(options, options.queue, header) : localExecutor(pool, processSets);
    const found = await playAll(options, header, earlier, { executor, schedule, identity, started });
    const played = performance.now();
    const ofFindings = found.map((files): Waiting => {
      const { violation } = files.description;
      return { id: violation.finding, isKnown: reasonFor(options, violation) !== undefined, find: async () => files };
    });
    const ofFaults = (await wantedCases(options)).map(
      ({ id, lifecycle: index, round }): Waiting => ({
        id,
        isKnown: false,
        find: async (processes) => {
          const task = taskOf(options, index, await schedule.plan(index), { wanted: { fault: id, round: round - 1 } });
          const [files] = (await pool.work("play", task, processes)).cases;
          return files && keep(options, withProvenance(files, provenanceOf(options, identity)), id);
        },
      }),
    );
    if (await shrinkAll(options, [...ofFindings, ...ofFaults], pool, processSets))
      addShrinkingTime(options.out, (performance.now() - played) / 1000);
  });
  return hasLog;
}

function requireDocuments({ sources, refused }: Census): void {
  if (sources.length > 0) return;
  const reasons = refused.slice(0, 5).map(({ file, reason }) => `${file}: ${reason}`);
  throw new InputError(
    `No document of the corpus can be read (${reasons.join("; ")}). Name other documents with --corpus.`,
  );
}

/** A case under its folder's name. An engine that does not repeat itself may not give it. */
interface Waiting {
  readonly id: string;
  readonly isKnown: boolean;
  readonly find: (processes: WorkerProcesses) => Promise<CaseFiles | undefined>;
}

/** Says whether there was anything to do. */
async function shrinkAll(
  options: RunOptions,
  found: Waiting[],
  pool: Pool,
  processSets: readonly WorkerProcesses[],
): Promise<boolean> {
  const { shrinkTimeMs, scrubTimeMs, signal, onEvent } = options;
  const timeFor = ({ isKnown }: Waiting): number | undefined => (isKnown ? undefined : shrinkTimeMs);
  const waiting = found.filter(
    (each) => isPrivate(options) || timeFor(each) !== undefined || each.id !== familyOf(each.id),
  );
  const total = waiting.length;
  let done = 0;
  const show = ({ description }: CaseFiles): void =>
    void onEvent?.({ type: "shrinking", done, total, best: description });
  const work = async (processes: WorkerProcesses): Promise<void> => {
    for (let next = waiting.shift(); next && !signal?.aborted; next = waiting.shift()) {
      const [files, time] = [await next.find(processes), timeFor(next)];
      if (!files) continue;
      const shrunk =
        time === undefined ? files : await shrinkOn(pool, processes, { ...options, shrinkTimeMs: time }, files, show);
      const scrubbed =
        scrubTimeMs === undefined || signal?.aborted
          ? undefined
          : await scrubOn(pool, processes, { ...options, shrinkTimeMs: scrubTimeMs, private: true }, shrunk);
      keep(options, scrubbed ?? shrunk, next.id);
      done++;
      if (time !== undefined || scrubbed) show(shrunk);
    }
  };
  await Promise.all(processSets.map(work));
  return total > 0;
}
