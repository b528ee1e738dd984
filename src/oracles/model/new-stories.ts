import type { EditOf } from "../../base/protocol/edits.js";
import { Trace } from "../boundaries/trace.js";
import { element } from "../view/element.js";
import { format, token, wrapped } from "../view/token.js";
import { type Part, partWithRole, type Story, type View } from "../view/view.js";
import type { RevisionWriter } from "./revision-writer.js";

export const superscript = format({ rPr: [element("w:vertAlign", { "w:val": "superscript" })] });

/** Adds a story to the part with that role, and the part if there is none. */
export function withStory(view: View, role: string, story: Story): View {
  const existing = partWithRole(view, role);
  const contentType = `application/vnd.openxmlformats-officedocument.wordprocessingml.${role}+xml`;
  const part: Part = existing ?? { name: `word/${role}.xml`, role, contentType, stories: [], trace: new Trace() };
  const grown = { ...part, stories: [...part.stories, story] };
  return { ...view, parts: existing ? view.parts.with(view.parts.indexOf(existing), grown) : [...view.parts, grown] };
}

export function withNote(view: View, { type, text }: EditOf<"insert-note">, writer: RevisionWriter): View {
  const number = writer.added(token("object", "run", element(`w:${type}Ref`), superscript));
  const tokens = wrapped("block", element(`w:${type}`), [
    number,
    ...writer.typed(` ${text}`, undefined),
    writer.newMark(),
  ]);
  return withStory(view, `${type}s`, { kind: type, id: writer.id, tokens });
}
