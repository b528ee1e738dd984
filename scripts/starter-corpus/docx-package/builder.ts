import {
  CommentRangeEnd,
  CommentRangeStart,
  CommentReference,
  DeletedTextRun,
  ExternalHyperlink,
  FileChild,
  Footer,
  Header,
  HeadingLevel,
  type ICommentOptions,
  ImageRun,
  InsertedTextRun,
  InternalHyperlink,
  type IParagraphOptions,
  type ITableCellOptions,
  type ITableRowOptions,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  Tab,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import { barsPng } from "../picture.js";
import { type Role, readProse, segments, spans } from "../prose.js";
import type { Reviewer } from "../reviewers.js";

type Inline = ParagraphChild | ParagraphChild[];

const roles: Record<Role, IParagraphOptions> = {
  title: { heading: HeadingLevel.TITLE },
  heading: { heading: HeadingLevel.HEADING_1 },
  clause: { numbering: { reference: "clauses", level: 0 } },
  subclause: { numbering: { reference: "clauses", level: 1 } },
  bullet: { bullet: { level: 0 } },
  body: {},
};

function runs(text: string): TextRun[] {
  return spans(text).flatMap((span) =>
    span.text.split("↵").map((line, index) => {
      const children = segments(line).map((piece) => (piece === "\t" ? new Tab() : piece));
      const format = { bold: span.bold || undefined, italics: span.italic || undefined };
      return new TextRun({ ...format, break: index ? 1 : undefined, children });
    }),
  );
}

export function p(options: IParagraphOptions, ...content: (string | Inline)[]): Paragraph {
  return new Paragraph({
    ...options,
    children: content.flatMap((item) => (typeof item === "string" ? runs(item) : item)),
  });
}

export function prose(strings: TemplateStringsArray, ...values: (Inline | FileChild)[]): FileChild[] {
  const blocks = readProse(strings, values, (role, content) => p(roles[role], ...(content as (string | Inline)[])));
  return blocks.filter((block) => block instanceof FileChild);
}

export function cell(text: string, options: Partial<ITableCellOptions> = {}): TableCell {
  return new TableCell({ children: text.split("\n").map((line) => p({}, line)), ...options });
}

export function row(cells: (string | TableCell)[], options: Partial<ITableRowOptions> = {}): TableRow {
  return new TableRow({ children: cells.map((item) => (typeof item === "string" ? cell(item) : item)), ...options });
}

export function table(columnWidths: number[], ...rows: TableRow[]): Table {
  const size = columnWidths.reduce((sum, width) => sum + width);
  return new Table({ columnWidths, width: { size, type: WidthType.DXA }, rows });
}

export function link(path: string, text: string): ExternalHyperlink {
  return new ExternalHyperlink({
    link: `https://example.com/${path}`,
    children: [new TextRun({ text, style: "Hyperlink" })],
  });
}

export function jump(anchor: string, text: string): InternalHyperlink {
  return new InternalHyperlink({ anchor, children: runs(text) });
}

export function picture(name: string, floats = false): ImageRun {
  const floating = { horizontalPosition: { offset: 6700000 }, verticalPosition: { offset: 914400 } };
  const image = { data: barsPng(), transformation: { width: 56, height: 56 }, altText: { name } };
  return new ImageRun({ type: "png", ...image, floating: floats ? floating : undefined });
}

export function header(text: string): Header {
  return new Header({ children: [p({}, text)] });
}

export function footer(text: string): Footer {
  return new Footer({ children: [p({}, `${text}\tPage `, new TextRun({ children: [PageNumber.CURRENT] }))] });
}

export function notes(...texts: string[]): Record<string, { children: Paragraph[] }> {
  return Object.fromEntries(texts.map((text, index) => [index + 1, { children: [p({}, ` ${text}`)] }]));
}

export function commented(text: string): ParagraphChild[] {
  const reference = new TextRun({ children: [new CommentReference(0)] });
  return [new CommentRangeStart(0), ...runs(text), new CommentRangeEnd(0), reference];
}

export function comment({ author, date }: Required<Reviewer>, text: string): { children: ICommentOptions[] } {
  return { children: [{ id: 0, author, date: new Date(date), children: [p({}, text)] }] };
}

// The package numbers bookmarks from 1, and revisions must not collide with them.
let lastRevisionId = 100;

export function stamp(by: Required<Reviewer>): Required<Reviewer> & { id: number } {
  return { ...by, id: ++lastRevisionId };
}

export function ins(by: Required<Reviewer>, text: string): InsertedTextRun {
  return new InsertedTextRun({ text, ...stamp(by) });
}

export function del(by: Required<Reviewer>, text: string): DeletedTextRun {
  return new DeletedTextRun({ text, ...stamp(by) });
}
