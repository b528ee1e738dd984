import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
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
  const folders = [before, after, ...(against === undefined ? [] : [against])];
  const gatesFiles = byPlainName(gates === undefined ? [] : filesIn(gates));
  const pairings = matched(folders).map(([name, [earlier, later, reference]]) => ({
    name,
    before: earlier,
    after: later,
    gates: gates && join(gates, gatesFor(name, gatesFiles, gates)),
    against: against && (reference ?? join(against, name)),
  }));
  return { pairings, areFolders };
}

/** A Mac writes "ü" as two characters and Windows as one, and neither tells capitals apart. */
const plain = (name: string): string => name.normalize("NFC").toLowerCase();

function byPlainName(names: Iterable<string>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const name of names) groups.set(plain(name), [...(groups.get(plain(name)) ?? []), name]);
  return groups;
}

function ambiguous(folder: string, names: readonly string[]): InputError {
  return new InputError(
    `${folder} has ${names.join(" and ")}, which differ only in capitals or in how an accent is stored, so either could be meant. Remove or rename one.`,
  );
}

/** Each name, with its file in each folder. Names that differ only in spelling must be the same in every folder. */
function matched(folders: readonly string[]): [name: string, paths: (string | undefined)[]][] {
  const documents = folders.map(documentsIn);
  const groups = documents.map((each) => byPlainName(each.keys()));
  return [...new Set(groups.flatMap((each) => [...each.keys()]))]
    .flatMap((key): ReturnType<typeof matched> => {
      const names = groups.map((each) => each.get(key) ?? []);
      const crowded = names.findIndex((each) => each.length > 1);
      if (crowded < 0)
        return [
          [names[1]?.[0] ?? (names.flat()[0] as string), names.map(([name = ""], at) => documents[at]?.get(name))],
        ];
      const spellings = names[crowded] as string[];
      if (names.some((each) => each.length > 0 && String(each) !== String(spellings)))
        throw ambiguous(folders[crowded] as string, spellings);
      return spellings.map((name) => [name, documents.map((each) => each.get(name))]);
    })
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => name.split(sep).join("/"));
}

function gatesFor(document: string, files: ReadonlyMap<string, string[]>, folder: string): string {
  const wanted = document.replace(/\.\w+$/, ".json");
  const found = files.get(plain(wanted)) ?? [wanted];
  if (found.length > 1 && !found.includes(wanted)) throw ambiguous(folder, found);
  return found.length > 1 ? wanted : (found[0] as string);
}
