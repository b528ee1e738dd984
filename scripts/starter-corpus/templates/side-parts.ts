// The parts that hold no story of the document.
import { archive } from "../archive.js";
import type { RawPart } from "../hand-built/parts.js";
import { p, run, val } from "../hand-built/text.js";
import { barsPng } from "../picture.js";

export const ooxml = "http://schemas.openxmlformats.org";
export const related = `${ooxml}/officeDocument/2006/relationships`;
export const vendor = "application/vnd.openxmlformats-officedocument";
export const word = `xmlns:w="${ooxml}/wordprocessingml/2006/main"`;

function wordPart(kind: string, root: string, content: string): RawPart {
  return {
    name: `word/${kind}.xml`,
    relationship: `${related}/${kind}`,
    contentType: `${vendor}.wordprocessingml.${kind}+xml`,
    content: `<w:${root} ${word}>${content}</w:${root}>`,
  };
}

export const webSettings = wordPart("webSettings", "webSettings", "<w:optimizeForBrowser/><w:allowPNG/>");

export const fontTable = wordPart(
  "fontTable",
  "fonts",
  `<w:font w:name="Garamond">${val("altName", "Georgia")}${val("charset", "00")}${val("family", "roman")}${val("pitch", "variable")}</w:font>`,
);

export const stylesWithEffects: RawPart = {
  name: "word/stylesWithEffects.xml",
  relationship: "http://schemas.microsoft.com/office/2007/relationships/stylesWithEffects",
  contentType: "application/vnd.ms-word.stylesWithEffects+xml",
  content: `<w:styles ${word}><w:style w:type="paragraph" w:default="1" w:styleId="Normal">${val("name", "Normal")}</w:style></w:styles>`,
};

const colours = {
  dk1: "000000",
  lt1: "FFFFFF",
  dk2: "1B2A41",
  lt2: "EFEFEA",
  accent1: "274C77",
  accent2: "A3320B",
  accent3: "5B7553",
  accent4: "8A6F9E",
  accent5: "C49A2C",
  accent6: "3E8989",
  hlink: "0563C1",
  folHlink: "7A4069",
};
const fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>';
const typefaces = (latin: string): string => `<a:latin typeface="${latin}"/><a:ea typeface=""/><a:cs typeface=""/>`;

export const theme: RawPart = {
  name: "word/theme/theme1.xml",
  relationship: `${related}/theme`,
  contentType: `${vendor}.theme+xml`,
  content: [
    `<a:theme xmlns:a="${ooxml}/drawingml/2006/main" name="Firm"><a:themeElements><a:clrScheme name="Firm">`,
    ...Object.entries(colours).map(([name, value]) => `<a:${name}><a:srgbClr val="${value}"/></a:${name}>`),
    `</a:clrScheme><a:fontScheme name="Firm"><a:majorFont>${typefaces("Cambria")}</a:majorFont>`,
    `<a:minorFont>${typefaces("Garamond")}</a:minorFont></a:fontScheme><a:fmtScheme name="Firm">`,
    `<a:fillStyleLst>${fill.repeat(3)}</a:fillStyleLst><a:lnStyleLst>${`<a:ln w="6350">${fill}</a:ln>`.repeat(3)}</a:lnStyleLst>`,
    `<a:effectStyleLst>${"<a:effectStyle><a:effectLst/></a:effectStyle>".repeat(3)}</a:effectStyleLst>`,
    `<a:bgFillStyleLst>${fill.repeat(3)}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>`,
  ].join(""),
};

/** What a document management system leaves in a file. */
export function properties(custom: Record<string, string>): RawPart[] {
  const entries = Object.entries(custom).map(
    ([name, value], index) =>
      `<property fmtid="{D5CDD505-2E9C-101B-9397-08002B2CF9AE}" pid="${index + 2}" name="${name}"><vt:lpwstr>${value}</vt:lpwstr></property>`,
  );
  const part = (file: string, kind: string, content: string): RawPart => ({
    name: `docProps/${file}.xml`,
    from: "",
    relationship: `${related}/${kind}-properties`,
    contentType: `${vendor}.${kind}-properties+xml`,
    content: `<Properties xmlns="${ooxml}/officeDocument/2006/${kind}-properties" xmlns:vt="${ooxml}/officeDocument/2006/docPropsVTypes">${content}</Properties>`,
  });
  return [
    part("custom", "custom", entries.join("")),
    part("app", "extended", "<Template>Letter.dotx</Template><Company>The Firm</Company>"),
    {
      name: "docProps/thumbnail.png",
      from: "",
      relationship: `${ooxml}/package/2006/relationships/metadata/thumbnail`,
      contentType: "image/png",
      content: barsPng(),
    },
  ];
}

const store = "{6C1E5A52-3B7D-4F0A-9D41-7E2B8C905F13}";

export function boundTo(field: string): string {
  return `<w:dataBinding w:prefixMappings="xmlns:m='urn:example:matter'" w:xpath="/m:matter[1]/m:${field}[1]" w:storeItemID="${store}"/>`;
}

