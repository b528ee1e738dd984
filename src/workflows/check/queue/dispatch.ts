import type { Queue } from "bullmq";
import { InputError } from "../../../base/system/input-error.js";
import { bytesOf } from "../../../generators/corpus/made.js";
import type { Played } from "../../../runner/play/lifecycle.js";
import type { PlayTask } from "../../../runner/pool/worker.js";
import { decodeResult } from "./messages.js";
import type { RunStore } from "./run-store.js";

/** The jobs of one run, from when they are sent until their results are in. */
export class Dispatch {
  private readonly jobs: Queue;
  private readonly documents = new Set<string>();
  private readonly unsent: PlayTask[] = [];
  private readonly awaited = new Map<number, (result: Played | InputError) => void>();

  constructor(private readonly store: RunStore) {
    this.jobs = store.jobs();
  }

  /** Only `exchange` talks to Redis, so that a fault of the queue is never taken for one of a lifecycle. */
  play(task: PlayTask): Promise<Played> {
    this.unsent.push(task);
    return new Promise((resolve, reject) => {
      this.awaited.set(task.lifecycle.index, (result) =>
        result instanceof InputError ? reject(result) : resolve(result),
      );
    });
  }

  async exchange(): Promise<void> {
    for (const task of this.unsent.splice(0)) await this.send(task);
    for (const job of await this.jobs.getJobs(["completed", "failed"])) {
      const { index } = job.data as { index: number };
      const played = decodeResult(job.returnvalue);
      const cause = job.failedReason ?? "Its result cannot be read.";
      await job.remove();
      this.awaited.get(index)?.(
        played?.row.index === index ? played : new InputError(`A worker could not play it. ${cause}`),
      );
      this.awaited.delete(index);
    }
  }

  close(): Promise<void> {
    return this.jobs.close();
  }

  private async send({ lifecycle, file }: PlayTask): Promise<void> {
    const { sha256, file: name } = lifecycle.document;
    if (!this.documents.has(sha256)) {
      const bytes = file instanceof Uint8Array ? file : await bytesOf(file).catch(() => undefined);
      if (!bytes) throw new InputError(`${name} can no longer be read. Put it back, and go on with --resume.`);
      await this.store.putDocument(sha256, bytes);
      this.documents.add(sha256);
    }
    await this.jobs.add("lifecycle", lifecycle, { jobId: `lifecycle-${lifecycle.index}` });
  }
}
