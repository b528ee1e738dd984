import type { EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { hasSubstance } from "../ooxml/runs.js";
import { wrappers } from "../ooxml/vocabulary.js";
import type { Editor } from "./editor.js";
import { givenProperties } from "./given-properties.js";
import { Refusal } from "./refusal.js";
import { strikeAll, strikeBetween } from "./strike.js";
import type { Surroundings } from "./surroundings.js";

import { pointAt, put } from "./text-edits.js";

export function markFormat(paragraph: Node | undefined): Node | undefined {
  return paragraph?.child("w:pPr")?.child("w:rPr");
}

/** An empty, inserted paragraph that looks like `model`, pending format changes and all. */
function paragraphLike(model: Node, editor: Editor): Node {
  const paragraph = model.create("p");
  const properties = model.child("w:pPr")?.elements.filter(({ name }) => name !== "w:sectPr") ?? [];
  const copies = properties.map((property) => {
    if (property.name !== "w:rPr") return property.copy();
    return model.create(
      "rPr",
      {},
      ...property.elements.filter(({ name }) => !wrappers.has(name)).map((each) => each.copy()),
    );
  });
  if (copies.length > 0) paragraph.append(editor.renumbered(model.create("pPr", {}, ...copies)));
  return editor.announce(paragraph);
}

function paragraphWith(properties: string | undefined, near: Node, editor: Editor): Node | undefined {
  const given = givenProperties(near, "pPr", properties);
  return given && editor.announce(near.create("p", {}, given));
}

/** The first half gets the new mark, so that taking that mark away restores the paragraph. */
function splitAt(paragraph: Node, index: number, first: Node): void {
  const start = (paragraph.child("w:pPr")?.index ?? -1) + 1;
  paragraph.before(first.append(...paragraph.children.splice(start, index - start)));
}

export function splitParagraph(paragraph: Node, edit: EditOf<"split-paragraph">, editor: Editor): void {
  const { holder, index } = pointAt(paragraph, edit.at.start, edit.attach, editor);
  if (holder !== paragraph) throw new Refusal("a paragraph cannot be split inside a link, control or field");
  const given = paragraphWith(edit.paragraphProperties, paragraph, editor);
  splitAt(paragraph, index, given ?? paragraphLike(paragraph, editor));
}

export function insertParagraph(paragraph: Node, edit: EditOf<"insert-paragraph">, editor: Editor): void {
  const given = paragraphWith(edit.paragraphProperties, paragraph, editor);
  const format = givenProperties(paragraph, "rPr", edit.runProperties) ?? markFormat(given ?? paragraph);
  const typed = editor.type(paragraph, edit.text, format);
  if (given) paragraph[edit.position](given.append(...typed));
  else if (edit.position === "before") paragraph.before(paragraphLike(paragraph, editor).append(...typed));
  else {
    splitAt(paragraph, paragraph.children.length, paragraphLike(paragraph, editor));
    paragraph.append(...typed);
  }
}

function nextBlock(paragraph: Node): Node | undefined {
  return paragraph.parent?.children.slice(paragraph.index + 1).find(hasSubstance);
}

export function joinParagraphs(paragraph: Node, editor: Editor): void {
  if (nextBlock(paragraph)?.name !== "w:p") throw new Refusal("no paragraph follows to join with");
  editor.strikeBlock(paragraph);
}

export function requireSuccessor(paragraph: Node, verb: string): void {
  if ((nextBlock(paragraph)?.name ?? "w:sectPr") === "w:sectPr")
    throw new Refusal(`the last paragraph of a story or cell cannot be ${verb}`);
}

export function deleteParagraph(paragraph: Node, editor: Editor): void {
  requireSuccessor(paragraph, "deleted");
  strikeAll(paragraph, editor);
}

export function deleteRange(paragraph: Node, edit: EditOf<"delete-range">, editor: Editor, { to }: Surroundings): void {
  if (to.parent !== paragraph.parent || to.index < paragraph.index)
    throw new Refusal("a range must end in a later paragraph of the same story, cell or control");
  // Empty stand-ins hold the two places while runs are cut and wrapped.
  const [first, last] = [paragraph.create("edge"), to.create("edge")];
  put(pointAt(paragraph, edit.at.start, "next", editor), [first]);
  put(pointAt(to, edit.to.end, "previous", editor), [last]);
  strikeBetween(first, last, editor);
  first.remove();
  last.remove();
}
