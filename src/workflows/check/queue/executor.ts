import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../../base/system/input-error.js";
import type { Header } from "../../../results/log/log-format.js";
import type { RunOptions } from "../options.js";
import type { Executor, RunLifecycle } from "../play-all.js";
import { withConnection } from "./connection.js";
import { Dispatch } from "./dispatch.js";
import { requirementsOf } from "./requirements.js";
import { RunStore } from "./run-store.js";

/** Enough that no worker waits while a result and the next job are on their way. */
const jobsForEachWorker = 3;
const pauseMs = 50;
/** How long a run goes without a worker that will play it. A refusal shows that the workers are up, and are wrong. */
const patienceMs = { unanswered: 600_000, refused: 10_000 };

/** The workers of a queue, however many come and go. */
export function queueExecutor(options: RunOptions, address: string, header: Header): Executor {
  return (work) =>
    withConnection(address, async (connection) => {
      await RunStore.all(connection);
      const store = new RunStore(connection);
      await store.putUp(requirementsOf(header, options));
      const dispatch = new Dispatch(store);
      try {
        await supervise(options, connection.name, store, dispatch, work);
      } finally {
        await dispatch.close();
        if (connection.redis.status === "ready") await store.takeDown();
      }
    });
}

async function supervise(
  { signal, onEvent, timeLimitMs = Infinity }: RunOptions,
  name: string,
  store: RunStore,
  dispatch: Dispatch,
  work: (runLifecycle: RunLifecycle) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  const said = new Set<string>();
  const say = (line: string): void => {
    if (!said.has(line)) onEvent?.({ type: "remark", line });
    said.add(line);
  };
  let [lanes, finished] = [0, 0];
  const start = (): void => {
    lanes++;
    work((task) => dispatch.play(task)).then(
      () => finished++,
      (error) => failures.push(error),
    );
  };

  // One lane from the start, so that a resumed run with nothing left to play needs no worker.
  start();
  let startedAt = performance.now();
  while (finished < lanes && !signal?.aborted) {
    if (failures.length > 0) throw failures[0];
    if (!(await store.keepUp()))
      throw new InputError(`The queue ${name} has lost the run, as after a restart. Go on with --resume.`);
    const answers = await store.livingAnswers();
    const workers = answers.reduce((sum, answer) => sum + ("seats" in answer ? answer.seats : 0), 0);
    const refusals = answers.flatMap((answer) => ("refusal" in answer ? [answer.refusal] : []));
    for (const refusal of refusals) say(`A worker refused the run: ${refusal}.`);
    while (lanes < workers * jobsForEachWorker) start();

    if (workers > 0) startedAt = performance.now();
    const waitedMs = performance.now() - startedAt;
    const wayOut = "Start laws worker with this --queue and the run's engine";
    if (waitedMs > 3000) say(`Waiting for a worker on ${name}. ${wayOut}.`);
    const patience = refusals[0]
      ? patienceMs.refused
      : Math.max(patienceMs.refused, Math.min(patienceMs.unanswered, timeLimitMs));
    if (waitedMs > patience)
      throw new InputError(
        `No worker on ${name} plays this run${refusals[0] ? `: ${refusals[0]}` : ""}. ${wayOut}, and go on with --resume.`,
      );
    await dispatch.exchange();
    await sleep(pauseMs);
  }
}
