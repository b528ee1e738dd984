// The XML of a contract.

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function run(text: string, format = "", tag = "t"): string {
  return (
    text &&
    `<w:r>${format && `<w:rPr>${format}</w:rPr>`}<w:${tag} xml:space="preserve">${escaped(text)}</w:${tag}></w:r>`
  );
}

/** Text in which `**so**` is bold. */
export function runs(text: string): string {
  return text
    .split("**")
    .map((piece, at) => run(piece, at % 2 ? "<w:b/>" : ""))
    .join("");
}

export function paragraph(style: string, content: string): string {
  return `<w:p>${style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}${content}</w:p>`;
}

export function noteMark(element: string): string {
  return `<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>${element}</w:r>`;
}

export function table(rows: readonly (readonly string[])[]): string {
  const cell = (text: string, isHead: boolean): string =>
    `<w:tc><w:tcPr><w:tcW w:w="3000" w:type="dxa"/></w:tcPr>${paragraph("", run(text, isHead ? "<w:b/>" : ""))}</w:tc>`;
  const content = rows
    .map((cells, at) => `<w:tr>${cells.map((each) => cell(each, at === 0)).join("")}</w:tr>`)
    .join("");
  return `<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="9000" w:type="dxa"/></w:tblPr><w:tblGrid>${'<w:gridCol w:w="3000"/>'.repeat(3)}</w:tblGrid>${content}</w:tbl>`;
}

const style = (id: string, name: string, pPr: string, rPr = ""): string =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>${pPr}</w:pPr><w:rPr>${rPr}</w:rPr></w:style>`;
const numbered = (level: number): string => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr>`;
const borders = ["top", "left", "bottom", "right", "insideH", "insideV"].map(
  (side) => `<w:${side} w:val="single" w:sz="4" w:space="0" w:color="auto"/>`,
);

export function stylesIn(font: string): string {
  return [
    `<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="${font}" w:hAnsi="${font}"/><w:sz w:val="22"/><w:lang w:val="en-GB"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="160" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>`,
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>',
    style("Title", "Title", '<w:jc w:val="center"/>', '<w:b/><w:sz w:val="36"/>'),
    style(
      "Heading1",
      "heading 1",
      `<w:keepNext/>${numbered(0)}<w:spacing w:before="240"/><w:outlineLvl w:val="0"/>`,
      "<w:b/>",
    ),
    style("Clause", "Clause", numbered(1)),
    style(
      "Schedule",
      "Schedule Heading",
      '<w:keepNext/><w:spacing w:before="360"/><w:outlineLvl w:val="0"/>',
      '<w:b/><w:sz w:val="26"/>',
    ),
    style("Caption", "caption", "", '<w:i/><w:sz w:val="18"/>'),
    style("Footer", "footer", '<w:jc w:val="center"/>', '<w:sz w:val="18"/>'),
    style("FootnoteText", "footnote text", '<w:spacing w:after="0"/>', '<w:sz w:val="18"/>'),
    '<w:style w:type="character" w:styleId="Strong"><w:name w:val="Strong"/><w:rPr><w:b/></w:rPr></w:style>',
    '<w:style w:type="character" w:styleId="FootnoteReference"><w:name w:val="footnote reference"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>',
    `<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/><w:tblPr><w:tblBorders>${borders.join("")}</w:tblBorders></w:tblPr></w:style>`,
  ].join("");
}

const level = (at: number, owner: string, text: string): string =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="${owner}"/><w:lvlText w:val="${text}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="720" w:hanging="720"/></w:pPr></w:lvl>`;
export const numbering = `<w:abstractNum w:abstractNumId="0"><w:multiLevelType w:val="multilevel"/>${level(0, "Heading1", "%1.")}${level(1, "Clause", "%1.%2")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;

export const separators = ["separator", "continuationSeparator"]
  .map((type, at) => `<w:footnote w:type="${type}" w:id="${at - 1}"><w:p><w:r><w:${type}/></w:r></w:p></w:footnote>`)
  .join("");

export const settings =
  '<w:zoom w:percent="100"/><w:defaultTabStop w:val="720"/><w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat><w:rsids><w:rsidRoot w:val="00A41C27"/></w:rsids>';

const character = (type: string): string => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
export const pageNumber =
  character("begin") + run(" PAGE ", "", "instrText") + character("separate") + run("1") + character("end");

export const lastSection =
  '<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="708" w:footer="708" w:gutter="0"/><w:cols w:space="708"/></w:sectPr>';
