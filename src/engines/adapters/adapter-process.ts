import type { Reply, Request } from "../../base/protocol/requests.js";
import { helloReplySchema, protocolVersion, type WireReply, wireReplySchema } from "../../base/protocol/wire.js";
import { InputError } from "../../base/system/input-error.js";
import type { Identity } from "../engine.js";
import { CallFiles } from "./call-files.js";
import { Child, type Outcome } from "./child.js";
import type { Launch, Limits } from "./launch.js";
import { type Exchange, expectedHello, expectedReply, fieldsOf, ProtocolError, parseReply } from "./protocol-error.js";
import { Scratch } from "./scratch.js";

export { ProtocolError };

interface Life {
  readonly child: Child;
  readonly identity: Identity;
  readonly megabytesAtStart: number;
}

/**
 * An adapter in a child process, which is started when it is needed and replaced when it fails. One call at a time.
 * A call throws a `ProtocolError`, or an `InputError` once the adapter is closed. All else is a reply.
 */
export class AdapterProcess {
  readonly #launch: Launch;
  readonly #limits: Limits;
  readonly #helloMs: number;
  #scratch: Scratch | undefined;
  #child: Child | undefined;
  #life: Life | undefined;
  #closing: Promise<void> | undefined;
  #lastId = 0;

  constructor(launch: Launch, limits: Limits, helloMs = 60_000) {
    this.#launch = launch;
    this.#limits = limits;
    this.#helloMs = helloMs;
  }

  async hello(): Promise<Identity> {
    return (this.#life ?? (await this.#start())).identity;
  }

  async ask(input: Uint8Array, request: Request, revised?: Uint8Array): Promise<Reply> {
    const { child, allowance } = await this.#ready();
    this.#requireOpen();
    const id = ++this.#lastId;
    const files = new CallFiles(this.#scratchFolder().folder, id, input, revised);
    try {
      const told = request.verb === "compare" ? { ...request, edits: undefined, revised: files.revised } : request;
      const sent = JSON.stringify({ id, ...told, input: files.input, output: files.output });
      const outcome = await child.exchange(sent, { ...this.#limits, memoryMb: allowance });
      if (outcome.kind !== "line") await this.#discard();
      this.#requireOpen();
      const reply: WireReply =
        outcome.kind === "line"
          ? parseReply(wireReplySchema, id, this.#exchange(child, outcome.line, expectedReply(id), sent))
          : { id, status: "error", reason: this.#failure(outcome) };
      if (reply.status === "error" && /ENOSPC|No space left on device/.test(reply.reason))
        throw new InputError(
          `The adapter "${this.#launch.label}" found the disk full. Free some space, or set TMPDIR to another place.`,
        );
      return { ...files.complete(reply), ...(child.stderr && { stderr: child.stderr }) };
    } catch (error) {
      await this.#discard();
      throw error;
    } finally {
      files.remove();
    }
  }

  close(): Promise<void> {
    this.#closing ??= (async () => {
      await this.#child?.end();
      this.#life = undefined;
      this.#scratch?.remove();
    })();
    return this.#closing;
  }

  /** A child for the next call, and the memory that it may reach. What earlier calls left is not held against it. */
  async #ready(): Promise<{ child: Child; allowance: number }> {
    this.#requireOpen();
    const { memoryMb } = this.#limits;
    if (this.#life) {
      const { child, megabytesAtStart } = this.#life;
      if (child.unread !== undefined) {
        await this.#discard();
        const exchange = this.#exchange(child, child.unread, "nothing, until the next request");
        fieldsOf(exchange);
        throw new ProtocolError("gave a reply that nobody asked for", "Answer each request once.", exchange);
      }
      const held = child.megabytes();
      if (!child.hasExited && held <= memoryMb / 2)
        return { child, allowance: memoryMb + Math.max(0, held - megabytesAtStart) };
      this.#life = undefined;
      await child.end();
    }
    return { child: (await this.#start()).child, allowance: memoryMb };
  }

  async #start(): Promise<Life> {
    this.#requireOpen();
    const child = new Child(this.#launch, this.#scratchFolder());
    this.#child = child;
    const id = ++this.#lastId;
    const sent = JSON.stringify({ id, verb: "hello", protocol: protocolVersion });
    try {
      const outcome = await child.exchange(sent, { ...this.#limits, timeoutMs: this.#helloMs });
      this.#requireOpen();
      const received = outcome.kind === "line" ? outcome.line : child.unfinished;
      const exchange = this.#exchange(child, received, expectedHello(id), sent);
      if (outcome.kind !== "line") throw new ProtocolError(...this.#failedStart(outcome), exchange);
      const { status, reason } = fieldsOf(exchange);
      if (status !== "ok" && typeof reason === "string")
        throw new ProtocolError("did not start", reason.replace(/\.?$/, "."), exchange);
      const { name, version, capabilities } = parseReply(helloReplySchema, id, exchange);
      this.#life = { child, identity: { name, version, capabilities }, megabytesAtStart: child.megabytes() };
      return this.#life;
    } catch (error) {
      if (error instanceof ProtocolError) error.isAtStart = true;
      await this.#discard();
      throw error;
    }
  }

  /** The first line names the finding, so the figures go in the second. */
  #failure(outcome: Exclude<Outcome, { kind: "line" }>): string {
    switch (outcome.kind) {
      case "exited":
        return `the adapter crashed\n${outcome.how}`;
      case "silent":
        return `the adapter hung, and ran out of time\nthe limit is ${this.#limits.timeoutMs / 1000} s (--call-time)`;
      case "swollen":
        return `the adapter ran out of memory\nthe limit is ${this.#limits.memoryMb} MB (--call-memory)`;
    }
  }

  #failedStart(outcome: Exclude<Outcome, { kind: "line" }>): [problem: string, wayOut: string] {
    switch (outcome.kind) {
      case "exited":
        return [`did not start: ${outcome.how}`, "Check that it runs by hand, and waits for lines on standard input."];
      case "silent":
        return [
          `did not answer hello in ${this.#helloMs / 1000} s`,
          "Read standard input line by line, end each reply with a line break, and flush standard output.",
        ];
      case "swollen":
        return [`took more than ${this.#limits.memoryMb} MB to start`, "Raise --call-memory."];
    }
  }

  #exchange(child: Child, received: string, expected: string, sent?: string): Exchange {
    return { label: this.#launch.label, sent, received, expected, stderr: child.stderr };
  }

  async #discard(): Promise<void> {
    this.#life = undefined;
    await this.#child?.kill();
  }

  #requireOpen(): void {
    if (this.#closing) throw new InputError(`The adapter "${this.#launch.label}" was closed.`);
  }

  #scratchFolder(): Scratch {
    this.#scratch ??= new Scratch("laws-adapter");
    return this.#scratch;
  }
}
