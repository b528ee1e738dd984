import type { InlineDocument } from "../../base/protocol/inline-document.js";

const schemas = "http://schemas.openxmlformats.org/";
const microsoft = "http://schemas.microsoft.com/office/word/";
const relationshipTypes = `${schemas}officeDocument/2006/relationships/`;
const wordType = "application/vnd.openxmlformats-officedocument.wordprocessingml.";

const fixedDate = new Date(Date.UTC(2020, 0, 1));

const namespaces = Object.entries({
  w: `${schemas}wordprocessingml/2006/main`,
  r: `${schemas}officeDocument/2006/relationships`,
  m: `${schemas}officeDocument/2006/math`,
  mc: `${schemas}markup-compatibility/2006`,
  a: `${schemas}drawingml/2006/main`,
  wp: `${schemas}drawingml/2006/wordprocessingDrawing`,
  w14: `${microsoft}2010/wordml`,
  w15: `${microsoft}2012/wordml`,
  wp14: `${microsoft}2010/wordprocessingDrawing`,
  v: "urn:schemas-microsoft-com:vml",
  cp: `${schemas}package/2006/metadata/core-properties`,
  ep: `${schemas}officeDocument/2006/extended-properties`,
  dc: "http://purl.org/dc/elements/1.1/",
  dcterms: "http://purl.org/dc/terms/",
})
  .map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`)
  .join("");

const wordParts = {
  styles: "styles",
  numbering: "numbering",
  settings: "settings",
  header: "hdr",
  footer: "ftr",
  footnotes: "footnotes",
  endnotes: "endnotes",
  comments: "comments",
} as const;

const propertyParts = {
  core: [
    "cp:coreProperties",
    `${schemas}package/2006/relationships/metadata/core-properties`,
    "application/vnd.openxmlformats-package.core-properties+xml",
  ],
  app: [
    "ep:Properties",
    `${relationshipTypes}extended-properties`,
    "application/vnd.openxmlformats-officedocument.extended-properties+xml",
  ],
} as const;

/** Packs an inline document. The relationship to each part has the part's key as its id, such as `header`. */
export async function packInline(document: InlineDocument): Promise<Uint8Array> {
  // An audit needs this only to confirm what LibreOffice lost.
  const { default: JSZip } = await import("jszip");
  const zip = new JSZip();
  const write = (name: string, root: string, declarations: string, content: string): void => {
    const xml = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?><${root}${declarations}>${content}</${root}>`;
    zip.file(name, xml, { date: fixedDate, createFolders: false });
  };
  const relationship = (id: string, type: string, target: string, mode = ""): string =>
    `<Relationship Id="${id}" Type="${type}" Target="${target.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"${mode}/>`;
  let types = `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`;
  const addPart = (name: string, root: string, contentType: string, content: string): void => {
    write(name, root, namespaces, content);
    types += `<Override PartName="/${name}" ContentType="${contentType}"/>`;
  };

  addPart("word/document.xml", "w:document", `${wordType}document.main+xml`, `<w:body>${document.body}</w:body>`);
  let ofPackage = relationship("main", `${relationshipTypes}officeDocument`, "word/document.xml");
  let ofMain = Object.entries(document.links ?? {})
    .map(([id, target]) => relationship(id, `${relationshipTypes}hyperlink`, target, ' TargetMode="External"'))
    .join("");
  for (const [key, root] of Object.entries(wordParts)) {
    const content = document[key as keyof typeof wordParts];
    if (content === undefined) continue;
    addPart(`word/${key}.xml`, `w:${root}`, `${wordType}${key}+xml`, content);
    ofMain += relationship(key, relationshipTypes + key, `${key}.xml`);
  }
  if (document.foreignPart !== undefined) {
    zip.file("word/foreign.xml", document.foreignPart, { date: fixedDate, createFolders: false });
    types += `<Override PartName="/word/foreign.xml" ContentType="application/xml"/>`;
    ofMain += relationship("foreign", "urn:example:foreign", "foreign.xml");
  }
  if (document.people !== undefined) {
    addPart("word/people.xml", "w15:people", `${wordType}people+xml`, document.people);
    ofMain += relationship("people", "http://schemas.microsoft.com/office/2011/relationships/people", "people.xml");
  }
  for (const [key, [root, type, contentType]] of Object.entries(propertyParts)) {
    const content = document[key as keyof typeof propertyParts];
    if (content === undefined) continue;
    addPart(`docProps/${key}.xml`, root, contentType, content);
    ofPackage += relationship(key, type, `docProps/${key}.xml`);
  }

  write("_rels/.rels", "Relationships", ` xmlns="${schemas}package/2006/relationships"`, ofPackage);
  write("word/_rels/document.xml.rels", "Relationships", ` xmlns="${schemas}package/2006/relationships"`, ofMain);
  write("[Content_Types].xml", "Types", ` xmlns="${schemas}package/2006/content-types"`, types);
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}
