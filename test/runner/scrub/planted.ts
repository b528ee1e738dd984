import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import JSZip from "jszip";

/** Each is planted in one sort of place, so that a leak says where it came from. */
export const sensitiveValues = new Set([
  "Qz",
  "Xyq",
  "7,654,321",
  "8765432",
  "1987-06-05",
  "5 June 1987",
  "Ødegård",
  "機密",
]);
const s = (place) => {
  sensitiveValues.add(`Vq${place}`);
  return `Vq${place}`;
};
export const secretFile = `${s("filename")} 8765432.docx`;
export const secretFolder = s("folder");

const O = "http://schemas.openxmlformats.org/";
const R = `${O}officeDocument/2006/relationships`;
const W = "application/vnd.openxmlformats-officedocument.wordprocessingml.";
const namespaces = `xmlns:w="${O}wordprocessingml/2006/main" xmlns:r="${R}" xmlns:m="${O}officeDocument/2006/math"
  xmlns:a="${O}drawingml/2006/main" xmlns:wp="${O}drawingml/2006/wordprocessingDrawing" xmlns:pic="${O}drawingml/2006/picture"
  xmlns:c="${O}drawingml/2006/chart" xmlns:dgm="${O}drawingml/2006/diagram" xmlns:mc="${O}markup-compatibility/2006"
  xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"
  xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml"
  xmlns:${s("prefix")}="urn:${s("namespace")}" mc:Ignorable="w15 ${s("prefix")}"`;

const root = (name, inside) => `<?xml version="1.0"?><!-- ${s("prolog")} --><${name} ${namespaces}>${inside}</${name}>`;
const r = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const sentence = (place) => `${s(place)} pays Qz and Xyq $7,654,321 on 5 June 1987, says Ødegård 機密.`;
const p = (place, more = "") => `<w:p>${r(sentence(place))}${more}</w:p>`;
const stamp = (id) => `w:id="${id}" w:author="${s("author")} Ødegård" w:date="1987-06-05T04:03:00Z"`;
const character = (type, inside = "") => `<w:r><w:fldChar w:fldCharType="${type}">${inside}</w:fldChar></w:r>`;
const field = (code, inside = "") =>
  `${character("begin", inside)}<w:r><w:instrText xml:space="preserve">${code}</w:instrText></w:r>${character("separate")}${r(s("result"))}${character("end")}`;
const drawing = (id, uri, inside) =>
  `<w:r><w:drawing><wp:inline><wp:extent cx="9525" cy="9525"/><wp:docPr id="${id}" name="${s("drawing")}" descr="${s("alt")} Qz" title="${s("title")}"/>
  <a:graphic><a:graphicData uri="${O}drawingml/2006/${uri}">${inside}</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;

const body = `
<w:p><w:pPr><w:pStyle w:val="${s("styleid")}"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
  <w:bookmarkStart w:id="1" w:name="${s("bookmark")}"/>${r(sentence("body"))}<w:bookmarkEnd w:id="1"/><!-- ${s("comment")} --><?${s("target")} a="${s("instruction")}"?></w:p>
${p("revised", `<w:ins ${stamp(2)}>${r(s("inserted"))}</w:ins><w:del ${stamp(3)}><w:r><w:delText>${s("deleted")} Qz</w:delText></w:r></w:del>`)}
${p("linked", `<w:hyperlink r:id="${s("relid")}" w:tooltip="${s("tooltip")}" w:anchor="${s("anchor")}">${r(s("linktext"))}</w:hyperlink>`)}
${p("fields", `${field(` HYPERLINK "https://${s("fieldlink")}.example/8765432" \\o "Qz" `)}<w:fldSimple w:instr=" DOCPROPERTY Xyq ">${r("8765432")}</w:fldSimple>`)}
${p("form", field(" FORMTEXT ", `<w:ffData><w:name w:val="${s("formname")}"/><w:helpText w:type="text" w:val="${s("help")}"/><w:textInput><w:default w:val="8765432"/></w:textInput></w:ffData>`))}
${p("noted", `<w:commentRangeStart w:id="4"/><w:commentRangeEnd w:id="4"/><w:r><w:commentReference w:id="4"/></w:r><w:r><w:footnoteReference w:id="1"/></w:r><w:r><w:endnoteReference w:id="1"/></w:r>`)}
<w:sdt><w:sdtPr><w:alias w:val="${s("alias")}"/><w:tag w:val="${s("tag")}"/><w:id w:val="8765432"/>
  <w:dataBinding w:prefixMappings="xmlns:x='urn:${s("binding")}'" w:xpath="/x:${s("xpath")}" w:storeItemID="{87654321-1111-2222-3333-444444444444}"/>
  <w:dropDownList><w:listItem w:displayText="${s("item")}" w:value="Qz"/></w:dropDownList></w:sdtPr><w:sdtContent>${p("control")}</w:sdtContent></w:sdt>
