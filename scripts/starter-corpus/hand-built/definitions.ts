// The styles and lists that every hand-built document has.
import { optional, underline, val } from "./text.js";

function style(type: string, id: string, name: string, content: string, attributes = ""): string {
  return `<w:style w:type="${type}"${attributes} w:styleId="${id}">${val("name", name)}${content}</w:style>`;
}

function paragraphStyle(id: string, name: string, paragraph: string, text = "", attributes = ""): string {
  const content = val("basedOn", "Normal") + optional("pPr", paragraph) + optional("rPr", text);
  return style("paragraph", id, name, content, attributes);
}

const superscript = optional("rPr", val("vertAlign", "superscript"));
const small = val("sz", 18);
const borders = ["top", "left", "bottom", "right", "insideH", "insideV"]
  .map((side) => `<w:${side} w:val="single" w:sz="4" w:space="0" w:color="auto"/>`)
  .join("");

export const styles = [
  '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:eastAsia="SimSun" w:hAnsi="Calibri" w:cs="Arial"/>',
  `${val("sz", 22)}${val("lang", "en-GB")}</w:rPr></w:rPrDefault>`,
  '<w:pPrDefault><w:pPr><w:spacing w:after="120"/></w:pPr></w:pPrDefault></w:docDefaults>',
  style("paragraph", "Normal", "Normal", "<w:qFormat/>", ' w:default="1"'),
  paragraphStyle(
    "Title",
    "Title",
    val("jc", "center"),
    `<w:rFonts w:ascii="Cambria" w:hAnsi="Cambria"/>${val("sz", 40)}`,
  ),
  paragraphStyle("Heading1", "heading 1", `<w:keepNext/>${val("outlineLvl", 0)}`, `<w:b/>${val("sz", 26)}`),
  paragraphStyle("Clause", "Clause", optional("numPr", val("numId", 1)), "", ' w:customStyle="1"'),
  paragraphStyle("ListParagraph", "List Paragraph", "<w:contextualSpacing/>"),
  paragraphStyle("TOC1", "toc 1", '<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="9026"/></w:tabs>'),
  paragraphStyle("Header", "header", "", small),
  paragraphStyle("Footer", "footer", val("jc", "center"), small),
  paragraphStyle("FootnoteText", "footnote text", "", small),
  paragraphStyle("EndnoteText", "endnote text", "", small),
  paragraphStyle("CommentText", "annotation text", "", small),
  style("character", "FootnoteReference", "footnote reference", superscript),
  style("character", "EndnoteReference", "endnote reference", superscript),
  style("character", "CommentReference", "annotation reference", optional("rPr", val("sz", 16))),
  style("character", "Hyperlink", "Hyperlink", optional("rPr", val("color", "0563C1") + underline)),
  style("table", "TableGrid", "Table Grid", optional("tblPr", optional("tblBorders", borders))),
].join("");

function level(index: number, format: string, label: string, linkedStyle = ""): string {
  const indent = 720 * (index + 1);
  const layout = `<w:tabs><w:tab w:val="num" w:pos="${indent}"/></w:tabs><w:ind w:left="${indent}" w:hanging="720"/>`;
  const numbers = val("start", 1) + val("numFmt", format) + linkedStyle + val("lvlText", label) + val("lvlJc", "left");
  return `<w:lvl w:ilvl="${index}">${numbers}<w:pPr>${layout}</w:pPr></w:lvl>`;
}

const lists = [
  level(0, "decimal", "%1.", val("pStyle", "Clause")) + level(1, "lowerLetter", "(%2)"),
  level(0, "bullet", "•"),
  level(0, "upperLetter", "(%1)"),
];

export const numbering = [
  ...lists.map((levels, index) => `<w:abstractNum w:abstractNumId="${index}">${levels}</w:abstractNum>`),
  ...lists.map((_, index) => `<w:num w:numId="${index + 1}">${val("abstractNumId", index)}</w:num>`),
].join("");
