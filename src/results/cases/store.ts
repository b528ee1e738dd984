import { existsSync, lstatSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readDataFile } from "../../base/system/data-file.js";
import { readInput, writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { type Case, type CaseFiles, caseSchema } from "./format.js";
import { expectationOf, readmeOf } from "./readme.js";

export interface SavedCase {
  readonly folder: string;
  readonly description: Case;
  readonly source: Uint8Array;
}

const ownNames = [
  "source.docx",
  "input.docx",
  "revised.docx",
  "output.docx",
  "before.docx",
  "call-1.docx",
  "call-2.docx",
  "call-3.docx",
  "call-4.docx",
  "expected.txt",
  "sketch.json",
  "README.md",
  "case.json",
] as const;
export const caseFileNames: readonly string[] = ownNames;

/** The one place where a case is written. */
export function saveCase(folder: string, files: CaseFiles): void {
  const { description, source, input, revised, output, sketch, compared = [] } = files;
  const contents: Record<(typeof ownNames)[number], Uint8Array | string | undefined> = {
    "source.docx": source,
    "input.docx": input,
    "revised.docx": revised,
    "output.docx": output,
    "before.docx": compared[0],
    "call-1.docx": compared[1],
    "call-2.docx": compared[2],
    "call-3.docx": compared[3],
    "call-4.docx": compared[4],
    "expected.txt": `${expectationOf(files).join("\n")}\n`,
    "sketch.json": `${JSON.stringify(sketch)}\n`,
    "README.md": readmeOf(files),
    "case.json": `${JSON.stringify(description, null, 2)}\n`,
  };
  for (const [name, content] of Object.entries(contents)) {
    if (content) writeAtomically(join(folder, name), content);
    else rmSync(join(folder, name), { force: true });
  }
}

export function copyCase(from: string, to: string): void {
  for (const name of ownNames) {
    if (existsSync(join(from, name))) writeAtomically(join(to, name), readInput(ownFile(from, name)));
    else rmSync(join(to, name), { force: true });
  }
}

export function holdsCase(folder: string): boolean {
  return existsSync(join(folder, "case.json"));
}

export function readDescription(folder: string): Case {
  return readDataFile(ownFile(folder, "case.json"), caseSchema, "docs/guides/red-run.md");
}

/** `path` is a case's folder, or its case.json. */
export function loadCase(path: string): SavedCase {
  if (!existsSync(path)) throw new InputError(`Cannot read ${path}: there is no such case. Check the path.`);
  const isFolder = statSync(path).isDirectory();
  if (isFolder ? !holdsCase(path) : basename(path) !== "case.json")
    throw new InputError(`${path} is not a case. Name a folder that holds case.json, such as RUN/cases/ID.`);
  const folder = isFolder ? path : dirname(path);
  return { folder, description: readDescription(folder), source: readInput(ownFile(folder, "source.docx")) };
}

/** Cases come from strangers, and a link would let one read any file of this machine. */
function ownFile(folder: string, name: string): string {
  const path = join(folder, name);
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw new InputError(`${path} is not a plain file. A case is read only from its own folder: put a copy there.`);
  return path;
}
