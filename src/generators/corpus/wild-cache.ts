import { existsSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../../base/system/locations.js";
import { readWildLock } from "./wild-lock.js";

export function wildFolder(): string {
  return cached("corpus", "wild");
}

/** The locked documents that are in the cache, in the lock's order. It never downloads. */
export function fetchedWild(): { folder: string; files: string[]; total: number } {
  const folder = wildFolder();
  const paths = readWildLock().documents.map(({ file }) => join(folder, file));
  // A document gets its name only after its hash is checked, so there is no need to hash it on every run.
  return { folder, files: paths.filter((path) => existsSync(path)), total: paths.length };
}
