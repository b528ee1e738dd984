import type { EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { ensure } from "../ooxml/properties.js";
import { inlineAncestors, wrappers } from "../ooxml/vocabulary.js";
import { nthInline } from "./address.js";
import { untag } from "./decide.js";
import type { Editor } from "./editor.js";
import { requireWritable } from "./new-content.js";
import { Refusal } from "./refusal.js";
import { pointAt, put } from "./text-edits.js";

/** Puts a range around each of the two tags of a control or the like. */
export function markTags(wrapper: Node, kind: "Ins" | "Del" | "MoveFrom" | "MoveTo", editor: Editor): void {
  const content = wrapper.name === "w:sdt" ? ensure(wrapper, "sdtContent") : wrapper;
  const [opening, closing] = [editor.range(wrapper, `customXml${kind}`), editor.range(wrapper, `customXml${kind}`)];
  wrapper.before(opening[0]);
  content.insert((content.child(`${wrapper.name}Pr`)?.index ?? -1) + 1, [opening[1]]).append(closing[0]);
  wrapper.after(closing[1]);
}

export function insertControl(paragraph: Node, edit: EditOf<"insert-control">, editor: Editor): void {
  const point = pointAt(paragraph, edit.at.start, edit.attach, editor);
  const near = point.holder;
  const control = near.create(
    "sdt",
    {},
    near.create("sdtPr", {}, near.create("tag", { val: requireWritable(edit.tag, "the tag") })),
    near.create("sdtContent", {}, ...editor.type(near, edit.text, point.properties)),
  );
  put(point, [control]);
  if (editor.tracks) markTags(control, "Ins", editor);
}

export function deleteControl(paragraph: Node, { index }: EditOf<"delete-control">, editor: Editor): void {
  const control = nthInline(paragraph, index, "control", ({ name }) => name === "w:sdt");
  if (inlineAncestors(control).some(({ name }) => wrappers.has(name)))
    throw new Refusal("the control lies inside a pending revision");
  if (editor.tracks) markTags(control, "Del", editor);
  else untag(control);
}
