import { lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Reply } from "../../base/protocol/requests.js";
import type { WireReply } from "../../base/protocol/wire.js";
import { causeOf } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { removeFolder } from "./leftovers.js";

const largestOutput = 512 * 2 ** 20;

/** The files of one call. They have a folder of their own, so that what an engine leaves beside them goes too. */
export class CallFiles {
  readonly input: string;
  readonly revised: string;
  readonly output: string;
  readonly #scratch: string;
  readonly #folder: string;
  readonly #lent: ReadonlyMap<string, Uint8Array>;

  constructor(scratch: string, id: number, bytes: Uint8Array, revised?: Uint8Array) {
    this.#scratch = scratch;
    this.#folder = join(scratch, `call-${id}`);
    this.input = join(this.#folder, `input-${id}.docx`);
    this.output = join(this.#folder, `output-${id}.docx`);
    this.revised = join(this.#folder, `revised-${id}.docx`);
    this.#lent = new Map([[this.input, bytes], ...(revised ? [[this.revised, revised] as const] : [])]);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      for (const [path, content] of this.#lent) writeFileSync(path, content);
    } catch (error) {
      throw new InputError(`Cannot write ${this.input}: ${causeOf(error)}. Set TMPDIR to another place.`);
    }
  }

  /** The reply, with the output and with what the files show of the adapter's conduct. */
  complete(reply: WireReply): Reply {
    const isUntouched = [...this.#lent].every(([path, bytes]) => contentOf(path, bytes.length)?.equals(bytes));
    const conduct = isUntouched ? {} : { inputChanged: true };
    if (reply.status !== "ok") {
      const left = lstatSync(this.output, { throwIfNoEntry: false }) ? { leftOutput: true } : {};
      return { status: reply.status, reason: this.#withoutPaths(reply.reason), ...conduct, ...left };
    }
    const output = contentOf(this.output, largestOutput);
    if (output) return { status: "ok", output, ...conduct };
    const reason = lstatSync(this.output, { throwIfNoEntry: false })
      ? "the adapter replied ok, but its output is not a readable file of a sane size"
      : "the adapter replied ok, but wrote no output file";
    return { status: "error", reason, ...conduct };
  }

  remove(): void {
    removeFolder(this.#folder);
  }

  /** A reason names a finding, so it must be the same in every run. */
  #withoutPaths(reason: string): string {
    let plain = reason;
    for (const name of ["input", "revised", "output"] as const)
      plain = plain.replaceAll(this[name], `${name}.docx`).replaceAll(basename(this[name]), `${name}.docx`);
    return plain.replaceAll(this.#folder, "…").replaceAll(this.#scratch, "…");
  }
}

function contentOf(path: string, largest: number): Buffer | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= largest ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}
