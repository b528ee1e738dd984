import { type Document, Paragraph, type Table, TableCell, TableRow } from "docxmlater";
import { unsupported } from "../templates/typescript/helpers.ts";
import { piecesOf } from "./locate.ts";
import type { EditOf } from "./text-edits.ts";

/** `author` is absent when the edit is made directly. */
export interface Site {
  document: Document;
  paragraph: Paragraph;
  author: string | undefined;
}

export function cellOf({ document, paragraph }: Site): { table: Table; row: TableRow; cell: TableCell } | undefined {
  return document
    .getAllTables()
    .flatMap((table) => table.getRows().flatMap((row) => row.getCells().map((cell) => ({ table, row, cell }))))
    .find(({ cell }) => cell.getParagraphs().includes(paragraph));
}

/** The body and a cell do the same things under different names. */
function containerOf(site: Site): {
  index: number;
  next: object | undefined;
  insert(index: number, paragraph: Paragraph): void;
  remove(paragraph: Paragraph): void;
} {
  const cell = cellOf(site)?.cell;
  const blocks: object[] = cell?.getParagraphs() ?? site.document.getBodyElements();
  const index = blocks.indexOf(site.paragraph);
  if (index < 0) unsupported("the engine does not add or remove paragraphs inside a content control");
  return {
    index,
    next: blocks[index + 1],
    insert: (at, added) => (cell ? cell.addParagraphAt(at, added) : site.document.insertParagraphAt(at, added)),
    remove: (gone) => (cell ? cell.removeParagraph(blocks.indexOf(gone)) : site.document.removeParagraph(gone)),
  };
}

const markRecords = ["sectPr", "pPrChange", "paragraphMarkInsertion", "paragraphMarkDeletion"];

function emptyParagraphLike(model: Paragraph | undefined): Paragraph {
  const formatting = structuredClone(model?.getFormatting() ?? {});
  for (const own of ["paraId", ...markRecords]) {
    delete formatting[own];
  }
  return new Paragraph(formatting);
}

/** Placing a paragraph records nothing, so its text and mark are tracked by the calls that the engine has for that. */
export function fill({ document, author }: Site, paragraph: Paragraph, text: string): void {
  if (author === undefined) {
    if (text) paragraph.addText(text);
    return;
  }
  if (text) document.trackInsertion(paragraph, author, text);
  paragraph.markParagraphMarkAsInserted(document.getRevisionManager().consumeNextId(), author);
}

export function insertParagraph(site: Site, { position, text }: EditOf<"insert-paragraph">): void {
  const { index, next, insert } = containerOf(site);
  if (position === "after" && !next) unsupported("the last mark of a cell or story cannot be the inserted one");
  const added = emptyParagraphLike(site.paragraph);
  insert(position === "before" ? index : index + 1, added);
  fill(site, added, text);
}

export function deleteParagraph(site: Site): void {
  containerOf(site).remove(site.paragraph);
}

export function joinParagraphs(site: Site): void {
  if (site.author !== undefined) {
    site.document.trackParagraphMarkDeletion(site.paragraph, site.author);
    return;
  }
  const { next, remove } = containerOf(site);
  if (!(next instanceof Paragraph)) unsupported("the engine merges only neighbouring paragraphs");
  // mergeWith keeps the first paragraph's mark. That is one reading of a join, but only between two ordinary marks.
  const hasRecord = (each: Paragraph): boolean => markRecords.some((record) => each.getFormatting()[record]);
  if (piecesOf(site.paragraph).length === 0 || [site.paragraph, next].some(hasRecord)) {
    unsupported("the engine can only keep the first of the two marks");
  }
  site.paragraph.mergeWith(next);
  remove(next);
}

export function formatParagraph({ paragraph }: Site, { format }: EditOf<"format-paragraph">): void {
  if (format.keepNext && paragraph.getPageBreakBefore()) {
    unsupported("setKeepNext clears pageBreakBefore, as its documentation says");
  }
  if (format.alignment) paragraph.setAlignment(format.alignment === "both" ? "justify" : format.alignment);
  if (format.keepNext) paragraph.setKeepNext(true);
  if (format.spacingAfter !== undefined) paragraph.setSpaceAfter(format.spacingAfter);
}

export function setStyle({ document, paragraph }: Site, { style }: EditOf<"set-style">): void {
  const found = document.getStyles().find((each) => each.getName() === style);
  paragraph.setStyle((found ?? unsupported("the engine does not list that style")).getStyleId());
}

export async function setNumbering(
  { document, paragraph }: Site,
  { list, level }: EditOf<"set-numbering">,
): Promise<void> {
  if (list === undefined) unsupported("the engine does not track taking a paragraph out of its list");
  if (paragraph.getFormatting().indentation) unsupported("setNumbering clears the indents, as its documentation says");
  const lists = [
    ...((await document.getRawXml("word/numbering.xml")) ?? "").matchAll(/<w:num\s[^>]*?w:numId="(\d+)"/g),
  ];
  paragraph.setNumbering(Number(lists[list]?.[1] ?? unsupported("the engine does not find that list")), level);
}

export function insertRow(site: Site, { position, cells }: EditOf<"insert-row">): void {
  const { table, row } = cellOf(site) ?? unsupported("the engine sees no row here");
  const added = new TableRow(0, structuredClone(row.getFormatting()));
  for (const [index, model] of row.getCells().entries()) {
    const paragraph = emptyParagraphLike(model.getParagraphs()[0]);
    fill(site, paragraph, cells[index] ?? "");
    added.addCell(new TableCell(structuredClone(model.getFormatting())).addParagraph(paragraph));
  }
  table.insertRow(table.getRows().indexOf(row) + (position === "before" ? 0 : 1), added);
}

export function deleteRow(site: Site): void {
  const { table, row } = cellOf(site) ?? unsupported("the engine sees no row here");
  table.removeRow(table.getRows().indexOf(row));
}
