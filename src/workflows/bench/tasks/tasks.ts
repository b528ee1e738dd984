import { sha256 } from "../../../base/hash.js";
import { InputError } from "../../../base/system/input-error.js";
import { counterpartySave } from "../../../engines/counterparty/modelled.js";
import { referenceEngine } from "../../../engines/reference/reference.js";
import type { Document } from "../../../oracles/reader.js";
import { Editor } from "../../editing/editor.js";
import { Draw } from "../contracts/draw.js";
import { editingTasks } from "./editing.js";
import { jobTasks } from "./jobs.js";
import type { Definition, Plan, Step } from "./plan.js";
import { resolvingTasks } from "./resolving.js";
import { scaleTasks } from "./scale.js";
import { briefOf, type Task } from "./task.js";

const families = { resolving: resolvingTasks, editing: editingTasks, "whole jobs": jobTasks, scale: scaleTasks };
export const definitions: readonly (Definition & { family: string })[] = Object.entries(families).flatMap(
  ([family, own]) => own.map((each) => ({ ...each, family })),
);

export function definitionNamed(id: string): (typeof definitions)[number] {
  const found = definitions.find((each) => each.id === id);
  if (!found) throw new InputError(`There is no task ${id}. laws bench list names them.`);
  return found;
}

export function planOf(id: string, seed: number): Plan {
  return definitionNamed(id).plan(new Draw(`${seed} ${id}`));
}

/** What the reference engine makes of some steps. */
export async function perform(
  files: Task["inputs"],
  steps: readonly Step[],
  mode: "tracked" | "direct" = "tracked",
): Promise<Uint8Array> {
  const editor = new Editor(referenceEngine, (name) => files[name] as Uint8Array);
  let document: Document = editor.reader.read(files["input.docx"] as Uint8Array);
  for (const step of steps) {
    if ("edits" in step) document = await editor.edit(document, step.edits, "Agent", "2025-03-10T09:30:00Z", mode);
    else document = (await editor.resolve(document, step.decision, step)).document;
  }
  return document.bytes;
}

export async function drawTask(id: string, seed: number): Promise<Task> {
  const { contract, earlier = [], brief, files = {}, conditions, allowResolve = [], solution } = planOf(id, seed);
  const editor = new Editor(referenceEngine, () => new Uint8Array());
  let document = editor.reader.read(await contract.bytes());
  for (const [round, [author, ...wishes]] of earlier.entries())
    document = await editor.edit(document, wishes, author, `2025-02-1${round}T14:20:00Z`);
  const saved = (bytes: Uint8Array, name: string): Promise<Uint8Array> =>
    counterpartySave(bytes, `${seed} ${id} ${name}`);
  const input = await saved(document.bytes, "input");
  const inputs: Record<string, Uint8Array> = { "input.docx": input, "brief.md": briefOf(brief) };
  for (const [name, content] of Object.entries(files))
    inputs[name] =
      content instanceof Uint8Array
        ? content
        : await saved(await perform(inputs, [{ edits: content }], "direct"), name);
  const gates = {
    formatVersion: 1,
    input: { sha256: sha256(input) },
    allowResolve,
    otherChanges: "forbidden",
    otherDecisions: "forbidden",
    conditions,
  };
  return {
    id,
    inputs,
    key: {
      "gates.json": Buffer.from(`${JSON.stringify(gates, null, 2)}\n`),
      ...(solution && { "reference.docx": await perform(inputs, solution) }),
    },
  };
}
