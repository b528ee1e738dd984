import { MessageChannel } from "node:worker_threads";
import { Piscina } from "piscina";
import type { RefusedSource, Source } from "../corpus/census.js";
import type { CorpusFile } from "../corpus/find.js";
import type { Office } from "../oracles/consumer/consumer.js";
import { compareText } from "../oracles/view/element.js";
import { messageOf } from "../system/input-error.js";
import type { Played } from "./lifecycle.js";
import type { Header } from "./log-format.js";
import type { OfficeReply, OfficeRequest, PlayTask, WorkerSettings } from "./worker.js";

export interface Census {
  /** In the order of their hashes, so that neither names nor folders change a run. */
  readonly sources: Source[];
  readonly refused: RefusedSource[];
}

/** Nearly all that a round allocates dies with it. With V8's small default nursery, collecting took a fifth of the time. */
const resourceLimits = { maxYoungGenerationSizeMb: 384 };

/** The worker threads, and the three things that they do. */
export class Pool {
  private readonly piscina: Piscina;

  constructor(workers: number, settings: WorkerSettings) {
    const filename = new URL("./worker.js", import.meta.url).href;
    this.piscina = new Piscina({
      filename,
      minThreads: workers,
      maxThreads: workers,
      workerData: settings,
      resourceLimits,
    });
  }

  identify(): Promise<Header["engine"]> {
    return this.piscina.run(undefined, { name: "identify" });
  }

  async census(files: readonly CorpusFile[]): Promise<Census> {
    const entries: (Source | RefusedSource)[] = await Promise.all(
      files.map((file) => this.piscina.run(file, { name: "census" })),
    );
    const sources = entries.filter((entry) => "sha256" in entry).sort((a, b) => compareText(a.sha256, b.sha256));
    return { sources, refused: entries.filter((entry) => "reason" in entry) };
  }

  async play(task: Omit<PlayTask, "office">, office: Office | string): Promise<Played> {
    if (typeof office === "string") return this.piscina.run({ ...task, office } satisfies PlayTask);
    const { port1, port2 } = new MessageChannel();
    port1.on("message", async ({ how, bytes }: OfficeRequest) => {
      port1.postMessage(await office[how](bytes).catch((error): OfficeReply => ({ fault: messageOf(error) })));
    });
    try {
      return await this.piscina.run({ ...task, office: port2 } satisfies PlayTask, { transferList: [port2] as never });
    } finally {
      port1.close();
    }
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
