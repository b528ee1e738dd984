import type { Installation } from "../../base/system/find-libreoffice.js";
import { KeptProcess, type Reply } from "./kept-process.js";

/** An adapter gives no text, and may fail for a reason that says nothing about the file. */
export type Load = { loaded: true; text: string | undefined } | { loaded: false; reason: string; isUndecided?: true };

const startTimeoutMs = 120_000;

/** One LibreOffice that stays up between documents. It starts on the first load, and again after a hang or crash. */
export class WarmOffice {
  readonly #installation: Installation;
  readonly #timeoutMs: number;
  #bridge: KeptProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(installation: Installation, options: { timeoutMs?: number } = {}) {
    this.#installation = installation;
    this.#timeoutMs = options.timeoutMs ?? 60_000;
  }

  /** Throws only for a fault of the harness: LibreOffice does not start, or was closed. */
  load(bytes: Uint8Array): Promise<Load> {
    const load = this.#queue.then(() => this.#load(bytes));
    this.#queue = load.catch(() => {});
    return load;
  }

  /** Final. Loads that are still under way reject, since they have no verdict. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#bridge?.end();
    await this.#queue;
  }

  async #load(bytes: Uint8Array): Promise<Load> {
    // LibreOffice opens an empty file as a new document, whatever the filter.
    if (bytes.length === 0) return { loaded: false, reason: "the file is empty" };
    let reply = await this.#ask(bytes);
    // These two say nothing about the document, so it gets a second LibreOffice.
    if (reply.status === "gone" || reply.status === "exited") reply = await this.#ask(bytes);
    switch (reply.status) {
      case "loaded":
        return { loaded: true, text: reply.text };
      case "refused":
        return { loaded: false, reason: reply.reason };
      case "crashed":
        return { loaded: false, reason: "LibreOffice crashed" };
      case "silent":
        return { loaded: false, reason: `LibreOffice hung: no answer in ${this.#timeoutMs / 1000} s` };
      case "ready":
      case "gone":
      case "exited":
        throw new Error(`The bridge to LibreOffice failed twice. ${this.#bridge?.stderr}`);
    }
  }

  async #ask(bytes: Uint8Array): Promise<Reply> {
    const bridge = await this.#running();
    bridge.send(bytes);
    const reply = await bridge.reply(this.#timeoutMs);
    if (reply.status === "loaded" || reply.status === "refused") return reply;
    await bridge.end();
    this.#requireOpen();
    return reply;
  }

  async #running(): Promise<KeptProcess> {
    this.#requireOpen();
    if (this.#bridge && !this.#bridge.ended) return this.#bridge;
    const bridge = new KeptProcess(this.#installation, "bridge.py", [this.#installation.soffice]);
    this.#bridge = bridge;
    const { status } = await bridge.reply(startTimeoutMs);
    if (status === "ready") return bridge;
    await bridge.end();
    this.#requireOpen();
    const cause = status === "silent" ? `It gave no answer in ${startTimeoutMs / 1000} s.` : bridge.stderr;
    throw new Error(`LibreOffice (${this.#installation.soffice}) did not start. ${cause}`);
  }

  #requireOpen(): void {
    if (this.#closed) throw new Error("LibreOffice was closed before the document was loaded.");
  }
}