<w:p><w:sdt><w:sdtPr><w:date w:fullDate="1987-06-05T00:00:00Z"><w:dateFormat w:val="'${s("dateformat")}' d"/></w:date></w:sdtPr><w:sdtContent>${r("5 June 1987")}</w:sdtContent></w:sdt>
  <w:smartTag w:uri="urn:${s("smarturi")}" w:element="${s("smart")}"><w:smartTagPr><w:attr w:name="${s("smartname")}" w:val="Xyq"/></w:smartTagPr>${r("Qz")}</w:smartTag>
  <w:r><w:rPr><w:rFonts w:ascii="${s("font")}"/><w:lang w:val="Qz"/><w:highlight w:val="${s("enum")}"/></w:rPr><w:t><![CDATA[${s("cdata")}]]></w:t></w:r></w:p>
${p("math", `<m:oMath><m:r><m:t>${s("equation")}=8765432</m:t></m:r></m:oMath>`)}
<w:p ${s("prefix")}:${s("attribute")}="${s("value")}">${r(sentence("foreign"))}<${s("prefix")}:${s("element")}>${s("foreigntext")}</${s("prefix")}:${s("element")}></w:p>
${p("pictured", drawing(1, "picture", `<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="${s("picture")}.png"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="rId20"/></pic:blipFill><pic:spPr/></pic:pic>`))}
${p("charted", drawing(2, "chart", '<c:chart r:id="rId21"/>') + drawing(3, "diagram", '<dgm:relIds r:dm="rId22"/>'))}
${p("embedding", `<w:r><w:object><v:shape id="${s("shape")}" alt="${s("shapealt")}" o:gfxdata="${s("gfx")}"/><o:OLEObject Type="Embed" ProgID="${s("program")}" ShapeID="${s("shape")}" r:id="rId23"/></w:object></w:r>`)}
${p("boxed", `<w:r><w:pict><v:rect style="width:9pt;font-family:${s("css")}"><v:textbox><w:txbxContent>${p("textbox")}</w:txbxContent></v:textbox></v:rect></w:pict></w:r>`)}
<w:tbl><w:tblPr><w:tblCaption w:val="${s("caption")}"/><w:tblDescription w:val="${s("description")}"/></w:tblPr><w:tblGrid><w:gridCol w:w="900"/></w:tblGrid>
  <w:tr><w:tc>${p("cell")}</w:tc></w:tr><w:tr><w:tc>${p("cell")}</w:tc></w:tr></w:tbl>
