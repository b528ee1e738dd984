import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../base/system/input-error.js";

/** `unreachable`: the server never answered. `failed`: it answered, but not with the whole file. */
export type Transfer = { status: "complete"; content: Buffer } | Failure;
export type Failure = { status: "missing" | "failed" | "unreachable"; reason: string };

/** The bytes received so far, which outlast an attempt and a run. */
export type PartialFile = { read: () => Buffer; keep: (content: Buffer) => void };

export type Patience = { attempts: number; backoffMs: number; idleMs: number };

type Download = { url: string; bytes: number; partial: PartialFile; patience: Patience; signal: AbortSignal };
type Attempt = Transfer & { retry?: boolean };

/** Gets a file of known size, continuing from the partial download and retrying with backoff. */
export async function download(request: Download): Promise<Transfer> {
  const { patience, signal } = request;
  let outcome = await attempt(request);
  for (let retry = 0; outcome.retry && retry < patience.attempts - 1; retry++) {
    await sleep(patience.backoffMs * 2 ** retry, undefined, { signal });
    outcome = await attempt(request);
  }
  return outcome;
}

async function attempt({ url, bytes, partial, patience, signal }: Download): Promise<Attempt> {
  signal.throwIfAborted();
  const start = partial.read();
  const connection = new AbortController();
  const hangUp = (): void => connection.abort();
  signal.addEventListener("abort", hangUp);
  const idle = setTimeout(() => connection.abort(new Error(`silent for ${patience.idleMs / 1000} s`)), patience.idleMs);
  let response: Response | undefined;
  let chunks: Uint8Array[] = [];
  try {
    // A range counts encoded bytes, so the transfer must not be compressed.
    const headers = { "accept-encoding": "identity", ...(start.length > 0 && { range: `bytes=${start.length}-` }) };
    response = await fetch(url, { headers, signal: connection.signal });
    // The server's file is shorter than what is here already, so what is here is all there is to check.
    if (response.status === 416 && start.length > 0) return { status: "complete", content: start };
    if (!response.ok) return refusal(response.status);
    // A server may ignore the range and send everything.
    let size = response.status === 206 ? start.length : 0;
    chunks = [start.subarray(0, size)];
    for await (const chunk of response.body ?? []) {
      idle.refresh();
      chunks.push(chunk);
      size += chunk.length;
      // Too long to be the locked file, and it might never end.
      if (size > bytes) break;
    }
    return { status: "complete", content: Buffer.concat(chunks) };
  } catch (error) {
    if (chunks.length > 1) partial.keep(Buffer.concat(chunks));
    signal.throwIfAborted();
    return { status: response ? "failed" : "unreachable", reason: networkCause(error), retry: true };
  } finally {
    clearTimeout(idle);
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
}

function refusal(code: number): Attempt {
  // Object stores answer 403 for a file that they do not have.
  const status = [403, 404, 410].includes(code) ? "missing" : "failed";
  return { status, reason: `HTTP ${code}`, retry: code >= 500 || code === 408 || code === 429 };
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function networkCause(error: unknown): string {
  const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
  return cause?.message || cause?.code || messageOf(error);
}
