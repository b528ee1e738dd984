import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../base/system/input-error.js";
import { findCorpus } from "../../generators/corpus/find.js";

/** A file's path, or its bytes. */
export type Source = string | Uint8Array;

/** The files of one audit. A side is missing where only the other folder has the name. */
export interface Pairing {
  readonly name: string;
  readonly before: Source | undefined;
  readonly after: Source | undefined;
  readonly gates: string | undefined;
  readonly against: Source | undefined;
}

function isFolder(path: Source): boolean {
  if (typeof path !== "string") return false;
  if (!existsSync(path)) throw new InputError(`Cannot read ${path}: there is no such file or folder. Check the path.`);
  return statSync(path).isDirectory();
}

function documentsIn(folder: string): Map<string, string> {
  try {
    return new Map(findCorpus([folder]).files.map(({ file, path }) => [file, path]));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message.replace("corpus", "folder")) : error;
  }
}

export function pairFiles(given: { before: Source; after: Source; gates?: string; against?: Source }): {
  pairings: Pairing[];
  areFolders: boolean;
} {
  const { before, after, gates, against } = given;
  const areFolders = isFolder(before);
  const odd = [after, gates, against].find((path) => path !== undefined && isFolder(path) !== areFolders);
  if (odd !== undefined) {
    const [folder, file] = (areFolders ? [before, odd] : [odd, before]).map((each) =>
      typeof each === "string" ? each : "the other input",
    );
    throw new InputError(`${folder} is a folder, and ${file} is a file. Give only files, or only folders.`);
  }
  if (!areFolders || typeof before !== "string" || typeof after !== "string" || typeof against === "object") {
    const name = typeof after === "string" ? basename(after) : "document";
    return { pairings: [{ name, before, after, gates, against }], areFolders };
  }
  const [earlier, later] = [documentsIn(before), documentsIn(after)];
  const references = against === undefined ? [] : documentsIn(against).keys();
  const pairings = [...new Set([...earlier.keys(), ...later.keys(), ...references])].sort().map((name) => ({
    name,
    before: earlier.get(name),
    after: later.get(name),
    gates: gates && join(gates, name.replace(/\.\w+$/, ".json")),
    against: against && join(against, name),
  }));
  return { pairings, areFolders };
}
