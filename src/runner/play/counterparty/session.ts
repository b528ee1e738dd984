import type { Capabilities } from "../../../base/protocol/capabilities.js";
import type { Request } from "../../../base/protocol/requests.js";
import { type Engine, send } from "../../../engines/engine.js";
import { loadBoundaries, savedByWord } from "../../../oracles/boundaries/load.js";
import { Unreadable } from "../../../oracles/package/unreadable.js";
import { type Document, Reader } from "../../../oracles/reader.js";
import { memoized } from "../../../oracles/view/memoized.js";
import { redate } from "../redate.js";

export type NoFile = "undeclared" | "refused" | "unsupported" | "error" | "unreadable";

const wordReaderFor = memoized((reader: Reader): Reader => {
  const names = new Set(reader.boundaries.map(({ name }) => name));
  return new Reader([...reader.boundaries, ...loadBoundaries(savedByWord).filter(({ name }) => !names.has(name))]);
});

/** One lifecycle's dealings with a foreign counterparty. It is not under test, so no law sees these calls. */
export class CounterpartySession {
  readonly capabilities: Capabilities;
  waitedMs = 0;
  private lastSave: { readonly of: Uint8Array; readonly result: Document | NoFile } | undefined;

  private readonly ofWord: Reader | undefined;

  constructor(
    private readonly counterparty: Engine,
    readonly reader: Reader,
  ) {
    this.capabilities = counterparty.capabilities;
    if (counterparty.name === "word") this.ofWord = wordReaderFor(reader);
  }

  /** A file as it is set beside the counterparty's. The engine under test is never judged on this view. */
  asCompared(document: Document): Document {
    return this.ofWord?.read(document.bytes) ?? document;
  }

  /** The save that the law looks at is also the one that its round starts from. */
  async save(input: Document): Promise<Document | NoFile> {
    if (this.lastSave?.of !== input.bytes)
      this.lastSave = { of: input.bytes, result: await this.ask(input, { verb: "save" }) };
    return this.lastSave.result;
  }

  async ask(input: Document, request: Request): Promise<Document | NoFile> {
    if (!this.capabilities.verbs.includes(request.verb)) return "undeclared";
    const started = performance.now();
    const reply = await send(this.counterparty, Buffer.from(input.bytes), request);
    this.waitedMs += performance.now() - started;
    if (reply.status !== "ok") return reply.status;
    try {
      const output = this.reader.read(reply.output);
      if (request.verb !== "apply" || this.capabilities.dates) return output;
      return this.reader.read(redate(reply.output, input.view, request));
    } catch (error) {
      if (error instanceof Unreadable) return "unreadable";
      throw error;
    }
  }
}
