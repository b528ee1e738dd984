import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { causeOf, readBounded, readInput, writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { download, type Failure, type PartialFile, type Patience, type Transfer } from "./download.js";
import { wildFolder } from "./wild-cache.js";
import { readWildLock, type WildDocument } from "./wild-lock.js";
import { type Source, sourceOf } from "./wild-source.js";

export type FetchProgress = { done: number; total: number; file: string; outcome: "fetched" | "present" | "failed" };

export type FetchOptions = {
  /** A URL or a folder. */
  mirror?: string | undefined;
  /** Called once for each document, when it is settled. */
  onProgress?: ((progress: FetchProgress) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** The path of a lock file. */
  lock?: string | undefined;
  into?: string | undefined;
  patience?: Partial<Patience>;
};

export type FetchResult = {
  folder: string;
  fetched: number;
  present: number;
  failed: { file: string; reason: string }[];
};

type Job = { source: Source; folder: string; patience: Patience; signal: AbortSignal };

const concurrency = 6;
const defaultPatience: Patience = { attempts: 4, backoffMs: 500, idleMs: 15_000 };

/** Brings the locked documents into a folder. Throws InputError if the source is unreachable, and rejects on abort. */
export async function fetchWild(options: FetchOptions = {}): Promise<FetchResult> {
  options.signal?.throwIfAborted();
  const { documents } = readWildLock(options.lock);
  const source = sourceOf(options.mirror);
  const folder = options.into ?? wildFolder();
  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  setMaxListeners(2 * concurrency, signal);
  const job: Job = { source, folder, signal, patience: { ...defaultPatience, ...options.patience } };

  const result: FetchResult = { folder, fetched: 0, present: 0, failed: [] };
  let done = 0;
  const report = (file: string, outcome: FetchProgress["outcome"]): void => {
    if (outcome !== "failed") result[outcome]++;
    done++;
    options.onProgress?.({ done, total: documents.length, file, outcome });
  };

  const wanted: WildDocument[] = [];
  for (const document of documents) {
    if (matches(document, contentOf(join(folder, document.file)))) report(document.file, "present");
    else wanted.push(document);
  }

  let unreachableInARow = 0;
  const queue = wanted.values();
  const work = async (): Promise<void> => {
    for (const document of queue) {
      signal.throwIfAborted();
      const failure = await fetchDocument(document, job);
      unreachableInARow = failure?.status === "unreachable" ? unreachableInARow + 1 : 0;
      if (failure && unreachableInARow >= Math.min(concurrency, wanted.length)) throw unreachable(source, failure);
      if (failure) result.failed.push({ file: document.file, reason: failure.reason });
      report(document.file, failure ? "failed" : "fetched");
    }
  };
  // The first error stops the others, and all have stopped before it is thrown.
  await Promise.all(Array.from({ length: concurrency }, () => work().catch((error) => stop.abort(error))));
  signal.throwIfAborted();
  result.failed.sort((a, b) => (a.file < b.file ? -1 : 1));
  return result;
}

async function fetchDocument(document: WildDocument, job: Job): Promise<Failure | undefined> {
  let failure: Failure | undefined;
  for (const place of job.source.placesOf(document)) {
    const transfer = job.source.kind === "web" ? await fromWeb(place, document, job) : fromFolder(place);
    if (transfer.status === "unreachable") return transfer;
    if (transfer.status === "complete" && matches(document, transfer.content)) {
      writeAtomically(join(job.folder, document.file), transfer.content);
      rmSync(partialPath(document, job), { force: true });
      return undefined;
    }
    const here: Failure =
      transfer.status === "complete"
        ? { status: "failed", reason: `${place} does not have the locked SHA-256` }
        : {
            ...transfer,
            reason: `${transfer.status === "missing" ? `not at ${job.source.name}` : place}: ${transfer.reason}`,
          };
    // That the other layouts lack the file is less telling than what went wrong with the one that has it.
    if (failure?.status !== "failed") failure = here;
  }
  return failure;
}

async function fromWeb(url: string, document: WildDocument, job: Job): Promise<Transfer> {
  const path = partialPath(document, job);
  const partial: PartialFile = { read: () => contentOf(path), keep: (content) => writeAtomically(path, content) };
  const request = { url, bytes: document.bytes, partial, patience: job.patience, signal: job.signal };
  const transfer = await download(request);
  if (transfer.status !== "complete" || matches(document, transfer.content) || !existsSync(path)) return transfer;
  // The fault may lie in the part that was kept.
  rmSync(path, { force: true });
  return download(request);
}

function fromFolder(path: string): Transfer {
  try {
    return { status: "complete", content: readBounded(path) };
  } catch (error) {
    return { status: existsSync(path) ? "failed" : "missing", reason: causeOf(error) };
  }
}

function partialPath({ file }: WildDocument, { folder }: Job): string {
  return join(folder, `${file}.part`);
}

function contentOf(path: string): Buffer {
  return existsSync(path) ? readInput(path) : Buffer.alloc(0);
}

function matches({ sha256 }: WildDocument, content: Buffer): boolean {
  return createHash("sha256").update(content).digest("hex") === sha256;
}

function unreachable({ name }: Source, { reason }: Failure): InputError {
  return new InputError(
    `Cannot reach ${name}: ${reason}. Check the network, or name another source with --mirror URL|DIR. What has been fetched is kept.`,
  );
}
