import type * as BullMq from "bullmq";
import type { Redis } from "ioredis";
import { InputError, messageOf } from "../../../base/system/input-error.js";

export const queueAdvice = "npm install bullmq ioredis";
export const prefix = "docx-laws";

export interface Connection {
  readonly redis: Redis;
  readonly bullmq: typeof BullMq;
  /** The address without its password. */
  readonly name: string;
}

/** The address is never quoted whole, since it may hold a password. */
export function checkedAddress(address: string): string {
  if (/^rediss?:\/\/[^/]/.test(address) && URL.canParse(address)) return address;
  throw new InputError("--queue is not the address of a Redis. Give one such as redis://127.0.0.1:6379.");
}

/** The optional dependencies, if they are installed. */
export async function queuePackages(): Promise<[typeof BullMq, { Redis: typeof Redis }] | undefined> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

/** Runs `work` with a connection. Once it is up, it rides out an outage of about ten seconds. */
export async function withConnection<Value>(
  address: string,
  work: (connection: Connection) => Promise<Value>,
): Promise<Value> {
  const packages = await queuePackages();
  if (!packages) throw new InputError(`A queue needs two optional packages that are missing. Run: ${queueAdvice}`);
  const [bullmq, { Redis }] = packages;
  const { protocol, host, pathname } = new URL(address);
  const name = `${protocol}//${host}${pathname}`;
  let isUp = false;
  let failure: unknown;
  const redis = new Redis(address, {
    lazyConnect: true,
    commandTimeout: 15_000,
    retryStrategy: () => (isUp ? 500 : null),
  });
  redis.on("error", (error) => {
    failure = error;
  });
  redis.on("ready", () => {
    failure = undefined;
  });
  try {
    await redis.connect();
    await redis.ping();
    isUp = true;
    return await work({ redis, bullmq, name });
  } catch (error) {
    const isOfRedis = !isUp || redis.status !== "ready" || /^ReplyError|Command timed out/.test(String(error));
    if (error instanceof InputError || !isOfRedis) throw error;
    const cause = messageOf(failure ?? error) || "no answer";
    throw new InputError(
      isUp
        ? `The queue ${name} failed: ${cause}. Mend it, start the workers again, and go on with --resume.`
        : `Cannot reach the queue ${name}: ${cause}. Start Redis there, or check the address and its password.`,
    );
  } finally {
    redis.disconnect();
  }
}
