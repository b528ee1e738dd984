import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { MessagePort } from "node:worker_threads";
import { workerData } from "piscina";
import { type RefusedSource, type Source, sha256, takeCensus } from "../corpus/census.js";
import type { CorpusFile } from "../corpus/find.js";
import { packInline } from "../corpus/inline.js";
import type { Engine } from "../engines/engine.js";
import { referenceEngine } from "../engines/reference/reference.js";
import type { Boundary } from "../oracles/boundaries/schema.js";
import { Consumer, type Office } from "../oracles/consumer/consumer.js";
import { loadLimitations } from "../oracles/consumer/limitations.js";
import type { Load } from "../oracles/libreoffice/warm-office.js";
import { Reader } from "../oracles/reader.js";
import { type Lifecycle, type Played, playLifecycle, type Rules } from "./lifecycle.js";

export interface WorkerSettings {
  readonly boundaries: readonly Boundary[];
  /** The URL of a module whose default export is an `Engine`. The reference engine needs none. */
  readonly engineModule: string | undefined;
}

export interface PlayTask {
  readonly lifecycle: Lifecycle;
  readonly path: string;
  readonly rules: Rules;
  /** The line to a LibreOffice, or why there is none. */
  readonly office: MessagePort | string;
}

export type OfficeRequest = { readonly how: keyof Office; readonly bytes: Uint8Array };
export type OfficeReply = Load | { readonly fault: string };

const { boundaries, engineModule } = workerData as WorkerSettings;
const reader = new Reader(boundaries);
const engine: Engine = engineModule ? (await import(engineModule)).default : referenceEngine;

// The main thread owns the LibreOffice processes, so that it can end them whatever a worker is doing.
let line: MessagePort;
async function ask(how: keyof Office, bytes: Uint8Array): Promise<Load> {
  line.postMessage({ how, bytes: new Uint8Array(bytes) } satisfies OfficeRequest);
  const [reply] = (await once(line, "message")) as [OfficeReply];
  if ("fault" in reply) throw new Error(reply.fault);
  return reply;
}
const office: Office = { warm: (bytes) => ask("warm", bytes), cold: (bytes) => ask("cold", bytes) };
const consumer = new Consumer(office, loadLimitations(), async ({ example }) => reader.read(await packInline(example)));

export function identify(): Pick<Engine, "name" | "version"> {
  return { name: engine.name, version: engine.version };
}

export function census(file: CorpusFile): Source | RefusedSource {
  return takeCensus(file, reader);
}

export function play({ lifecycle, path, rules, office: port }: PlayTask): Promise<Played> {
  const load = (): Uint8Array => {
    const bytes = readFileSync(path);
    if (sha256(bytes) !== lifecycle.document.sha256)
      throw new Error(`${lifecycle.document.file} changed during the run`);
    return bytes;
  };
  if (typeof port !== "string") line = port;
  return playLifecycle(lifecycle, load, rules, {
    engine,
    reader,
    consumer: typeof port === "string" ? { absent: port } : consumer,
  });
}

export default play;
