import type { EditOf } from "../../base/protocol/edits.js";
import { isStrict } from "../ooxml/namespaces.js";
import type { Node } from "../ooxml/node.js";
import { findPart } from "../ooxml/parts.js";
import { ensure, place, removeAll } from "../ooxml/properties.js";
import { paragraphsIn } from "./address.js";
import type { Editor } from "./editor.js";
import { givenProperties } from "./given-properties.js";
import { colour, reformat, replaceAll, type Setting, setAll, setAttribute, setProperty } from "./reformat.js";
import { Refusal } from "./refusal.js";
import type { Surroundings } from "./surroundings.js";
import { enclosing } from "./table-edits.js";
import { runsOf } from "./text-edits.js";

const deepestLevel = 8;

function runChange(near: Node, edit: EditOf<"format-run" | "format-mark">): (properties: Node) => void {
  const given = givenProperties(near, "rPr", edit.runProperties);
  if (given) return (properties) => replaceAll(properties, given);
  const { bold: b, italic: i, strike, underline, color, halfPoints } = edit.format;
  const settings = { b, i, strike, u: underline && "single", color: colour(color), sz: halfPoints?.toString() };
  return (properties) => setAll(properties, settings);
}

function change(holder: Node, local: string, settings: Record<string, Setting>, editor: Editor): void {
  if (Object.values(settings).some((setting) => setting !== undefined))
    reformat(ensure(holder, local), editor, (properties) => setAll(properties, settings));
}

/** Replaces all the properties that are given as XML, and says whether any were. */
function replaceGiven(holder: Node, given: Record<string, string | undefined>, editor: Editor): boolean {
  for (const [local, xml] of Object.entries(given)) {
    const wanted = givenProperties(holder, local, xml);
    if (!wanted) continue;
    reformat(ensure(holder, local), editor, (properties) => {
      if (local !== "tblGrid") return replaceAll(properties, wanted);
      removeAll(properties, "w:gridCol");
      properties.insert(0, wanted.elements);
    });
  }
  return Object.values(given).some((xml) => xml !== undefined);
}

function shade(fill: string | undefined): Setting {
  return fill === undefined ? undefined : { val: "clear", color: "auto", fill: colour(fill) as string };
}

export function formatRun(paragraph: Node, edit: EditOf<"format-run">, editor: Editor): void {
  const apply = runChange(paragraph, edit);
  for (const run of runsOf(paragraph, edit.at, editor)) reformat(ensure(run, "rPr"), editor, apply);
}

export function formatMark(paragraph: Node, edit: EditOf<"format-mark">, editor: Editor): void {
  reformat(ensure(ensure(paragraph, "pPr"), "rPr"), editor, runChange(paragraph, edit));
}

export function formatParagraph(paragraph: Node, edit: EditOf<"format-paragraph">, editor: Editor): void {
  const given = givenProperties(paragraph, "pPr", edit.paragraphProperties);
  reformat(ensure(paragraph, "pPr"), editor, (properties) => {
    if (given) return replaceAll(properties, given);
    setAll(properties, { jc: edit.format.alignment, keepNext: edit.format.keepNext });
    setAttribute(properties, "spacing", "after", edit.format.spacingAfter);
  });
}

async function definitions({ archive }: Surroundings, type: string, name: string): Promise<Node[]> {
  const part = await findPart(archive, type);
  return part ? (await archive.read(part)).elements.filter((each) => each.name === name) : [];
}

export async function setStyle(
  paragraph: Node,
  { style }: EditOf<"set-style">,
  editor: Editor,
  surroundings: Surroundings,
): Promise<void> {
  const pStyle = (await definitions(surroundings, "styles", "w:style"))
    .find((each) => (each.get("type") ?? "paragraph") === "paragraph" && each.child("w:name")?.get("val") === style)
    ?.get("styleId");
  if (pStyle === undefined) throw new Refusal(`there is no paragraph style named ${style}`);
  change(paragraph, "pPr", { pStyle }, editor);
}

export async function setNumbering(
  paragraph: Node,
  { list, level }: EditOf<"set-numbering">,
  editor: Editor,
  surroundings: Surroundings,
): Promise<void> {
  const properties = ensure(paragraph, "pPr");
  if (list === undefined) return reformat(properties, editor, () => removeAll(properties, "w:numPr"));
  const numId = (await definitions(surroundings, "numbering", "w:num"))[list]?.get("numId");
  if (numId === undefined) throw new Refusal(`there is no list ${list}`);
  if (level > deepestLevel) throw new Refusal(`a list has no level beyond ${deepestLevel}`);
  const numbering = properties.create("numPr");
  numbering.append(numbering.create("ilvl", { val: String(level) }), numbering.create("numId", { val: numId }));
  if (editor.tracks && !properties.child("w:numPr") && !properties.child("w:pPrChange"))
    place(properties, numbering.append(editor.record(numbering, "ins")));
  else reformat(properties, editor, () => setProperty(properties, numbering));
}

export function formatSection(
  paragraph: Node,
  { format, sectionProperties }: EditOf<"format-section">,
  editor: Editor,
  { root }: Surroundings,
): void {
  const body = root.child("w:body");
  if (!body) throw new Refusal("only the body has sections");
  const paragraphs = paragraphsIn(body);
  const section = [...paragraphs.slice(paragraphs.indexOf(paragraph)).map((each) => each.child("w:pPr")), body]
    .map((holder) => holder?.child("w:sectPr"))
    .find(Boolean);
  if (!section) throw new Refusal("the section has no properties to change");
  if (replaceGiven(section.parent as Node, { sectPr: sectionProperties }, editor)) return;
  reformat(section, editor, () => {
    setAll(section, { vAlign: format.verticalAlignment });
    setAttribute(section, "pgNumType", "start", format.firstPageNumber);
  });
}

export function formatTable(paragraph: Node, edit: EditOf<"format-table">, editor: Editor): void {
  const { format, tableProperties: tblPr, gridProperties: tblGrid } = edit;
  if (replaceGiven(enclosing(paragraph, "tbl"), { tblPr, tblGrid }, editor)) return;
  const jc = format.alignment === "right" && isStrict(paragraph) ? "end" : format.alignment;
  change(enclosing(paragraph, "tbl"), "tblPr", { jc, shd: shade(format.shading) }, editor);
}

export function formatRow(paragraph: Node, edit: EditOf<"format-row">, editor: Editor): void {
  const { format, rowProperties: trPr, exceptionProperties: tblPrEx } = edit;
  const row = enclosing(paragraph, "tr");
  if (replaceGiven(row, { trPr, tblPrEx }, editor)) return;
  change(row, "trPr", { cantSplit: format.cantSplit, trHeight: format.height?.toString() }, editor);
  change(row, "tblPrEx", { shd: shade(format.shading) }, editor);
}

export function formatCell(paragraph: Node, { format, cellProperties }: EditOf<"format-cell">, editor: Editor): void {
  if (replaceGiven(enclosing(paragraph, "tc"), { tcPr: cellProperties }, editor)) return;
  change(enclosing(paragraph, "tc"), "tcPr", { vAlign: format.verticalAlignment, shd: shade(format.shading) }, editor);
}
