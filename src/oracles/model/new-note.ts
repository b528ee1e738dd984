import type { EditOf } from "../../base/protocol/edits.js";
import { element } from "../view/element.js";
import { format, token, wrapped } from "../view/token.js";
import type { View } from "../view/view.js";
import type { RevisionWriter } from "./revision-writer.js";
import { withStory } from "./with-story.js";

export const superscript = format({ rPr: [element("w:vertAlign", { "w:val": "superscript" })] });

export function withNote(view: View, { type, text }: EditOf<"insert-note">, writer: RevisionWriter): View {
  const number = writer.added(token("object", "run", element(`w:${type}Ref`), superscript));
  const tokens = wrapped("block", element(`w:${type}`), [
    number,
    ...writer.typed(` ${text}`, undefined),
    writer.newMark(),
  ]);
  return withStory(view, `${type}s`, { kind: type, id: writer.id, tokens });
}