export function matterData(fields: Record<string, string>): RawPart[] {
  const content = Object.entries(fields).map(([name, value]) => `<${name}>${value}</${name}>`);
  const item = "customXml/item1.xml";
  return [
    {
      name: item,
      relationship: `${related}/customXml`,
      contentType: "application/xml",
      content: `<matter xmlns="urn:example:matter">${content.join("")}</matter>`,
    },
    {
      name: "customXml/itemProps1.xml",
      from: item,
      relationship: `${related}/customXmlProps`,
      contentType: `${vendor}.customXmlProperties+xml`,
      content: `<ds:datastoreItem ds:itemID="${store}" xmlns:ds="${ooxml}/officeDocument/2006/customXml"><ds:schemaRefs><ds:schemaRef ds:uri="urn:example:matter"/></ds:schemaRefs></ds:datastoreItem>`,
    },
  ];
}

/** The prompt that an empty content control shows. */
export function glossary(name: string, prompt: string): RawPart {
  const category = `<w:category>${val("name", "General")}${val("gallery", "placeholder")}</w:category>`;
  const about = `${val("name", name)}${category}<w:types>${val("type", "bbPlcHdr")}</w:types><w:behaviors>${val("behavior", "content")}</w:behaviors>`;
  return {
    name: "word/glossary/document.xml",
    relationship: `${related}/glossaryDocument`,
    contentType: `${vendor}.wordprocessingml.document.glossary+xml`,
    content: `<w:glossaryDocument ${word}><w:docParts><w:docPart><w:docPartPr>${about}</w:docPartPr><w:docPartBody>${p("", run(prompt))}</w:docPartBody></w:docPart></w:docParts></w:glossaryDocument>`,
  };
}

export interface Thread {
  /** The id of the comment's last paragraph. */
  id: string;
  parent?: string;
  done?: boolean;
}

/** The four parts in which later Words keep replies, resolved flags, lasting ids and reviewers. */
export function commentParts(threads: Thread[], authors: string[]): RawPart[] {
  const microsoft = "http://schemas.microsoft.com/office";
  const part = (
    kind: string,
    since: string,
    prefix: string,
    uri: string,
    root: string,
    entries: string[],
  ): RawPart => ({
    name: `word/${kind}.xml`,
    relationship: `${microsoft}/${since}/relationships/${kind}`,
    contentType: `${vendor}.wordprocessingml.${kind}+xml`,
    content: `<${prefix}:${root} xmlns:${prefix}="${microsoft}/word/${uri}">${entries.join("")}</${prefix}:${root}>`,
  });
  const lasting = (id: string): string => `3${id.slice(1)}`;
  const extended = threads.map(
    ({ id, parent, done }) =>
      `<w15:commentEx w15:paraId="${id}"${parent ? ` w15:paraIdParent="${parent}"` : ""} w15:done="${done ? 1 : 0}"/>`,
  );
  const ids = threads.map(({ id }) => `<w16cid:commentId w16cid:paraId="${id}" w16cid:durableId="${lasting(id)}"/>`);
  const dates = threads.map(
    ({ id }) => `<w16cex:commentExtensible w16cex:durableId="${lasting(id)}" w16cex:dateUtc="2024-03-04T08:15:00Z"/>`,
  );
  const people = authors.map(
    (author) =>
      `<w15:person w15:author="${author}"><w15:presenceInfo w15:providerId="None" w15:userId="${author}"/></w15:person>`,
  );
  return [
    part("commentsExtended", "2011", "w15", "2012/wordml", "commentsEx", extended),
    part("commentsIds", "2016/09", "w16cid", "2016/wordml/cid", "commentsIds", ids),
    part("commentsExtensible", "2018/08", "w16cex", "2018/wordml/cex", "commentsExtensible", dates),
    part("people", "2011", "w15", "2012/wordml", "people", people),
  ];
}

/** A spreadsheet of one cell, to be embedded. */
export async function workbook(name: string, from?: string): Promise<RawPart> {
  const sheets = `xmlns="${ooxml}/spreadsheetml/2006/main"`;
  const leadingTo = (type: string, target: string): string =>
    `<Relationships xmlns="${ooxml}/package/2006/relationships"><Relationship Id="rId1" Type="${related}/${type}" Target="${target}"/></Relationships>`;
  const types = [
    `<Types xmlns="${ooxml}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    `<Override PartName="/xl/workbook.xml" ContentType="${vendor}.spreadsheetml.sheet.main+xml"/>`,
    `<Override PartName="/xl/sheet1.xml" ContentType="${vendor}.spreadsheetml.worksheet+xml"/></Types>`,
  ];
  const files = {
    "[Content_Types].xml": types.join(""),
    "_rels/.rels": leadingTo("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook ${sheets} xmlns:r="${related}"><sheets><sheet name="Loss" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": leadingTo("worksheet", "sheet1.xml"),
    "xl/sheet1.xml": `<worksheet ${sheets}><sheetData><row r="1"><c r="A1"><v>420</v></c></row></sheetData></worksheet>`,
  };
  return {
    name: `word/embeddings/${name}.xlsx`,
    ...(from && { from }),
    relationship: `${related}/package`,
    contentType: `${vendor}.spreadsheetml.sheet`,
    content: await archive(new Map(Object.entries(files))),
  };
}
