import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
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

export function readInput(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${causeOf(error)}. Check the path.`);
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
