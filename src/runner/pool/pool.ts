import { setFlagsFromString } from "node:v8";
import { Piscina } from "piscina";
import { InputError } from "../../base/system/input-error.js";
import type { RefusedSource, Source } from "../../generators/corpus/census.js";
import type { CensusCache } from "../../generators/corpus/census-cache.js";
import type { CorpusFile } from "../../generators/corpus/find.js";
import type { OfficeRequest } from "../../oracles/consumer/consumer.js";
import { compareText } from "../../oracles/view/element.js";
import type { CaseFiles } from "../../results/cases/format.js";
import { openLine } from "../play/relay.js";
import type * as worker from "./worker.js";
import { type ProcessOptions, WorkerProcesses } from "./worker-processes.js";

export interface Census {
  /** In the order of their hashes, so that neither names nor folders change a run. */
  readonly sources: Source[];
  readonly refused: RefusedSource[];
}

/** What a worker does with an engine at hand. */
type Jobs = Omit<typeof worker, "census" | "default">;

/** Nearly all that a round allocates dies with it. With V8's small default nursery, collecting took a fifth of the time. */
const resourceLimits = { maxYoungGenerationSizeMb: 96 };

/** The worker threads. */
export class Pool {
  /** Each has one thread, so that the jobs that share an engine's process also share a thread. */
  private readonly threads: Piscina[];
  private readonly assigned = new Map<WorkerProcesses, Piscina>();
  private failure: unknown;

  constructor(workers: number, settings: worker.WorkerSettings) {
    // Left to itself, V8 lets a heap grow to four times what is alive before it collects.
    setFlagsFromString("--heap-growing-percent=30");
    const filename = new URL("./worker.js", import.meta.url).href;
    const thread = (): Piscina =>
      new Piscina({
        filename,
        minThreads: 1,
        maxThreads: 1,
        concurrentTasksPerWorker: 2,
        workerData: settings,
        resourceLimits,
        // Waiting on atomics keeps a worker's event loop from turning, and what waits for a turn is then never freed.
        atomics: "disabled",
      }).on("error", (error) => {
        // A thread that fails between two jobs has nobody to tell, so the next job is told.
        this.failure ??= error;
      });
    this.threads = Array.from({ length: workers }, thread);
  }

  async census(files: readonly CorpusFile[], extended = false, memory?: CensusCache): Promise<Census> {
    const entries: (Source | RefusedSource)[] = await Promise.all(
      files.map(
        (file, index) => memory?.recall(file) ?? this.threadAt(index).run({ file, extended }, { name: "census" }),
      ),
    );
    const sources = entries.filter((entry) => "sha256" in entry).sort((a, b) => compareText(a.sha256, b.sha256));
    memory?.keep(sources);
    return { sources, refused: entries.filter((entry) => "reason" in entry) };
  }

  /** One job at a time for each worker, or two that play. An adapter that breaks the protocol makes it throw. */
  async work<Name extends keyof Jobs>(
    name: Name,
    task: Parameters<Jobs[Name]>[0]["task"],
    processes: WorkerProcesses,
    onBetter?: (best: CaseFiles) => void,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const { adapter, counterparty, office } = processes;
    const thread = this.assigned.get(processes) ?? this.threadAt(this.assigned.size);
    this.assigned.set(processes, thread);
    if (this.failure) throw this.failure;
    const identity = await processes.identify();
    const theirs = await processes.identifyCounterparty();
    const [toEngine, toCounterparty] = [adapter, counterparty].map(
      (child) =>
        child && openLine(({ input, request, revised }: worker.EngineRequest) => child.ask(input, request, revised)),
    );
    const toOffice =
      typeof office === "string" ? undefined : openLine(({ how, bytes }: OfficeRequest) => office[how](bytes));
    const toCaller = onBetter && openLine(async (best: CaseFiles) => void onBetter(best));
    const lines = [toEngine, toCounterparty, toOffice, toCaller].filter((line) => line !== undefined);
    const workerTask = {
      task,
      office: toOffice?.port ?? office,
      adapter: toEngine && { identity, port: toEngine.port },
      counterparty: toCounterparty && { identity: theirs, port: toCounterparty.port },
      caller: toCaller?.port,
    };
    try {
      return await thread
        .run(workerTask, { name, transferList: lines.map(({ port }) => port) as never })
        .finally(() => {
          for (const line of [toEngine, toCounterparty, toOffice])
            if (line?.failure instanceof InputError) throw line.failure;
        });
    } finally {
      for (const line of lines) line.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.destroy()));
  }

  private threadAt(index: number): Piscina {
    return this.threads[index % this.threads.length] as Piscina;
  }
}

export interface PoolOptions extends ProcessOptions, worker.WorkerSettings {
  readonly workers: number;
  /** Ends every worker and child process at once. */
  readonly signal?: AbortSignal | undefined;
}

/** Runs `work` with workers and the processes of each, and ends them all however it ends. Undefined if it was stopped. */
export async function withPool<Value>(
  poolOptions: PoolOptions,
  work: (pool: Pool, processSets: readonly [WorkerProcesses, ...WorkerProcesses[]]) => Promise<Value>,
): Promise<Value | undefined> {
  const { workers, boundaries, signal } = poolOptions;
  const pool = new Pool(workers, { boundaries });
  const processSets = Array.from({ length: workers }, () => new WorkerProcesses(poolOptions)) as [
    WorkerProcesses,
    ...WorkerProcesses[],
  ];
  let closing: Promise<unknown> | undefined;
  const close = (): Promise<unknown> => {
    closing ??= Promise.all([pool.close(), ...processSets.map((processes) => processes.close())]);
    return closing;
  };
  signal?.addEventListener("abort", close);
  try {
    return await work(pool, processSets);
  } catch (error) {
    if (!signal?.aborted) throw error;
    return undefined;
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
  }
}
