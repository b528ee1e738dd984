import type { Address } from "docx-laws";
import { type Document, Hyperlink, type Paragraph, Revision, Run } from "docxmlater";
import { Declined, unsupported } from "../templates/typescript/helpers.ts";

/** A run or a link, and where its text lies in the paragraph, in UTF-16 units as the engine counts. */
export interface Piece {
  item: Run | Hyperlink;
  start: number;
  end: number;
}

export async function locate(document: Document, at: Address): Promise<Paragraph> {
  const listed = listedParagraphs((await document.getRawXml("word/document.xml")) ?? "");
  if (at.paragraph >= listed.length) throw new Declined("refused", `there is no paragraph ${at.paragraph}`);
  if (!listed[at.paragraph]) unsupported("the engine keeps what is nested in a cell as raw XML");
  const paragraphs = document.getAllParagraphs();
  const paragraph = paragraphs[listed.slice(0, at.paragraph).filter(Boolean).length];
  if (!paragraph || paragraphs.length !== listed.filter(Boolean).length) {
    return unsupported("the engine counts this document's paragraphs differently");
  }
  const text = piecesOf(paragraph).reduce((sum, { item }) => sum + item.getText(), "");
  if (text === at.paragraphText) return paragraph;
  if (!text.includes(at.quote)) throw new Declined("refused", "the quote is not in that paragraph");
  return unsupported("the engine reads the paragraph's text differently");
}

/** For each paragraph that an address counts, whether the engine's object model lists it. */
function listedParagraphs(xml: string): boolean[] {
  const open: string[] = [];
  const listed: boolean[] = [];
  for (const [, closes, name = "", empty] of xml.matchAll(/<(\/?)w:(p|tbl|sdt|txbxContent)(?:\s[^>]*?)?(\/?)>/g)) {
    if (closes) {
      open.pop();
      continue;
    }
    if (name === "p" && !open.includes("txbxContent")) listed.push(!open.slice(0, -1).includes("tbl"));
    if (!empty) open.push(name);
  }
  return listed;
}

/** The paragraph's text with pending changes shown as accepted. */
export function piecesOf(paragraph: Paragraph): Piece[] {
  const shown = (item: object): object[] =>
    item instanceof Revision && ["insert", "moveTo"].includes(item.getType()) ? item.getContent() : [item];
  const pieces: Piece[] = [];
  for (const item of paragraph.getContent().flatMap(shown)) {
    if (!(item instanceof Run || item instanceof Hyperlink) || !item.getText()) continue;
    const start = pieces.at(-1)?.end ?? 0;
    pieces.push({ item, start, end: start + item.getText().length });
  }
  return pieces;
}

export function rangeOf({ paragraphText, start, end }: Address): { start: number; end: number } {
  const units = (codePoints: number): number => [...paragraphText].slice(0, codePoints).join("").length;
  return { start: units(start), end: units(end) };
}

export function piecesIn(paragraph: Paragraph, at: Address): Piece[] {
  const { start, end } = rangeOf(at);
  return piecesOf(paragraph).filter((piece) => piece.start < end && piece.end > start);
}
