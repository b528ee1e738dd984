import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "bullmq";
import { sha256 } from "../../../base/hash.js";
import { InputError } from "../../../base/system/input-error.js";
import { defaultLimits } from "../../../engines/adapters/launch.js";
import { type PoolOptions, withPool } from "../../../runner/pool/pool.js";
import { WorkerProcesses } from "../../../runner/pool/worker-processes.js";
import { Board } from "./board.js";
import { type Connection, prefix } from "./connection.js";
import { encodeResult, jobSchema } from "./messages.js";
import { considered, type Offer, type Terms } from "./terms.js";

const pauseMs = 250;
/** A killed worker's lifecycles go to another within about 15 seconds. One that three workers died of is given up. */
const stalling = { lockDuration: 10_000, lockRenewTime: 2000, stalledInterval: 2000, maxStalledCount: 2 };

export interface Hire extends Omit<PoolOptions, "boundaries" | "limits"> {
  readonly limits: Offer["limits"];
  readonly signal: AbortSignal;
  readonly onRemark: (line: string) => void;
}

/** `laws worker`: plays the runs of a queue, one after another, with its own programs. */
export class Labourer {
  readonly tally = { runs: 0, refused: 0, lifecycles: 0 };
  private readonly id = randomUUID();
  private readonly refusals = new Map<string, string>();

  constructor(
    private readonly connection: Connection,
    private readonly hire: Hire,
  ) {}

  /** Until the signal is raised. */
  async labour(): Promise<void> {
    const { engine } = await this.offer();
    this.hire.onRemark(`Waiting for runs of ${engine.name} ${engine.version} on ${this.connection.name}.`);
    while (!this.hire.signal.aborted) {
      for (const board of await Board.all(this.connection)) await this.attend(board);
      await sleep(pauseMs);
    }
  }

  /** Asked anew for each run, since the engine may have been rebuilt. */
  private async offer(): Promise<Offer> {
    const { consumer, limits } = this.hire;
    const processes = new WorkerProcesses({
      ...this.hire,
      limits: {
        timeoutMs: limits.timeoutMs ?? defaultLimits.timeoutMs,
        memoryMb: limits.memoryMb ?? defaultLimits.memoryMb,
      },
    });
    try {
      const [engine, counterparty] = await Promise.all([processes.identify(), processes.identifyCounterparty()]);
      return { engine, counterparty, consumer: typeof consumer === "string" ? undefined : consumer.version, limits };
    } finally {
      await processes.close();
    }
  }

  private async attend(board: Board): Promise<void> {
    const refusal = this.refusals.get(board.id);
    if (refusal) return board.answer(this.id, { refusal });
    const text = await board.terms();
    if (text === null || this.hire.signal.aborted) return;
    const terms = considered(text, await this.offer());
    if (typeof terms !== "string") return this.serve(board, terms);
    this.refusals.set(board.id, terms);
    this.tally.refused++;
    this.hire.onRemark(`Refused a run: ${terms}.`);
  }

  private async serve(board: Board, { boundaries, limits, rules, consumer, counterparty }: Terms): Promise<void> {
    const { hire, tally } = this;
    const { bullmq, redis } = this.connection;
    const before = tally.lifecycles;
    tally.runs++;
    hire.onRemark("Joined a run.");
    const poolOptions: PoolOptions = {
      ...hire,
      boundaries,
      limits,
      consumer: consumer ? hire.consumer : "it was switched off",
      counterparty: counterparty && hire.counterparty,
    };
    await withPool(poolOptions, async (pool, processSets) => {
      const free: WorkerProcesses[] = [...processSets];
      let isLeaving = false;
      const play = async ({ data }: Job): Promise<unknown> => {
        const lifecycle = jobSchema.parse(data);
        const file = await board.document(lifecycle.document.sha256);
        if (!file || sha256(file) !== lifecycle.document.sha256)
          throw new InputError(`${lifecycle.document.file} changed during the run.`);
        const processes = free.pop() as WorkerProcesses;
        const played = await pool
          .work("play", { lifecycle, file, rules }, processes)
          .finally(() => free.push(processes));
        return encodeResult(played);
      };
      const process = async (job: Job): Promise<unknown> => {
        const [outcome] = await Promise.allSettled([play(job)]);
        // What ends because its engine was stopped is no result. The job stalls, and goes to another worker.
        if (isLeaving || hire.signal.aborted) throw new bullmq.WaitingError();
        if (outcome.status === "rejected") throw outcome.reason;
        tally.lifecycles++;
        return outcome.value;
      };

      const connection = redis.duplicate({ maxRetriesPerRequest: null, commandTimeout: undefined, lazyConnect: false });
      const worker = new bullmq.Worker(board.id, process, {
        connection,
        prefix,
        concurrency: processSets.length,
        ...stalling,
      });
      // An outage shows in the calls below.
      for (const emitter of [connection, worker] as NodeJS.EventEmitter[]) emitter.on("error", () => {});
      try {
        while (!hire.signal.aborted && (await board.isUp())) {
          await board.answer(this.id, { processSets: processSets.length });
          await sleep(pauseMs);
        }
      } finally {
        isLeaving = true;
        await worker.close(true);
        connection.disconnect();
      }
    });
    // This worker may have written to the run's queue after the run had cleared it.
    if (!(await board.isUp())) await board.takeDown();
    hire.onRemark(`Left the run, after ${tally.lifecycles - before} of its lifecycles.`);
  }
}
