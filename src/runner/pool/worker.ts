import { readFileSync } from "node:fs";
import type { MessagePort } from "node:worker_threads";
import { workerData } from "piscina";
import { sha256 } from "../../base/hash.js";
import type { Reply, Request } from "../../base/protocol/requests.js";
import { type Engine, engineOver, type Identity } from "../../engines/engine.js";
import { referenceEngine } from "../../engines/reference/reference.js";
import { type RefusedSource, type Source, takeCensus } from "../../generators/corpus/census.js";
import type { CorpusFile } from "../../generators/corpus/find.js";
import { packInline } from "../../generators/corpus/inline.js";
import { bytesOf } from "../../generators/corpus/made.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import { Consumer, type Office, type OfficeRequest } from "../../oracles/consumer/consumer.js";
import { type Limitation, loadLimitations } from "../../oracles/consumer/limitations.js";
import type { Load } from "../../oracles/libreoffice/warm-office.js";
import { Reader } from "../../oracles/reader.js";
import type { CaseFiles } from "../../results/cases/format.js";
import type { PlayContext, PlayOptions } from "../play/history.js";
import { type Lifecycle, type Played, playLifecycle } from "../play/lifecycle.js";
import { askOn } from "../play/relay.js";
import { type Replay, type ReplayTask, replay as replayCase } from "../play/replay.js";
import { type RoundTrip, roundTrip } from "../play/round-trip.js";
import { type RedlineReplay, type RedlineTask, replayFile } from "../redlines/replay.js";
import { type ScrubTask, scrub as scrubCase } from "../scrub/scrub.js";
import { type ShrinkTask, shrink as shrinkCase } from "../shrink/shrink.js";
import { Turns } from "./turns.js";

export interface WorkerSettings {
  readonly boundaries: readonly Boundary[];
}

/** A task, with its lines to the processes that the main thread owns. */
export interface WorkerTask<Task> {
  readonly task: Task;
  /** The line to a LibreOffice, or why there is none. */
  readonly office: MessagePort | string;
  /** Without an adapter, the engine is the built-in one. */
  readonly adapter: { readonly identity: Identity; readonly port: MessagePort } | undefined;
  readonly counterparty: WorkerTask<Task>["adapter"];
  /** The line on which a long job tells of its best result so far. */
  readonly caller: MessagePort | undefined;
}

export interface PlayTask {
  readonly lifecycle: Lifecycle;
  /** The source, or its bytes. */
  readonly file: CorpusFile | Uint8Array;
  readonly rules: PlayOptions;
}

export type EngineRequest = {
  readonly input: Uint8Array;
  readonly request: Request;
  readonly revised?: Uint8Array | undefined;
};

const { boundaries } = workerData as WorkerSettings;
const reader = new Reader(boundaries);

const limitations = loadLimitations();
const reproduced = new Map<Limitation, Promise<boolean>>();
/** A worker may hold two lifecycles, and plays one while LibreOffice loads for the other. */
const turns = new Turns();

function consumerOn(line: MessagePort): Consumer {
  const load = (how: keyof Office, bytes: Uint8Array): Promise<Load> =>
    askOn<OfficeRequest, Load>(line, { how, bytes: new Uint8Array(bytes) });
  const office: Office = { warm: (bytes) => load("warm", bytes), cold: (bytes) => load("cold", bytes) };
  return new Consumer(office, limitations, async ({ example }) => reader.read(await packInline(example)), reproduced);
}

function engineOn({ identity, port }: NonNullable<WorkerTask<unknown>["adapter"]>): Engine {
  return engineOver(identity, (input, request, revised) =>
    askOn<EngineRequest, Reply>(port, {
      input: new Uint8Array(input),
      request,
      revised: revised && new Uint8Array(revised),
    }),
  );
}

function contextOf({ office: port, adapter, counterparty }: WorkerTask<unknown>): PlayContext {
  return {
    engine: adapter ? engineOn(adapter) : referenceEngine,
    counterparty: counterparty && engineOn(counterparty),
    reader,
    consumer: typeof port === "string" ? { absent: port } : consumerOn(port),
  };
}

export async function census({
  file,
  extended,
}: {
  file: CorpusFile;
  extended: boolean;
}): Promise<Source | RefusedSource> {
  return takeCensus(file, reader, extended, file.synthetic && (await bytesOf(file)));
}

export async function play(workerTask: WorkerTask<PlayTask>): Promise<Played> {
  const { lifecycle, file, rules } = workerTask.task;
  const held = file instanceof Uint8Array || !file.synthetic ? file : await bytesOf(file);
  const source = (): Uint8Array => {
    const bytes = held instanceof Uint8Array ? held : readFileSync(held.path);
    if (sha256(bytes) !== lifecycle.document.sha256)
      throw new Error(`${lifecycle.document.file} changed during the run`);
    return bytes;
  };
  const context: PlayContext = { ...contextOf(workerTask), standAside: (awaited) => turns.standAside(awaited) };
  return turns.take(() => playLifecycle(lifecycle, source, rules, context));
}

export function saveOnce(workerTask: WorkerTask<CorpusFile>): Promise<RoundTrip> {
  return roundTrip(workerTask.task, contextOf(workerTask));
}

export function replayRedlines(workerTask: WorkerTask<RedlineTask>): Promise<RedlineReplay> {
  return replayFile(workerTask.task, contextOf(workerTask));
}

export function replay(workerTask: WorkerTask<ReplayTask>): Promise<Replay> {
  return replayCase(workerTask.task, contextOf(workerTask));
}

export function shrink(workerTask: WorkerTask<ShrinkTask>): Promise<CaseFiles> {
  const { task, caller } = workerTask;
  return shrinkCase(task, contextOf(workerTask), caller && ((best) => askOn(caller, best)));
}

export function scrub(workerTask: WorkerTask<ScrubTask>): Promise<CaseFiles | undefined> {
  return scrubCase(workerTask.task, contextOf(workerTask));
}

export default play;
