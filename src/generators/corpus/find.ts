import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { causeOf } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { shipped } from "../../base/system/locations.js";
import { generatorVersion } from "../programs/program.js";
import { fetchedWild } from "./wild-cache.js";

export interface CorpusFile {
  readonly path: string;
  /** Relative to the folder that was named, so that a report holds no path of the machine. */
  readonly file: string;
  /** The seed and index of a synthetic document, which has no path. */
  readonly synthetic?: readonly [seed: number, index: number, isConventional: boolean];
  /** It is one of the templates, which have turns of their own on the default corpus. */
  readonly isTemplate?: boolean;
}

export interface Corpus {
  readonly files: readonly CorpusFile[];
  readonly starterOnly: boolean;
  /** Whether synthetic and long documents take their share of a run. */
  readonly isDefault?: boolean;
}

/** Runs of generator version 2 must find the documents that they had, and no others. */
export function starterCorpus(generator = generatorVersion): Corpus {
  const templates = generator > 2 ? filesAt(shipped("corpus", "templates")) : [];
  const files = [...filesAt(shipped("corpus", "starter")), ...templates.map((each) => ({ ...each, isTemplate: true }))];
  return { files, starterOnly: true, isDefault: true };
}

/** The documents in the given folders and files, or else the starter documents and those fetched. */
export function findCorpus(given: readonly string[], generator?: number): Corpus {
  if (given.length === 0) {
    const wild = fetchedWild().files.map((path) => ({ path, file: basename(path) }));
    return { files: [...starterCorpus(generator).files, ...wild], starterOnly: wild.length === 0, isDefault: true };
  }
  const files = new Map(given.flatMap(filesAt).map((each) => [each.path, each]));
  return { files: [...files.values()], starterOnly: false };
}

function filesAt(root: string): CorpusFile[] {
  let paths: string[];
  try {
    if (!statSync(root).isDirectory()) return [{ path: root, file: basename(root) }];
    paths = walk(root, new Set());
  } catch (error) {
    throw new InputError(
      `Cannot read the corpus ${root}: ${causeOf(error)}. Name a folder of .docx files, or one file.`,
    );
  }
  if (paths.length === 0) throw new InputError(`The corpus ${root} holds no .docx file. Name a folder that does.`);
  return paths.map((path) => ({ path, file: relative(root, path).split(sep).join("/") }));
}

function walk(folder: string, visited: Set<string>): string[] {
  if (visited.has(realpathSync(folder))) return [];
  visited.add(realpathSync(folder));
  // Word's lock files start with ~$, and macOS adds __MACOSX and ._ files to archives.
  const names = readdirSync(folder).filter((name) => !/^(~\$|\.|__MACOSX$)/.test(name));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return walk(path, visited);
    return /\.(docx|docm|dotx|dotm)$/i.test(name) ? [path] : [];
  });
}
