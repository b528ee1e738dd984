import type { Edit, EditableStory } from "../../base/protocol/edits.js";
import type { ApplyRequest, Request } from "../../base/protocol/requests.js";
import type { Document, Reader } from "../../oracles/reader.js";
import { revise } from "../../runner/play/pair.js";
import { describeEdit } from "./describe-edit.js";
import { editsAt, spotsFor } from "./sample-edits.js";
import type { Step, Trial } from "./step.js";

export async function comparingStep(reader: Reader, input: Document, story: EditableStory): Promise<Step> {
  const trials: Trial[] = [];
  for (const kind of ["replace-text", "insert-paragraph"] as const) {
    const edit = editsAt(input.view, story, kind, spotsFor(kind)[0])[0] as Edit;
    const { document: revised } = await revise(reader, { document: input, edits: [] }, [edit], () => edit);
    const request = { verb: "compare" as const, author: "Cleo Park", edits: [edit] };
    trials.push({ asked: `compare with a copy that was made so: ${describeEdit(edit)}`, input, revised, request });
  }
  return { name: "compare", expects: "result", trials, otherwise: "take compare out of verbs" };
}

/** A redline must read, both ways, like the edits that made the pair, tracked. */
export function asTracking(request: Request): Exclude<Request, { verb: "compare" }> {
  if (request.verb !== "compare") return request;
  return { ...request, verb: "apply", mode: "tracked", date: "" } satisfies ApplyRequest;
}
