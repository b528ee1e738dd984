import type { Address, Edit } from "../../base/protocol/edits.js";
import { storyAt } from "../view/boxes.js";
import { outlineOf, type Paragraph } from "../view/outline.js";
import type { Section } from "../view/sections.js";
import { thingsIn } from "../view/things.js";
import { closeOf, opens, type Token } from "../view/token.js";
import type { View } from "../view/view.js";
import { listsOf, sectionAfter } from "./format-edits.js";

export interface Target extends Section {
  readonly paragraph: Paragraph;
}

/** The paragraph at an address, if it is there and has the text that the address gives. */
export function locate(view: View, at: Address): Target | undefined {
  const section = storyAt(view, at);
  const paragraph = section && outlineOf(section.story)[at.paragraph];
  return section && paragraph?.text === at.paragraphText ? { ...section, paragraph } : undefined;
}

export function isTableEdit(kind: Edit["kind"]): boolean {
  return kind !== "insert-table" && /-(row|table|column|cells?)$/.test(kind);
}

/** Whether the document has all that an edit names. */
export function isLocated(view: View, edit: Edit): boolean {
  const target = locate(view, edit.at);
  if (!target || (isTableEdit(edit.kind) && !target.paragraph.table)) return false;
  const { story, paragraph } = target;
  if ("to" in edit) return locate(view, edit.to)?.story === story;
  if (edit.kind === "format-section") return sectionAfter(story.tokens, paragraph.mark) >= 0;
  if (edit.kind === "set-numbering") return edit.list === undefined || edit.list < listsOf(view).length;
  if (!("index" in edit)) return true;
  const thing = thingsIn(story.tokens, paragraph, edit.kind)[edit.index];
  if (thing?.last === undefined) return false;
  return !("comment" in edit) || story.tokens[thing.first]?.link === `comment ${edit.comment.id}`;
}

/** The first and last token of the innermost table, row or cell around a paragraph. */
export function around({ story, paragraph }: Target, name: "w:tbl" | "w:tr" | "w:tc"): [number, number] {
  const first = paragraph.ancestors.findLast((at) => opens(story.tokens[at] as Token, name));
  if (first === undefined) throw new Error(`paragraph ${paragraph.number} is in no ${name}`);
  return [first, closeOf(story.tokens, first)];
}
