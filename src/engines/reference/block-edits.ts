import type { EditOf } from "../../protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { removeAll } from "../ooxml/properties.js";
import { wrappers } from "../ooxml/vocabulary.js";
import { type Editor, settledCopy } from "./editor.js";
import { Refusal } from "./refusal.js";
import { hasSubstance } from "./sweep.js";
import { pointAt } from "./text-edits.js";

function markFormat(paragraph: Node | undefined): Node | undefined {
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

/** The first half gets the new mark, so that taking that mark away restores the paragraph. */
function splitAt(paragraph: Node, index: number, editor: Editor): void {
  const start = (paragraph.child("w:pPr")?.index ?? -1) + 1;
  paragraph.before(paragraphLike(paragraph, editor).append(...paragraph.children.splice(start, index - start)));
}

export function splitParagraph(paragraph: Node, { at, attach }: EditOf<"split-paragraph">, editor: Editor): void {
  const { holder, index } = pointAt(paragraph, at.start, attach, editor);
  if (holder !== paragraph) throw new Refusal("a paragraph cannot be split inside a link, control or field");
  splitAt(paragraph, index, editor);
}

export function insertParagraph(paragraph: Node, { position, text }: EditOf<"insert-paragraph">, editor: Editor): void {
  const typed = editor.type(paragraph, text, markFormat(paragraph));
  if (position === "before") paragraph.before(paragraphLike(paragraph, editor).append(...typed));
  else {
    splitAt(paragraph, paragraph.children.length, editor);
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

export function deleteParagraph(paragraph: Node, editor: Editor): void {
  if ((nextBlock(paragraph)?.name ?? "w:sectPr") === "w:sectPr")
    throw new Refusal("the last paragraph of a story or cell cannot be deleted");
  editor.strikeAll(paragraph);
}

export function rowOf(paragraph: Node): Node {
  const row = paragraph.ancestors().find(({ name }) => name === "w:tr");
  if (!row) throw new Refusal("the paragraph is not in a table");
  return row;
}

export function insertRow(paragraph: Node, { position, cells }: EditOf<"insert-row">, editor: Editor): void {
  const row = rowOf(paragraph);
  const models = row.elements.filter(({ name }) => name === "w:tc");
  if (models.length !== cells.length) throw new Refusal(`the row has ${models.length} cells, not ${cells.length}`);
  const propertiesOf = (holder: Node | undefined): Node[] =>
    (holder?.elements ?? []).filter(({ name }) => /^w:(tblPrEx|trPr|tcPr|pPr)$/.test(name)).map(settledCopy);

  const created = row.create("tr", {}, ...propertiesOf(row));
  for (const [index, model] of models.entries()) {
    const last = model.children.findLast(({ name }) => name === "w:p");
    const properties = propertiesOf(last);
    for (const each of properties) removeAll(each, "w:sectPr");
    const content = row.create("p", {}, ...properties, ...editor.type(row, cells[index] ?? "", markFormat(last)));
    created.append(row.create("tc", {}, ...propertiesOf(model), editor.announce(content)));
  }
  row[position](editor.announce(created));
}
