import type { Edit } from "../../base/protocol/edits.js";
import type { Document, Reader } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import { relocated } from "./relocate.js";
import { standIn } from "./stand-in.js";

/** The second document of a comparison, and the edits that made it from the first, each addressed in its turn. */
export interface Revised {
  readonly document: Document;
  readonly edits: readonly Edit[];
}

/** Makes further edits directly, one after another. One that finds no site is left out: any pair is a fair pair. */
export async function revise(
  reader: Reader,
  from: Revised,
  more: readonly Edit[],
  placed: (view: View, edit: Edit) => Edit | undefined = relocated,
): Promise<Revised> {
  let revised = from;
  for (const wanted of more) {
    const edit = placed(revised.document.view, wanted);
    if (!edit) continue;
    const direct = { verb: "apply", mode: "direct", author: "Reviser", date: "2025-01-01T00:00:00Z" } as const;
    const step = await standIn(reader, "revising", revised.document, { ...direct, edits: [edit] });
    if (step?.output?.revisionMarkup.length === 0) revised = { document: step.output, edits: [...revised.edits, edit] };
  }
  return revised;
}
