import type { EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { ensurePart } from "../ooxml/parts.js";
import { nthInline } from "./address.js";
import type { Editor } from "./editor.js";
import { newRun, textRuns } from "./new-content.js";
import { Refusal } from "./refusal.js";
import type { Surroundings } from "./surroundings.js";
import { pointAt, put } from "./text-edits.js";

const separatorIds = { separator: "-1", continuationSeparator: "0" };

function raised(content: Node): Node {
  return newRun(content, content.create("rPr", {}, content.create("vertAlign", { val: "superscript" })), content);
}

export async function insertNote(
  paragraph: Node,
  { at, attach, type, text }: EditOf<"insert-note">,
  editor: Editor,
  { archive, root }: Surroundings,
): Promise<void> {
  if (at.story !== "body") throw new Refusal("only the body can refer to a note");
  const notes = await archive.edit(await ensurePart(archive, `${type}s`));
  for (const [kind, id] of notes.elements.length === 0 ? Object.entries(separatorIds) : []) {
    const line = notes.create("p", {}, newRun(notes, undefined, notes.create(kind)));
    notes.append(notes.create(type, { type: kind, id }, line));
  }

  // Notes are numbered apart from revisions. A reference that has no note must not get this one.
  const taken = [...notes.elements, ...root.descendants().filter(({ name }) => name === `w:${type}Reference`)];
  const id = String(taken.reduce((highest, each) => Math.max(highest, Number(each.get("id")) || 0), 0) + 1);
  const runs = [raised(notes.create(`${type}Ref`)), ...textRuns(notes, ` ${text}`, undefined)];
  notes.append(notes.create(type, { id }, editor.announce(notes.create("p", {}, ...editor.inserted(runs)))));

  const point = pointAt(paragraph, at.start, attach, editor);
  put(point, editor.inserted([raised(point.holder.create(`${type}Reference`, { id }))]));
}

export function deleteNote(paragraph: Node, { index }: EditOf<"delete-note">, editor: Editor): void {
  const isReference = ({ name }: Node): boolean => name === "w:footnoteReference" || name === "w:endnoteReference";
  editor.strikeRun(editor.isolate(nthInline(paragraph, index, "note", isReference)));
}
