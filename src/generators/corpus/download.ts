import { setTimeout as sleep } from "node:timers/promises";
import { type Dispatcher, EnvHttpProxyAgent, fetch, type Response, RetryAgent } from "undici";
import { messageOf } from "../../base/system/input-error.js";

/** `unreachable`: the server never answered. `failed`: it answered, but not with the whole file. */
export type Transfer = { status: "complete"; content: Buffer } | Failure;
export type Failure = { status: "missing" | "failed" | "unreachable"; reason: string };

/** The bytes received so far, which outlast an attempt and a run. */
export type PartialFile = { read: () => Buffer; keep: (content: Buffer) => void };

export type Patience = { attempts: number; backoffMs: number; idleMs: number };

type Download = { url: string; bytes: number; partial: PartialFile; patience: Patience; signal: AbortSignal };
type Attempt = Transfer & { isBroken?: boolean };

/** The longest wait that a server's `Retry-After` can ask for. */
const longestWaitMs = 120_000;

/** Gets a file of known size. It goes through the proxy that the environment names, and waits for a busy server. */
export async function download(request: Download): Promise<Transfer> {
  const { attempts, backoffMs, idleMs } = request.patience;
  const network = new EnvHttpProxyAgent({ connectTimeout: idleMs, headersTimeout: idleMs, bodyTimeout: idleMs });
  const dispatcher = new RetryAgent(network, {
    maxRetries: attempts - 1,
    minTimeout: backoffMs,
    maxTimeout: longestWaitMs,
    statusCodes: [408, 429, 500, 502, 503, 504],
    // A broken transfer goes on below, from what is kept on disk.
    errorCodes: [],
    throwOnError: false,
  });
  try {
    let outcome = await attempt(request, dispatcher);
    for (let retry = 0; outcome.isBroken && retry < attempts - 1; retry++) {
      await sleep(backoffMs * 2 ** retry, undefined, { signal: request.signal });
      outcome = await attempt(request, dispatcher);
    }
    return outcome;
  } finally {
    await network.destroy();
  }
}

async function attempt({ url, bytes, partial, signal }: Download, dispatcher: Dispatcher): Promise<Attempt> {
  signal.throwIfAborted();
  const start = partial.read();
  let response: Response | undefined;
  let chunks: Uint8Array[] = [];
  try {
    // A range counts encoded bytes, so the transfer must not be compressed.
    const headers = { "accept-encoding": "identity", ...(start.length > 0 && { range: `bytes=${start.length}-` }) };
    response = await fetch(url, { headers, signal: AbortSignal.any([signal]), dispatcher });
    // The server's file is shorter than what is here already, so what is here is all there is to check.
    if (response.status === 416 && start.length > 0) return { status: "complete", content: start };
    if (!response.ok) return refusal(response.status);
    // A server may ignore the range and send everything.
    let size = response.status === 206 ? start.length : 0;
    chunks = [start.subarray(0, size)];
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      size += chunk.length;
      // Too long to be the locked file, and it might never end.
      if (size > bytes) break;
    }
    return { status: "complete", content: Buffer.concat(chunks) };
  } catch (error) {
    if (chunks.length > 1) partial.keep(Buffer.concat(chunks));
    signal.throwIfAborted();
    return { status: response ? "failed" : "unreachable", reason: networkCause(error), isBroken: true };
  }
}

function refusal(code: number): Failure {
  if (code === 404 || code === 410) return { status: "missing", reason: `HTTP ${code}` };
  return { status: "failed", reason: `HTTP ${code}${[401, 403].includes(code) ? ", access is denied" : ""}` };
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function networkCause(error: unknown): string {
  const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
  return cause?.message || cause?.code || messageOf(error);
}
