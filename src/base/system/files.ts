import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decode } from "../decoding.js";
import { InputError, messageOf } from "./input-error.js";

const causes: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "part of the path is not a folder",
  EEXIST: "part of the path is not a folder",
  EACCES: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
};

export function causeOf(error: unknown): string {
  return causes[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

const largestMegabytes = 512;

/** Refuses by size, before it reads. */
export function readBounded(path: string): Buffer {
  if (statSync(path).size > largestMegabytes * 2 ** 20) throw new RangeError(`it is over ${largestMegabytes} MB`);
  return readFileSync(path);
}

export function readInput(path: string): Buffer {
  try {
    return readBounded(path);
  } catch (error) {
    const wayOut =
      error instanceof RangeError
        ? "Give a smaller file. The limits are in docs/reference/documents.md#limits"
        : "Check the path";
    throw new InputError(`Cannot read ${path}: ${causeOf(error)}. ${wayOut}.`);
  }
}

/** A text file that a person may have saved. */
export function readText(path: string): string {
  const bytes = readInput(path);
  try {
    const text = decode(bytes);
    if (text.includes("\0")) throw new Error("it holds null characters, as UTF-16 without a byte-order mark does");
    return text;
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}. Save it as UTF-8.`);
  }
}

/** A reader sees the old file or the whole new one, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const draft = join(dirname(path), `.${basename(path)}.${randomUUID()}`);
  let drafted = false;
  try {
    mkdirSync(dirname(path), { recursive: true });
    drafted = true;
    writeFileSync(draft, content);
    renameSync(draft, path);
  } catch (error) {
    if (drafted) rmSync(draft, { force: true });
    throw new InputError(`Cannot write ${path}: ${causeOf(error)}. Choose another place.`);
  }
}

export function isSameFile(input: string, output: string): boolean {
  try {
    const [a, b] = [statSync(input, { bigint: true }), statSync(output, { bigint: true })];
    return a.dev === b.dev && a.ino === b.ino;
  } catch {
    return false;
  }
}
