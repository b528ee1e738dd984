import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { InputError } from "../../base/system/input-error.js";
import { adapterBoundaries, chooseEngine } from "../../engines/adapters/choose.js";
import { chooseCounterparty } from "../../engines/adapters/choose-counterparty.js";
import { defaultLimits, type Limits } from "../../engines/adapters/launch.js";
import { type Corpus, findCorpus } from "../../generators/corpus/find.js";
import { repertoireOf } from "../../generators/programs/repertoire.js";
import { lawIds } from "../../laws/laws.js";
import { loadBoundaries } from "../../oracles/boundaries/load.js";
import { logPath } from "../../results/log/log.js";
import { chooseAnyConsumer } from "../../runner/pool/consumers.js";
import type { PoolOptions } from "../../runner/pool/pool.js";
import type { RunOptions } from "./options.js";
import { privateError } from "./private-errors.js";
import { checkedAddress } from "./queue/connection.js";
import type { Settings } from "./schema.js";

function only<Name extends string>(all: readonly Name[], wanted: readonly Name[] = []): Name[] {
  return all.filter((name) => wanted.length === 0 || wanted.includes(name));
}

export function limitsOf({ callTime, callMemory }: Settings): Limits {
  return { timeoutMs: callTime ?? defaultLimits.timeoutMs, memoryMb: callMemory ?? defaultLimits.memoryMb };
}

export function shrinkTimeOf({ shrinkTime }: Settings): number {
  return shrinkTime ?? 30_000;
}

export function poolOptionsOf(settings: Settings): PoolOptions {
  const launch = chooseEngine(settings);
  return {
    launch,
    limits: limitsOf(settings),
    workers: settings.workers ?? availableParallelism(),
    boundaries: loadBoundaries([...adapterBoundaries(launch), ...(settings.boundaries ?? [])]),
    consumer: chooseAnyConsumer(only(lawIds, settings.law).includes("consumer") ? settings : { consumer: "none" }),
  };
}

function corpusOf(settings: Settings): Corpus {
  try {
    return findCorpus(settings.corpus ?? [], settings.generator);
  } catch (error) {
    throw settings.private ? privateError(error, "The corpus cannot be read, or holds no .docx file.") : error;
  }
}

export function newRunFolder(label: string): string {
  return join("reports", "runs", `${new Date().toISOString().replace(/[-:.]|Z$/g, "")}-${label}`);
}

export function requireNoRun(out: string): void {
  if (existsSync(logPath(out)))
    throw new InputError(
      `${out} already holds a run. Go on with --resume, remove it, or name another folder with --out.`,
    );
}

export function runOptionsOf(settings: Settings): RunOptions {
  const seed = settings.seed ?? randomInt(2 ** 31);
  if (!settings.resume && settings.out) requireNoRun(settings.out);
  if (settings.shard && settings.seed === undefined)
    throw new InputError("The shards of a run need one seed. Give --seed.");
  if (settings.shard && settings.guided)
    throw new InputError(
      "A guided run learns from all its lifecycles, so it has no shards. Give each machine a seed of its own, or use --queue.",
    );
  if (settings.queue && settings.private)
    throw new InputError(
      "A queue would put a private run's documents in Redis, which may write them to its disk. Use --shard instead.",
    );
  return {
    seed,
    queue: settings.queue && checkedAddress(settings.queue),
    resumes: settings.resume !== undefined,
    isGuided: settings.guided ?? false,
    shard: settings.shard?.split("/").map(Number) as [number, number] | undefined,
    lifecycles: settings.lifecycles ?? (settings.time ? undefined : 100),
    timeLimitMs: settings.time,
    corpus: corpusOf(settings),
    repertoire: repertoireOf(settings.edit, settings.place),
    rules: {
      laws: only(lawIds, settings.law),
      strict: settings.strict ?? false,
      generator: settings.generator,
      consumerSample: settings.consumerSample ?? 1,
      counterpartySample: settings.counterpartySample ?? 1,
      timeoutMs: limitsOf(settings).timeoutMs,
    },
    ...poolOptionsOf(settings),
    counterparty: chooseCounterparty(settings),
    known: Object.fromEntries(
      (settings.known ?? []).flatMap(({ id, reason, story, edit }) => (story || edit ? [] : [[id, reason]])),
    ),
    knownWhere: settings.known?.filter(({ story, edit }) => story || edit),
    maxDeclined: settings.maxDeclined,
    failFast: settings.failFast ?? false,
    shrinkTimeMs: settings.shrink === false ? undefined : shrinkTimeOf(settings),
    scrubTimeMs: settings.private ? shrinkTimeOf(settings) : undefined,
    out: settings.resume ?? settings.out ?? newRunFolder(String(seed)),
  };
}
