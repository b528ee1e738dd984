import { existsSync, readFileSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { ownVersion } from "../../base/system/locations.js";
import { withLock } from "../../base/system/lock.js";
import { append, logPath, quarantinePath } from "../../results/log/log.js";
import { type Header, headerSchema, keyOf, type Limits, ledgerPath, readRun, type Slot, trialFolder } from "./log.js";
import type { Arm } from "./runners/arms.js";
import { commandWithoutSecrets, withheld } from "./runners/secrets.js";
import { attempt } from "./runners/trial.js";
import { digestOf, readTask, type Task, taskIdsIn } from "./tasks/task.js";
import { definitions, drawTask } from "./tasks/tasks.js";

/** What is left out is the resumed run's, or else the default. */
export interface BenchOptions {
  readonly out: string;
  readonly resumes: boolean;
  readonly arms: readonly Arm[] | undefined;
  readonly seed: number | undefined;
  readonly ids: readonly string[] | undefined;
  readonly taskFolder: string | undefined;
  readonly trials: number | undefined;
  readonly limits: Partial<Limits>;
  /** In US dollars, for the whole run. */
  readonly cap: number | undefined;
  readonly workers: number;
  readonly signal: AbortSignal;
  readonly onTrial: (done: number, all: number, slot: Slot, outcome: string) => void;
}

const defaultLimits: Limits = { turns: 50, seconds: 600, spend: 2 };

export async function loadTasks(
  seed: number,
  ids: readonly string[] | undefined,
  folder: string | undefined,
): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const id of new Set(ids ?? (folder ? taskIdsIn(folder) : definitions.map((each) => each.id))))
    tasks.push(folder ? readTask(folder, id) : await drawTask(id, seed));
  return tasks;
}

/** A kill can leave half a line, which the next one must not run into. */
function dropUnfinishedLine(path: string): void {
  if (existsSync(path)) truncateSync(path, readFileSync(path).lastIndexOf("\n") + 1);
}

async function begin(options: BenchOptions): Promise<{ header: Header; arms: readonly Arm[]; tasks: Task[] }> {
  const { out, resumes } = options;
  if (!resumes && existsSync(logPath(out)))
    throw new InputError(`${out} already holds a run. Go on with --resume, or name another folder with --out.`);
  const earlier = resumes ? (await readRun(out)).header : undefined;
  const arms = options.arms ?? earlier?.arms;
  if (!arms) throw new InputError("There is no agent. Give --agent-command or --arms.");
  if (arms.some(({ command }) => command.some((word) => word.includes(withheld))))
    throw new InputError(`The command of ${out} held a key, which was not kept. Give --agent-command or --arms again.`);
  const seed = options.seed ?? earlier?.seed ?? 1;
  const taskFolder = options.taskFolder === undefined ? earlier?.taskFolder : resolve(options.taskFolder);
  const tasks = await loadTasks(seed, options.ids ?? earlier?.tasks.map(({ id }) => id), taskFolder);
  const given = {
    formatVersion: 1,
    kind: "bench",
    toolVersion: ownVersion(),
    seed,
    taskFolder,
    tasks: tasks.map((each) => ({ id: each.id, sha256: digestOf(each) })),
    arms: arms.map((arm) => ({ ...arm, command: commandWithoutSecrets(arm.command) })),
    trials: options.trials ?? earlier?.trials ?? 3,
    limits: { ...defaultLimits, ...earlier?.limits, ...JSON.parse(JSON.stringify(options.limits)) },
  };
  const header = headerSchema.parse(JSON.parse(JSON.stringify(given)));
  const unlike =
    earlier && (Object.keys(given) as (keyof Header)[]).find((key) => !isDeepStrictEqual(header[key], earlier[key]));
  if (unlike)
    throw new InputError(
      `${out} was begun with other ${unlike}, and unlike trials are not pooled. Give the same, or start a new run.`,
    );
  if (!earlier) writeAtomically(logPath(out), `${JSON.stringify(header)}\n`);
  for (const path of [logPath(out), quarantinePath(out), ledgerPath(out)]) dropUnfinishedLine(path);
  return { header, arms, tasks };
}

/** Makes each trial that the run lacks. Returns why it stopped early, if it did. */
export function runTrials(options: BenchOptions): Promise<string | undefined> {
  return withLock(options.out, () => runMissing(options));
}

async function runMissing(options: BenchOptions): Promise<string | undefined> {
  const { out, cap, signal } = options;
  const { header, arms, tasks } = await begin(options);
  const { limits } = header;
  const run = await readRun(out);
  const done = new Set(run.trials.map(keyOf));
  // The arms take turns, so that a provider's slow hour or a spent budget falls on all alike.
  const all = Array.from({ length: header.trials }, (_, at) =>
    tasks.flatMap((task) => arms.map((arm) => ({ task, arm, slot: { task: task.id, arm: arm.name, trial: at + 1 } }))),
  ).flat();
  const waiting = all.filter(({ slot }) => !done.has(keyOf(slot))).values();
  let [spent, outagesInRow] = [run.spent, 0];
  let stop: string | undefined;
  const book = (slot: Slot, dollars: number): void => {
    append(ledgerPath(out), { ...slot, dollars });
    spent += dollars;
  };

  const work = async (): Promise<void> => {
    for (const { task, arm, slot } of waiting) {
      if (cap !== undefined && spent + limits.spend > cap + 1e-9)
        stop ??= `Another trial could pass the cap of $${cap}.`;
      if (stop || signal.aborted) return;
      book(slot, limits.spend);
      const forbidden = [out, ...(header.taskFolder ? [header.taskFolder] : [])];
      const result = await attempt(task, arm, { limits, keep: join(out, trialFolder(slot)), forbidden, signal }).catch(
        (error: unknown) => {
          stop = "It failed.";
          throw error;
        },
      );
      if (signal.aborted) return;
      // With a cap, a trial that does not tell its cost may have spent all that it could.
      book(slot, (result.cost ?? (cap === undefined ? 0 : limits.spend)) - limits.spend);
      outagesInRow = "outage" in result ? outagesInRow + 1 : 0;
      if ("outage" in result) append(quarantinePath(out), { ...slot, reason: result.outage });
      else append(logPath(out), { ...slot, ...result });
      if (outagesInRow >= 5) stop ??= "The provider failed five times in a row.";
      options.onTrial(
        done.add(keyOf(slot)).size,
        all.length,
        slot,
        "outage" in result ? "quarantined" : result.outcome,
      );
    }
  };
  const ended = await Promise.allSettled(Array.from({ length: options.workers }, work));
  for (const each of ended) if (each.status === "rejected") throw each.reason;
  return signal.aborted ? "It was stopped." : stop;
}
