import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import { type Connection, prefix } from "./connection.js";

/** What a run or a worker has put up is gone this long after it last showed that it lives. */
const runLifeMs = 20_000;
const workerLifeMs = 15_000;
const runs = `${prefix}:runs`;

/** A worker's word on a run: how many lifecycles it plays at a time, or why it plays none. */
/** `seats` is how many lifecycles the worker plays at once. */
export type Answer = { readonly seats: number } | { readonly refusal: string };

/** What one run has in Redis beside its jobs: its terms, its documents, and the answers of the workers. */
export class RunStore {
  private readonly key: string;
  private readonly answers: string;

  constructor(
    private readonly connection: Connection,
    readonly id: string = randomUUID(),
  ) {
    this.key = `${prefix}:run:${id}`;
    this.answers = `${prefix}:answers:${id}`;
  }

  /** The runs that are going on, the oldest first. What a killed run left behind is removed. */
  static async all(connection: Connection): Promise<RunStore[]> {
    const living: RunStore[] = [];
    for (const id of await connection.redis.lrange(runs, 0, -1)) {
      const store = new RunStore(connection, id);
      if (await store.isUp()) living.push(store);
      else await store.takeDown();
    }
    return living;
  }

  async putUp(requirements: string): Promise<void> {
    const { redis } = this.connection;
    await redis.multi().hset(this.key, "terms", requirements).pexpire(this.key, runLifeMs).rpush(runs, this.id).exec();
  }

  /** Says false if Redis no longer has the run. */
  async keepUp(): Promise<boolean> {
    await this.connection.redis.pexpire(this.key, runLifeMs);
    return this.isUp();
  }

  async isUp(): Promise<boolean> {
    return (await this.connection.redis.hexists(this.key, "terms")) === 1;
  }

  async takeDown(): Promise<void> {
    await this.connection.redis.del(this.key, this.answers);
    const jobs = this.jobs();
    await jobs.obliterate({ force: true }).finally(() => jobs.close());
    await this.connection.redis.lrem(runs, 0, this.id);
  }

  jobs(): Queue {
    const { bullmq, redis } = this.connection;
    const streams = { events: { maxLen: 1 } };
    // The calls that fail report the connection's errors.
    return new bullmq.Queue(this.id, { connection: redis, prefix, streams }).on("error", () => {});
  }

  requirements(): Promise<string | null> {
    return this.connection.redis.hget(this.key, "terms");
  }

  async putDocument(sha256: string, bytes: Uint8Array): Promise<void> {
    await this.connection.redis.hset(this.key, sha256, Buffer.from(bytes));
  }

  document(sha256: string): Promise<Buffer | null> {
    return this.connection.redis.hgetBuffer(this.key, sha256);
  }

  async answer(worker: string, answer: Answer): Promise<void> {
    const entry = JSON.stringify({ at: await this.now(), answer });
    await this.connection.redis.multi().hset(this.answers, worker, entry).pexpire(this.answers, workerLifeMs).exec();
  }

  async livingAnswers(): Promise<Answer[]> {
    const [entries, now] = await Promise.all([this.connection.redis.hvals(this.answers), this.now()]);
    return entries
      .map((entry) => JSON.parse(entry) as { at: number; answer: Answer })
      .flatMap(({ at, answer }) => (now - at < workerLifeMs ? [answer] : []));
  }

  /** By the clock of Redis, since those of the machines may differ. */
  private async now(): Promise<number> {
    const [seconds] = await this.connection.redis.time();
    return Number(seconds) * 1000;
  }
}
