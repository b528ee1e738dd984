// Runs and paragraphs. In every builder, a string that starts with "<" is markup and any other is prose.
// Ids and relationships are written as {placeholders}, which assemble.ts fills in.
import { escapeXml, type Role, readProse, segments, spans } from "../prose.js";

export function val(name: string, value: string | number): string {
  return `<w:${name} w:val="${value}"/>`;
}

export function optional(name: string, content: string): string {
  return content && `<w:${name}>${content}</w:${name}>`;
}

const controlCharacters: Record<string, string> = { "\t": "<w:tab/>", "↵": "<w:br/>" };

function runChild(piece: string): string {
  const space = piece === piece.trim() ? "" : ' xml:space="preserve"';
  return controlCharacters[piece] ?? `<w:t${space}>${escapeXml(piece)}</w:t>`;
}

export function run(content: string, properties = ""): string {
  const children = content.startsWith("<") ? content : segments(content).map(runChild).join("");
  return `<w:r>${optional("rPr", properties)}${children}</w:r>`;
}

function runs(text: string): string[] {
  return spans(text).map((span) => run(span.text, (span.bold ? "<w:b/>" : "") + (span.italic ? "<w:i/>" : "")));
}

export function inline(...content: string[]): string {
  return content.flatMap((item) => (item.startsWith("<") ? item : runs(item))).join("");
}

export function p(properties: string, ...content: string[]): string {
  return `<w:p>${optional("pPr", properties)}${inline(...content)}</w:p>`;
}

export function numbered(list: number, level: number, revision = ""): string {
  return `<w:numPr>${val("ilvl", level)}${val("numId", list)}${revision}</w:numPr>`;
}

export const listStyle = val("pStyle", "ListParagraph");
export const as: Record<Role, string> = {
  title: val("pStyle", "Title"),
  heading: val("pStyle", "Heading1"),
  clause: val("pStyle", "Clause"),
  subclause: listStyle + numbered(1, 1),
  bullet: listStyle + numbered(2, 0),
  body: "",
};

export function prose(strings: TemplateStringsArray, ...values: string[]): string {
  return readProse(strings, values, (role, content) => p(as[role], ...content)).join("");
}

/** Makes a paragraph of inline content, and leaves blocks as they are. */
export function blocks(content: string, properties = ""): string {
  return /^<w:(p|tbl)>/.test(content) ? content : p(properties, content);
}

export function flagged(kind: "spell" | "gram", text: string): string {
  return inline(`<w:proofErr w:type="${kind}Start"/>`, text, `<w:proofErr w:type="${kind}End"/>`);
}

/** One run with the place where Word last turned the page between its two texts. */
export function acrossPages(before: string, after: string): string {
  return run(`${runChild(before)}<w:lastRenderedPageBreak/>${runChild(after)}`);
}

export const underline = val("u", "single");
export const centred = val("jc", "center");
export const justified = val("jc", "both");
export const pageBreak = run('<w:br w:type="page"/>');
export const numberTab = '<w:tabs><w:tab w:val="num" w:pos="1440"/></w:tabs>';
export const firstLineChars = '<w:ind w:firstLineChars="200" w:firstLine="440"/>';
export const leftChars = '<w:ind w:leftChars="300" w:left="660"/>';

export function chinese(text: string): string {
  return run(text, '<w:rFonts w:eastAsia="SimSun" w:hint="eastAsia"/><w:lang w:eastAsia="zh-CN"/>');
}

export function japanese(text: string): string {
  return run(text, '<w:rFonts w:eastAsia="MS Mincho" w:hint="eastAsia"/><w:lang w:eastAsia="ja-JP"/>');
}

export function rightToLeft(language: string, text: string): string {
  return run(text, `<w:rFonts w:cs="Arial" w:hint="cs"/><w:rtl/><w:lang w:bidi="${language}"/>`);
}
