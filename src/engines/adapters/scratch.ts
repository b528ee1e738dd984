import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { causeOf } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { shipped } from "../../base/system/locations.js";
import { clearAway, markOf, ownerFileOf, type ScratchKind, sweep } from "./leftovers.js";
import { ProcessTree } from "./process-tree.js";

/** A shell takes no memory to speak of while it waits. Each line is the group to end, and the end of input is our death. */
const watching = 'while read -r line; do group=$line; done; exec "$0" "$@" "$group"';

/** A temporary folder and the processes that work in it. Neither outlasts this process, however it ends. */
export class Scratch {
  readonly folder: string;
  /** For the environment of each process that is started. */
  readonly env: Readonly<Record<string, string>>;
  readonly #watcher: ChildProcess | undefined;
  readonly #forget: () => void;
  #tree: ProcessTree | undefined;

  constructor(kind: ScratchKind) {
    try {
      const temporary = realpathSync(tmpdir());
      sweep(temporary);
      this.folder = mkdtempSync(join(temporary, `${kind}-`));
      writeFileSync(ownerFileOf(this.folder), "");
    } catch (error) {
      throw new InputError(`Cannot make a folder in ${tmpdir()}: ${causeOf(error)}. Set TMPDIR to another place.`);
    }
    this.env = { [markOf(this.folder)]: "1" };
    // Windows itself ends a process's children with it.
    if (process.platform !== "win32") {
      const cleaner = [process.execPath, shipped("dist", "engines", "adapters", "after-death.js")];
      this.#watcher = spawn("/bin/sh", ["-c", watching, ...cleaner, this.folder, ownerFileOf(this.folder)], {
        detached: true,
        stdio: ["pipe", "ignore", "ignore"],
      });
      for (const each of [this.#watcher, this.#watcher.stdin as Socket]) each.on("error", () => {}).unref();
    }
    this.#forget = onExit(() => this.#clear());
  }

  /** Takes charge of a child that leads its own group. The one before it must have exited. */
  adopt(child: ChildProcess): ProcessTree {
    const tree = new ProcessTree(child.pid as number, markOf(this.folder));
    this.#tree = tree;
    this.#watcher?.stdin?.write(`${child.pid}\n`);
    child.once("exit", () => {
      tree.killRemains();
      if (this.#watcher?.stdin?.writable) this.#watcher.stdin.write("\n");
    });
    return tree;
  }

  remove(): void {
    this.#forget();
    this.#clear();
  }

  #clear(): void {
    this.#tree?.kill();
    clearAway(this.folder, ownerFileOf(this.folder));
    this.#watcher?.kill("SIGKILL");
  }
}
