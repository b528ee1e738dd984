import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "bullmq";
import { sha256 } from "../../../base/hash.js";
import { InputError } from "../../../base/system/input-error.js";
import { defaultLimits } from "../../../engines/adapters/launch.js";
import { titleOfConsumer } from "../../../results/log/comparability.js";
import { type PoolOptions, withPool } from "../../../runner/pool/pool.js";
import { WorkerProcesses } from "../../../runner/pool/worker-processes.js";
import { type Connection, prefix } from "./connection.js";
import { encodeResult, jobSchema } from "./messages.js";
import { considered, type RunRequirements, type WorkerSetup } from "./requirements.js";
import { RunStore } from "./run-store.js";

const [pauseMs, handBackMs] = [250, 5000];
/** A killed worker's lifecycles go to another within about 15 seconds. One that three workers died of is given up. */
const stalling = { lockDuration: 10_000, lockRenewTime: 2000, stalledInterval: 2000, maxStalledCount: 2 };

export interface QueueWorkerOptions extends Omit<PoolOptions, "boundaries" | "limits"> {
  readonly limits: WorkerSetup["limits"];
  readonly signal: AbortSignal;
  readonly onRemark: (line: string) => void;
}

/** How `work` ended, or nothing if the signal came first. */
async function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<PromiseSettledResult<Value>[]> {
  const done = new AbortController();
  const aborted = once(signal, "abort", { signal: done.signal }).then(() => []);
  return Promise.race([Promise.allSettled([work]), aborted]).finally(() => done.abort());
}

/** `laws worker`: plays the runs of a queue, one after another, with its own programs. */
export class QueueWorker {
  readonly tally = { runs: 0, refused: 0, lifecycles: 0 };
  private readonly id = randomUUID();
  private readonly refusals = new Map<string, string>();

  constructor(
    private readonly connection: Connection,
    private readonly options: QueueWorkerOptions,
  ) {}

  /** Until the signal is raised. */
  async labour(): Promise<void> {
    const { engine } = await this.setup();
    this.options.onRemark(`Waiting for runs of ${engine.name} ${engine.version} on ${this.connection.name}.`);
    while (!this.options.signal.aborted) {
      for (const store of await RunStore.all(this.connection)) await this.attend(store);
      await sleep(pauseMs);
    }
  }

  /** Asked anew for each run, since the engine may have been rebuilt. */
  private async setup(): Promise<WorkerSetup> {
    const { limits } = this.options;
    const processes = new WorkerProcesses({
      ...this.options,
      limits: {
        timeoutMs: limits.timeoutMs ?? defaultLimits.timeoutMs,
        memoryMb: limits.memoryMb ?? defaultLimits.memoryMb,
      },
    });
    try {
      const [engine, counterparty] = await Promise.all([processes.identify(), processes.identifyCounterparty()]);
      return { engine, counterparty, consumer: titleOfConsumer(await processes.identifyConsumer()), limits };
    } finally {
      await processes.close();
    }
  }

  private async attend(store: RunStore): Promise<void> {
    const refusal = this.refusals.get(store.id);
    if (refusal) return store.answer(this.id, { refusal });
    const text = await store.requirements();
    if (text === null || this.options.signal.aborted) return;
    const requirements = considered(text, await this.setup());
    if (typeof requirements !== "string") return this.serve(store, requirements);
    this.refusals.set(store.id, requirements);
    this.tally.refused++;
    this.options.onRemark(`Refused a run: ${requirements}.`);
  }

  private async serve(
    store: RunStore,
    { boundaries, limits, rules, consumer, counterparty }: RunRequirements,
  ): Promise<void> {
    const { options, tally } = this;
    const { bullmq, redis } = this.connection;
    const before = tally.lifecycles;
    tally.runs++;
    options.onRemark("Joined a run.");
    const poolOptions: PoolOptions = {
      ...options,
      boundaries,
      limits,
      consumer: consumer ? options.consumer : "it was switched off",
      counterparty: counterparty && options.counterparty,
    };
    await withPool(poolOptions, async (pool, processSets) => {
      const free: WorkerProcesses[] = [...processSets];
      const leaving = new AbortController();
      const play = async ({ data }: Job): Promise<unknown> => {
        const lifecycle = jobSchema.parse(data);
        const file = await store.document(lifecycle.document.sha256);
        if (!file || sha256(file) !== lifecycle.document.sha256)
          throw new InputError(`${lifecycle.document.file} changed during the run.`);
        const processes = free.pop() as WorkerProcesses;
        const played = await pool
          .work("play", { lifecycle, file, rules }, processes)
          .finally(() => free.push(processes));
        return encodeResult(played);
      };
      const process = async (job: Job, token?: string): Promise<unknown> => {
        const [outcome] = leaving.signal.aborted ? [] : await untilAborted(play(job), leaving.signal);
        // What ends because its engine was stopped is no result. Handed back, it does not count as a stall.
        if (!outcome || options.signal.aborted) {
          void worker.pause(true);
          await job.moveToWait(token).catch(() => {});
          throw new bullmq.WaitingError();
        }
        if (outcome.status === "rejected") throw outcome.reason;
        tally.lifecycles++;
        return outcome.value;
      };

      const connection = redis.duplicate({ maxRetriesPerRequest: null, commandTimeout: undefined, lazyConnect: false });
      const worker = new bullmq.Worker(store.id, process, {
        connection,
        prefix,
        concurrency: processSets.length,
        ...stalling,
      });
      // An outage shows in the calls below.
      for (const emitter of [connection, worker] as NodeJS.EventEmitter[]) emitter.on("error", () => {});
      try {
        while (!options.signal.aborted && (await store.isUp())) {
          await store.answer(this.id, { seats: processSets.length });
          await sleep(pauseMs);
        }
      } finally {
        const closed = worker.close();
        leaving.abort();
        // Without Redis it would wait for ever. The jobs then stall, as those of a killed worker do.
        await untilAborted(closed, AbortSignal.timeout(handBackMs));
        void worker.disconnect().catch(() => {});
        connection.disconnect();
      }
    });
    // This worker may have written to the run's queue after the run had cleared it.
    if (!(await store.isUp())) await store.takeDown();
    options.onRemark(`Left the run, after ${tally.lifecycles - before} of its lifecycles.`);
  }
}