${p("last")}<w:sectPr><w:headerReference w:type="default" r:id="rId1"/><w:footerReference w:type="default" r:id="rId2"/></w:sectPr>`;

const dc = `xmlns:cp="${O}package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"`;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const embedded = await new JSZip()
  .file(`${s("inner")}.xml`, s("innertext"))
  .generateAsync({ type: "nodebuffer", compression: "DEFLATE" });

/** Name, relationship id, relationship type, content type, content. */
const ofMain = [
  [
    `${s("partname")}.xml`,
    "rId1",
    "header",
    `${W}header+xml`,
    root(
      "w:hdr",
      p("header", `<w:r><w:pict><v:shape><v:textpath string="${s("watermark")}"/></v:shape></w:pict></w:r>`),
    ),
  ],
  ["footer1.xml", "rId2", "footer", `${W}footer+xml`, utf16(root("w:ftr", p("footer")))],
  [
    "footnotes.xml",
    "rId3",
    "footnotes",
    `${W}footnotes+xml`,
    root("w:footnotes", `<w:footnote w:id="1">${p("footnote")}</w:footnote>`),
  ],
  [
    "endnotes.xml",
    "rId4",
    "endnotes",
    `${W}endnotes+xml`,
    root("w:endnotes", `<w:endnote w:id="1">${p("endnote")}</w:endnote>`),
  ],
  [
    "comments.xml",
    "rId5",
    "comments",
    `${W}comments+xml`,
    root("w:comments", `<w:comment ${stamp(4)} w:initials="Qz">${p("remark")}</w:comment>`),
  ],
  [
    "people.xml",
    "rId6",
    "people",
    `${W}people+xml`,
    root(
      "w15:people",
      `<w15:person w15:author="${s("author")} Ødegård"><w15:presenceInfo w15:providerId="${s("provider")}" w15:userId="${s("user")}"/></w15:person>`,
    ),
  ],
  [
    "styles.xml",
    "rId7",
    "styles",
    `${W}styles+xml`,
    root(
      "w:styles",
      `<w:style w:type="paragraph" w:styleId="${s("styleid")}"><w:name w:val="${s("stylename")}"/><w:aliases w:val="Qz"/></w:style>`,
    ),
  ],
  [
    "numbering.xml",
    "rId8",
    "numbering",
    `${W}numbering+xml`,
    root(
      "w:numbering",
      `<w:abstractNum w:abstractNumId="0"><w:name w:val="${s("list")}"/><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/><w:lvlText w:val="Qz %1 8765432"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
    ),
  ],
  [
    "settings.xml",
    "rId9",
    "settings",
    `${W}settings+xml`,
    root(
      "w:settings",
      `<w:attachedTemplate r:id="rId1"/><w:mailMerge><w:query w:val="${s("query")}"/></w:mailMerge><w:docVars><w:docVar w:name="${s("variable")}" w:val="8765432"/></w:docVars>`,
    ),
  ],
  ["fontTable.xml", "rId10", "fontTable", `${W}fontTable+xml`, root("w:fonts", `<w:font w:name="${s("font")}"/>`)],
  [
    "glossary/document.xml",
    "rId11",
    "glossaryDocument",
    `${W}document.glossary+xml`,
    root(
      "w:glossaryDocument",
      `<w:docParts><w:docPart><w:docPartPr><w:name w:val="${s("block")}"/></w:docPartPr><w:docPartBody>${p("glossary")}</w:docPartBody></w:docPart></w:docParts>`,
    ),
  ],
  [
    "../customXml/item1.xml",
    "rId12",
    "customXml",
    "application/xml",
    `<${s("root")} xmlns="urn:${s("binding")}" Qz="8765432"><Xyq>${s("data")}</Xyq></${s("root")}>`,
  ],
  ["vbaProject.bin", "rId13", s("relationship"), `application/vnd.${s("type")}`, utf16(s("macro"))],
  [`media/${s("image")}.png`, "rId20", "image", "image/png", Buffer.from(`\x89PNG ${s("pixels")}`, "latin1")],
  [
    "charts/chart1.xml",
    "rId21",
    "chart",
    "application/vnd.openxmlformats-officedocument.drawingml.chart+xml",
    root(
      "c:chartSpace",
      `<c:f>${s("sheet")}!A1</c:f><c:pt idx="0"><c:v>8765432</c:v></c:pt><a:t>${s("charttitle")}</a:t>`,
    ),
  ],
  [
    "diagrams/data1.xml",
    "rId22",
    "diagramData",
    "application/vnd.openxmlformats-officedocument.drawingml.diagramData+xml",
    root("dgm:dataModel", `<a:t>${s("smartart")}</a:t>`),
  ],
  [`embeddings/sheet.${s("extension")}`, "rId23", "package", "application/octet-stream", embedded],
];
const ofPackage = [
  [
    "word/document.xml",
    "rId1",
    "officeDocument",
    `${W}document.main+xml`,
    root("w:document", `<w:body>${body}</w:body>`),
  ],
  [
    "docProps/core.xml",
    "rId2",
    "core-properties",
    "application/vnd.openxmlformats-package.core-properties+xml",
    `<cp:coreProperties ${dc}><dc:title>${s("core")}</dc:title><dc:creator>Qz</dc:creator><dcterms:created>1987-06-05T04:03:00Z</dcterms:created></cp:coreProperties>`,
  ],
  [
    "docProps/app.xml",
    "rId3",
    "extended-properties",
    "application/vnd.openxmlformats-officedocument.extended-properties+xml",
    `<Properties xmlns="${O}officeDocument/2006/extended-properties"><Company>${s("company")}</Company><Words>8765432</Words></Properties>`,
  ],
  [
    "docProps/custom.xml",
    "rId4",
    "custom-properties",
    "application/vnd.openxmlformats-officedocument.custom-properties+xml",
    `<Properties xmlns="${O}officeDocument/2006/custom-properties" xmlns:vt="${O}officeDocument/2006/docPropsVTypes"><property pid="2" name="${s("property")}"><vt:i4>8765432</vt:i4></property></Properties>`,
  ],
  ["docProps/thumbnail.jpeg", "rId5", "thumbnail", "image/jpeg", Buffer.from(s("thumbnail"))],
];

