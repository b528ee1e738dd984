import type { EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { removeAll } from "../ooxml/properties.js";
import { markFormat } from "./block-edits.js";
import type { Editor } from "./editor.js";
import { normalizedCopy } from "./new-content.js";
import { Refusal } from "./refusal.js";

const columnWidth = "2000";

/** The innermost table, row or cell around a paragraph. */
export function enclosing(paragraph: Node, local: "tbl" | "tr" | "tc"): Node {
  const found = paragraph.ancestors().find(({ name }) => name === `w:${local}`);
  if (!found) throw new Refusal("the paragraph is not in a table");
  return found;
}

export function newCell(near: Node, properties: Node | undefined, text: string, editor: Editor): Node {
  const paragraph = editor.announce(near.create("p", {}, ...editor.type(near, text, undefined)));
  return near.create("tc", {}, ...(properties ? [properties] : []), paragraph);
}

export function insertTable(paragraph: Node, { rows }: EditOf<"insert-table">, editor: Editor): void {
  const columns = rows.toSorted((a, b) => b.length - a.length)[0];
  if (!columns || rows.some(({ length }) => length === 0)) throw new Refusal("each row of a new table needs a cell");
  const create = paragraph.create.bind(paragraph);
  const cell = (text: string): Node =>
    newCell(paragraph, create("tcPr", {}, create("tcW", { w: columnWidth, type: "dxa" })), text, editor);
  paragraph.before(
    create(
      "tbl",
      {},
      create("tblPr", {}, create("tblW", { w: "0", type: "auto" })),
      create("tblGrid", {}, ...columns.map(() => create("gridCol", { w: columnWidth }))),
      ...rows.map((texts) => editor.announce(create("tr", {}, ...texts.map(cell)))),
    ),
  );
}

export function insertRow(paragraph: Node, { position, cells }: EditOf<"insert-row">, editor: Editor): void {
  const row = enclosing(paragraph, "tr");
  const models = row.elements.filter(({ name }) => name === "w:tc");
  if (models.length !== cells.length) throw new Refusal(`the row has ${models.length} cells, not ${cells.length}`);
  const propertiesOf = (holder: Node | undefined): Node[] =>
    (holder?.elements ?? []).filter(({ name }) => /^w:(tblPrEx|trPr|tcPr|pPr)$/.test(name)).map(normalizedCopy);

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
