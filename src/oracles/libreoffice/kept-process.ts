import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import type { Installation } from "../../base/system/find-libreoffice.js";
import { shipped } from "../../base/system/locations.js";

const messageSchema = z.discriminatedUnion("status", [
  z.object({ status: z.literal("started"), group: z.int().min(2) }),
  z.object({ status: z.literal("loaded"), text: z.string() }),
  z.object({ status: z.literal("refused"), reason: z.string() }),
  z.object({ status: z.enum(["ready", "crashed", "gone"]) }),
]);
type Message = z.infer<typeof messageSchema>;

export type Reply = Exclude<Message, { status: "started" }> | { status: "exited" } | { status: "silent" };

const graceMs = 5_000;

/** A Python script that owns a LibreOffice and a temporary folder, and ends both when its input closes. */
export class KeptProcess {
  readonly #folder: string = join(tmpdir(), `docx-laws-office-${randomBytes(8).toString("hex")}`);
  readonly #python: string;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #closed: Promise<void>;
  readonly #replies: Reply[] = [];
  #wake: (() => void) | undefined;
  #group: number | undefined;
  #exited = false;
  #ended = false;
  #stderr = "";

  constructor(installation: Installation, script: "bridge.py" | "keeper.py", args: string[]) {
    this.#python = installation.python;
    // Detached, so that Ctrl-C at the terminal reaches only the runner, which closes its children in order.
    this.#child = spawn(installation.python, ["-B", shipped("libreoffice", script), this.#folder, ...args], {
      detached: true,
      windowsHide: true,
    });
    // A broken pipe means that the script exited, which is reported below.
    this.#child.stdin.on("error", () => {});
    this.#child.on("error", (error) => this.#note(error.message));
    this.#child.stderr.setEncoding("utf8").on("data", (text: string) => this.#note(text));
    createInterface({ input: this.#child.stdout }).on("line", (line) => this.#receive(line));
    this.#child.on("exit", (code) => {
      if (code !== 0) this.#killGroup();
    });
    this.#closed = new Promise((resolve) => {
      this.#child.on("close", () => {
        this.#exited = true;
        this.#wake?.();
        resolve();
      });
    });
  }

  /** The end of what the script and LibreOffice wrote to standard error. */
  get stderr(): string {
    return this.#stderr.trim();
  }

  get ended(): boolean {
    return this.#ended;
  }

  send(document: Uint8Array): void {
    this.#child.stdin.write(`${Buffer.from(document).toString("base64")}\n`);
  }

  async reply(timeoutMs: number): Promise<Reply> {
    if (this.#replies.length === 0 && !this.#exited) {
      let watchdog: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        // If this thread was busy past the deadline, a reply that came in time is still in the pipe.
        watchdog = setTimeout(() => setImmediate(resolve), timeoutMs);
      });
      clearTimeout(watchdog);
    }
    return this.#replies.shift() ?? { status: this.#exited ? "exited" : "silent" };
  }

  async end(): Promise<void> {
    this.#ended = true;
    this.#child.stdin.destroy();
    const lastResort = setTimeout(() => this.#child.kill("SIGKILL"), graceMs);
    await this.#closed;
    clearTimeout(lastResort);
    // Only a script that was killed leaves its folder.
    if (existsSync(this.#folder)) {
      spawnSync(this.#python, [shipped("libreoffice", "keeper.py"), this.#folder], { windowsHide: true });
    }
  }

  #receive(line: string): void {
    let message: Message;
    try {
      message = messageSchema.parse(JSON.parse(line));
    } catch {
      this.#note(`${line}\n`);
      return;
    }
    if (message.status === "started") {
      this.#group = message.group;
    } else {
      this.#replies.push(message);
      this.#wake?.();
    }
  }

  #note(text: string): void {
    this.#stderr = (this.#stderr + text).slice(-2_000);
  }

  /** For a script that was itself killed, and so could not end its LibreOffice. */
  #killGroup(): void {
    try {
      if (this.#group) process.kill(process.platform === "win32" ? this.#group : -this.#group, "SIGKILL");
    } catch {
      // It has ended already.
    }
    this.#child.stdout.destroy();
    this.#child.stderr.destroy();
  }
}