const relationships = (parts, external = "") =>
  `<Relationships xmlns="${O}package/2006/relationships">${parts.map(([name, id, type]) => `<Relationship Id="${id}" Type="${R}/${type}" Target="${name}"/>`).join("")}${external}</Relationships>`;
const external = (id, type, target) =>
  `<Relationship Id="${id}" Type="${R}/${type}" Target="${target}" TargetMode="External"/>`;

const zip = new JSZip();
const add = (name, content) =>
  zip.file(name, content, { date: new Date("1987-06-05T04:03:00Z"), comment: s("entrycomment"), createFolders: false });
const parts = [...ofPackage, ...ofMain.map(([name, ...rest]) => [join("word", name), ...rest])];
add(
  "[Content_Types].xml",
  `<Types xmlns="${O}package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${parts.map(([name, , , type]) => `<Override PartName="/${name}" ContentType="${type}"/>`).join("")}</Types>`,
);
add("_rels/.rels", relationships(ofPackage));
add(
  "word/_rels/document.xml.rels",
  relationships(ofMain, external(s("relid"), "hyperlink", `mailto:${s("link")}@example.com`)),
);
add(
  "word/_rels/settings.xml.rels",
  relationships([], external("rId1", "attachedTemplate", `file:///C:/${s("template")}.dotx`)),
);
for (const [name, , , , content] of parts) add(name, content);

/** A contract with a secret in every place that can hold one. */
export const planted = await zip.generateAsync({
  type: "nodebuffer",
  compression: "DEFLATE",
  comment: s("zipcomment"),
});

const unescaped = (text) =>
  text
    .replace(/&#x([\da-f]+);|\\u([\da-f]{4})/gi, (_, a, b) => String.fromCodePoint(Number.parseInt(a ?? b, 16)))
    .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)))
    .replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString())
    .replace(/\\(?=[^\w\s])/g, "");

/** The secrets in some bytes or text, in any case, encoding or escape, and in the entries of an archive. */
export async function leaksIn(content, where = "") {
  const bytes = Buffer.from(content);
  const leaks = [];
  let texts = [bytes.toString(), bytes.toString("utf16le"), bytes.subarray(1).toString("utf16le")];
  if (bytes.subarray(0, 2).toString() === "PK") {
    const archive = await JSZip.loadAsync(bytes);
    const entries = Object.values(archive.files);
    for (const entry of entries)
      leaks.push(...(await leaksIn(await entry.async("nodebuffer"), `${where}!${entry.name}`)));
    // Deflated bytes hold any two letters by chance.
    texts = [
      archive.comment ?? "",
      ...entries.map(({ name, comment, date }) => `${name} ${comment} ${date.toISOString()}`),
    ];
  }
  const text = texts.map(unescaped).join("\n").toLowerCase();
  const has = (sensitive) =>
    /^\w{2,3}$/.test(sensitive)
      ? new RegExp(`(?<![a-z0-9+/])${sensitive}(?![a-z0-9+/])`, "i").test(text)
      : text.includes(sensitive.toLowerCase());
  return [...leaks, ...[...sensitiveValues].filter(has).map((sensitive) => `${sensitive} in ${where}`)];
}

/** The secrets in the names and contents of all that a folder holds. */
export async function leaksUnder(folder) {
  const leaks = [];
  for (const path of readdirSync(folder, { recursive: true }).map((name) => join(folder, name))) {
    const name = relative(folder, path);
    leaks.push(...(await leaksIn(name, "a file name")));
    if (statSync(path).isFile()) leaks.push(...(await leaksIn(readFileSync(path), name)));
  }
  return leaks;
}
