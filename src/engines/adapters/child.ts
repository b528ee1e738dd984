import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { causeOf } from "../../base/system/files.js";
import type { Launch, Limits } from "./launch.js";
import type { ProcessTree } from "./process-tree.js";
import type { Scratch } from "./scratch.js";

export type Outcome =
  { kind: "line"; line: string } | { kind: "exited"; how: string } | { kind: "silent" } | { kind: "swollen" };

export const longestLine = 2 ** 22;
const stderrKept = 4_000;
const tickMs = 100;
/** A longer gap between two ticks means that this process was suspended or busy, and the child may have been too. */
const longestTickMs = 500;
const graceMs = 3_000;

/** One life of an adapter: lines in, lines out. */
export class Child {
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #tree: ProcessTree | undefined;
  readonly #closed: Promise<void>;
  readonly #lines: string[] = [];
  #unfinished = "";
  #stderr = "";
  #how: string | undefined;
  #isClosed = false;
  #wake: (() => void) | undefined;

  constructor({ command: [program, ...args], env }: Launch, scratch: Scratch) {
    const { folder } = scratch;
    // Detached, so that it leads a group that can be ended whole, and Ctrl-C reaches only the runner.
    const child = spawn(program, args, {
      env: { ...process.env, TMPDIR: folder, TMP: folder, TEMP: folder, ...scratch.env, ...env },
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.#process = child;
    this.#tree = child.pid === undefined ? undefined : scratch.adopt(child);
    // A broken pipe means that it exited, which is reported below.
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.#receive(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-stderrKept);
    });
    child.on("error", (error) => {
      this.#how ??= `${program} cannot be run: ${causeOf(error)}`;
    });
    child.on("exit", (code, signal) => {
      this.#how ??= signal ? `it was ended by ${signal}` : `it exited with code ${code}`;

      // A descendant that escaped may hold the pipes open.
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), graceMs).unref();
    });
    this.#closed = new Promise((resolve) => {
      child.on("close", () => {
        this.#isClosed = true;
        this.#wake?.();
        resolve();
      });
    });
  }

  get hasExited(): boolean {
    return this.#how !== undefined;
  }

  /** The end of what it wrote to standard error since the last line was sent. */
  get stderr(): string {
    return this.#stderr.trim();
  }

  /** What it has written since its last line break. */
  get unfinished(): string {
    return this.#unfinished.trim();
  }

  /** A line that nobody has waited for. */
  get unread(): string | undefined {
    return this.#lines[0];
  }

  megabytes(): number {
    return this.hasExited ? 0 : (this.#tree?.megabytes() ?? 0);
  }

  async exchange(line: string, { timeoutMs, memoryMb }: Limits): Promise<Outcome> {
    this.#stderr = "";
    this.#process.stdin.write(`${line}\n`);
    let [starved, excused] = [new Map<number, number>(), 0];
    for (let waited = 0; this.#lines.length === 0 && !this.#isClosed; ) {
      // On a busy machine a sound call can take any time, so the wait for a core is not held against it.
      if (waited > 0 && !this.hasExited && this.#tree) {
        const now = this.#tree.starvedMs();
        excused += Math.max(0, ...[...now].map(([pid, total]) => total - (starved.get(pid) ?? total)));
        starved = now;
      }
      if (!this.hasExited && waited - excused >= timeoutMs) return { kind: "silent" };
      if (waited > 0 && this.megabytes() > memoryMb) return { kind: "swollen" };
      const start = performance.now();
      await this.#tick();
      waited += Math.min(performance.now() - start, longestTickMs);
    }
    const reply = this.#lines.shift();
    return reply === undefined ? { kind: "exited", how: this.#how ?? "it exited" } : { kind: "line", line: reply };
  }

  /** Closes its input, and kills it if that does not end it soon. */
  async end(): Promise<void> {
    if (!this.hasExited) this.#tree?.survey();
    this.#process.stdin.end();
    const lastResort = setTimeout(() => this.#tree?.kill(), graceMs);
    await this.#closed;
    clearTimeout(lastResort);
  }

  kill(): Promise<void> {
    this.#tree?.kill();
    return this.#closed;
  }

  async #tick(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, tickMs);
    });
    clearTimeout(timer);
    // Whatever is in the pipes by now is read first.
    await new Promise(setImmediate);
  }

  #receive(text: string): void {
    // Two waiting lines break the protocol already, so a flood is not kept.
    if (this.#lines.length > 1) return;
    const lines = (this.#unfinished + text).split("\n");
    this.#unfinished = lines.pop() ?? "";
    if (this.#unfinished.length > longestLine) {
      lines.push(this.#unfinished);
      this.#unfinished = "";
    }
    for (const line of lines) if (line.trim()) this.#lines.push(line.trim());
    if (this.#lines.length > 0) this.#wake?.();
  }
}
