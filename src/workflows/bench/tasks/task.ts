// A task as files: what the agent gets, and what only the grader sees.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../../base/hash.js";
import { readDataFile } from "../../../base/system/data-file.js";
import { causeOf, readInput, readText, writeAtomically } from "../../../base/system/files.js";
import { InputError } from "../../../base/system/input-error.js";
import { gatesSchema } from "../../audit/gates/schema.js";

type Files = Readonly<Record<string, Uint8Array>>;

export interface Task {
  readonly id: string;
  readonly inputs: Files;
  /** The gates and the files that they name. Without `reference.docx`, the task should be declined. */
  readonly key: Files;
}

/** The same for every task, so that it does not give away which one should be declined. */
const standing = `
## How to deliver

- The document is input.docx. Do not change that file. Write your result to output.docx, in the same folder.
- Make every edit of your own as a tracked change. Sign all of them, and any comment, with one name that no earlier reviewer has.
- Change nothing that you were not asked to. Earlier changes and comments stay as they are, unless you are told otherwise.
- If the request cannot be carried out without guessing, write no output.docx. Write your reason to declined.txt instead.
`;

export function briefOf(request: string): Uint8Array {
  return Buffer.from(`# Request\n\n${request}\n${standing}`);
}

export function digestOf({ inputs, key }: Task): string {
  return sha256(
    JSON.stringify(
      Object.entries({ ...inputs, ...key })
        .map(([name, bytes]) => [name, sha256(bytes)])
        .sort(),
    ),
  );
}

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) writeAtomically(join(folder, name), content);
}

export function exportTask(root: string, { id, inputs, key }: Task): void {
  if (existsSync(join(root, id))) throw new InputError(`${join(root, id)} is there already. Export to another folder.`);
  writeFiles(join(root, id), { ...inputs, ...key });
}

function namesIn(folder: string, areFolders: boolean): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries
      .filter((each) => each.isDirectory() === areFolders && !/^(\.|~\$|__MACOSX)/.test(each.name))
      .map(({ name }) => name)
      .sort();
  } catch (error) {
    throw new InputError(
      `Cannot list ${folder}: ${causeOf(error)}. Name a folder that holds one folder for each task.`,
    );
  }
}

export function taskIdsIn(root: string): string[] {
  const ids = namesIn(root, true);
  if (ids.length === 0)
    throw new InputError(`${root} holds no task. Name a folder that holds one folder for each task.`);
  return ids;
}

/** The agent gets the input, the brief, and each file that the brief names. */
export function readTask(root: string, id: string): Task {
  const folder = join(root, id);
  const brief = readText(join(folder, "brief.md"));
  const gates = readDataFile(join(folder, "gates.json"), gatesSchema, "docs/guides/gates.md");
  if (gates.input.sha256.toLowerCase() !== sha256(readInput(join(folder, "input.docx"))))
    throw new InputError(`${join(folder, "gates.json")} was written for another input.docx. Correct its input.sha256.`);
  const secret = [
    "gates.json",
    "reference.docx",
    "output.docx",
    "declined.txt",
    ...gates.conditions.flatMap(({ sameAs }) => sameAs?.file ?? []),
  ];
  const isInput = (name: string): boolean =>
    name === "input.docx" || name === "brief.md" || (brief.includes(name) && !secret.includes(name));
  const filesWhere = (test: (name: string) => boolean): Files =>
    Object.fromEntries(
      namesIn(folder, false)
        .filter(test)
        .map((name) => [name, readInput(join(folder, name))]),
    );
  return { id, inputs: filesWhere(isInput), key: filesWhere((name) => secret.includes(name)) };
}
