import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A path among the files that ship with docx-laws. */
export function shipped(...segments: string[]): string {
  return join(fileURLToPath(new URL("../../..", import.meta.url)), ...segments);
}

/** A path in the user's cache. */
export function cached(...segments: string[]): string {
  const { LAWS_CACHE, XDG_CACHE_HOME } = process.env;
  return join(LAWS_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "docx-laws"), ...segments);
}

export function ownVersion(): string {
  return (JSON.parse(readFileSync(shipped("package.json"), "utf8")) as { version: string }).version;
}
