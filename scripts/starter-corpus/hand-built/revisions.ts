import type { Reviewer } from "../reviewers.js";
import { control } from "./controls.js";
import { cell, cellWidth, grid, row } from "./tables.js";
import { inline, p, run } from "./text.js";

function stamp({ author, date }: Reviewer, id = "{id}"): string {
  return `w:id="${id}" w:author="${author}"${date ? ` w:date="${date}"` : ""}`;
}

/** A revision without content: on a paragraph mark, a row, a cell or numbering. */
export function record(kind: string, by: Reviewer, attributes = ""): string {
  return `<w:${kind} ${stamp(by)}${attributes && ` ${attributes}`}/>`;
}

/** The properties of a paragraph mark. */
export function mark(...properties: string[]): string {
  return `<w:rPr>${properties.join("")}</w:rPr>`;
}

function wrap(kind: string, by: Reviewer, content: string): string {
  return `<w:${kind} ${stamp(by)}>${content}</w:${kind}>`;
}

export function ins(by: Reviewer, ...content: string[]): string {
  return wrap("ins", by, inline(...content));
}

export function del(by: Reviewer, ...content: string[]): string {
  const deleted = inline(...content).replace(/w:t\b/g, "w:delText");
  return wrap("del", by, deleted.replaceAll("w:instrText", "w:delInstrText"));
}

export function replaced(by: Reviewer, before: string, after: string): string {
  return del(by, before) + ins(by, after);
}

/** Text that one reviewer inserted and another then deleted. */
export function struck(inserter: Reviewer, deleter: Reviewer, text: string): string {
  return ins(inserter, del(deleter, text));
}

const contentRevision = { ins, del };
type Direction = keyof typeof contentRevision;

export function trackedParagraph(kind: Direction, by: Reviewer, properties: string, ...content: string[]): string {
  const runs = inline(...content);
  return p(properties + mark(record(kind, by)), runs && contentRevision[kind](by, runs));
}

export function trackedRow(kind: Direction, by: Reviewer, cells: string[]): string {
  const paragraphs = cells.map((text) => trackedParagraph(kind, by, "", text));
  return row(paragraphs, record(kind, by));
}

/** Word writes a cell's revision twice: among its properties, and again in a record of the old ones. */
function revisedCell(content: string, by: Reviewer, revision: string): string {
  return cell(content, revision + was("tcPr", by, cellWidth() + revision));
}

export function mergedCell(by: Reviewer, merge: "rest" | "cont", text = ""): string {
  return revisedCell(text, by, record("cellMerge", by, `w:vMerge="${merge}"`));
}

export function trackedCell(kind: Direction, by: Reviewer, text: string): string {
  return revisedCell(trackedParagraph(kind, by, "", text), by, record(kind === "ins" ? "cellIns" : "cellDel", by));
}

/** A record of the properties as they were before the change. */
export function was(
  kind: "rPr" | "pPr" | "sectPr" | "tblPr" | "tblPrEx" | "trPr" | "tcPr",
  by: Reviewer,
  old = "",
): string {
  return wrap(`${kind}Change`, by, old ? `<w:${kind}>${old}</w:${kind}>` : `<w:${kind}/>`);
}

export function gridWas(widths: number[]): string {
  return `<w:tblGridChange w:id="{id}">${grid(widths)}</w:tblGridChange>`;
}

export function reformatted(by: Reviewer, text: string, properties: string, old = ""): string {
  return run(text, properties + was("rPr", by, old));
}

function range(kind: string, key: string, by: Reviewer, attributes = ""): [start: string, end: string] {
  const id = `{id:${kind}${key}}`;
  return [`<w:${kind}RangeStart ${stamp(by, id)}${attributes}/>`, `<w:${kind}RangeEnd w:id="${id}"/>`];
}

type MoveHalves = Record<"from" | "to", string>;

/** Both halves of a move: of runs, or of a whole paragraph when its properties are given. */
export function move(by: Reviewer, name: string, text: string, paragraphProperties?: string): MoveHalves {
  const half = (kind: "moveFrom" | "moveTo"): string => {
    const [start, end] = range(kind, name, by, ` w:name="${name}"`);
    const content = start + wrap(kind, by, inline(text));
    if (paragraphProperties === undefined) return content + end;
    // The range has to cover the paragraph mark, so it ends after the paragraph.
    return p(paragraphProperties + mark(record(kind, by)), content) + end;
  };
  return { from: half("moveFrom"), to: half("moveTo") };
}

/** Word tracks a content control's opening and closing tags with one range each. */
export function trackedControl(kind: Direction, by: Reviewer, alias: string, text: string): string {
  const rangeKind = kind === "ins" ? "customXmlIns" : "customXmlDel";
  const [beforeOpen, afterOpen] = range(rangeKind, `${alias} open`, by);
  const [beforeClose, afterClose] = range(rangeKind, `${alias} close`, by);
  return beforeOpen + control(alias, afterOpen + contentRevision[kind](by, text) + beforeClose) + afterClose;
}
