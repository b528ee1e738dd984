import { posix } from "node:path";
import { archive, created } from "../archive.js";
import { barsPng } from "../picture.js";
import { toStrict, withSaveIds } from "./dialects.js";
import { type Draft, mainPart, type Part, type RawPart, supportingParts } from "./parts.js";

const ooxml = "http://schemas.openxmlformats.org";
const word2010 = "http://schemas.microsoft.com/office/word/2010";
const office = `${ooxml}/officeDocument/2006/relationships`;

const namespaces = {
  w: `${ooxml}/wordprocessingml/2006/main`,
  r: office,
  m: `${ooxml}/officeDocument/2006/math`,
  wp: `${ooxml}/drawingml/2006/wordprocessingDrawing`,
  mc: `${ooxml}/markup-compatibility/2006`,
  w14: `${word2010}/wordml`,
  wp14: `${word2010}/wordprocessingDrawing`,
  wps: `${word2010}/wordprocessingShape`,
  v: "urn:schemas-microsoft-com:vml",
  w10: "urn:schemas-microsoft-com:office:word",
};

const laterNamespaces = {
  o: "urn:schemas-microsoft-com:office:office",
  w15: "http://schemas.microsoft.com/office/word/2012/wordml",
  w16du: "http://schemas.microsoft.com/office/word/2023/wordml/word16du",
};

const coreProperties = [
  `<cp:coreProperties xmlns:cp="${ooxml}/package/2006/metadata/core-properties" xmlns:dcterms="http://purl.org/dc/terms/"`,
  ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">',
  `<dcterms:created xsi:type="dcterms:W3CDTF">${created}</dcterms:created></cp:coreProperties>`,
].join("");

type Relationship = [type: string, target: string];

function rootElement({ root, content }: Part, { strict, early, more }: Draft): string {
  const absent = strict ? ["v", "w10"] : early ? ["w14", "wp14", "wps"] : [];
  const declared = Object.entries({ ...namespaces, ...(more && laterNamespaces) }).filter(
    ([prefix]) => !absent.includes(prefix),
  );
  const declarations = declared.map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`).join(" ");
  const ignorable = ` mc:Ignorable="w14 wp14${more ? " w15 w16du" : ""}"`;
  return `<w:${root} ${declarations}${early ? "" : ignorable}>${content}</w:${root}>`;
}

function relationshipsPart(relationships: Relationship[]): string {
  const entries = relationships.map(([type, target], index) => {
    const mode = target.startsWith("https:") ? ' TargetMode="External"' : "";
    return `<Relationship Id="rId${index + 1}" Type="${type}" Target="${target}"${mode}/>`;
  });
  return `<Relationships xmlns="${ooxml}/package/2006/relationships">${entries.join("")}</Relationships>`;
}

function contentTypes(parts: Part[], raw: RawPart[]): string {
  const vendor = "application/vnd.openxmlformats";
  const override = (name: string, type: string): string =>
    `<Override PartName="/${name}" ContentType="${vendor}-${type}+xml"/>`;
  return [
    `<Types xmlns="${ooxml}/package/2006/content-types">`,
    `<Default Extension="rels" ContentType="${vendor}-package.relationships+xml"/>`,
    '<Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>',
    ...parts.map(({ file, kind }) => override(`word/${file}`, `officedocument.wordprocessingml.${kind}`)),
    override("docProps/core.xml", "package.core-properties"),
    ...raw.map(({ name, contentType }) => `<Override PartName="/${name}" ContentType="${contentType}"/>`),
    "</Types>",
  ].join("");
}

/** Fills {id} with the next annotation id, {id:key} with the one that its key shares, and {serial} and {hex} afresh. */
function idFiller(): (xml: string) => string {
  const ids: (string | undefined)[] = [];
  let serial = 0;
  return (xml) =>
    xml
      .replace(/\{id(:[^}]+)?\}/g, (_, key?: string) =>
        String(key && ids.includes(key) ? ids.indexOf(key) : ids.push(key) - 1),
      )
      .replaceAll("{serial}", () => String(++serial))
      .replaceAll("{hex}", () => (0x1a2b3c4d + ++serial * 0x10f3d).toString(16).toUpperCase());
}

/** Fills each {kind:target} with a relationship id, adding to the part's relationships where needed. */
function fillRelationships(xml: string, relationships: Relationship[]): string {
  return xml.replace(/\{(hyperlink|image|header|footer|part):([^}]+)\}/g, (_, kind: string, target: string) => {
    const number = relationships.findIndex(([, known]) => known === target) + 1;
    return `rId${number || relationships.push([`${office}/${kind}`, target])}`;
  });
}

export function assemble(draft: Draft): Promise<Uint8Array> {
  const main = mainPart(draft);
  const supporting = supportingParts(draft);
  const fillIds = idFiller();
  const files = new Map<string, string | Uint8Array>();
  const add = (name: string, xml: string): void => {
    files.set(name, `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n${draft.strict ? toStrict(xml) : xml}`);
  };

  const raw = draft.more?.parts ?? [];
  const leadingFrom = (source: string | undefined): Relationship[] =>
    raw
      .filter(({ from }) => from === source)
      .map(({ relationship, name }) => [
        relationship,
        posix.relative(posix.dirname(`/${source ?? "word/main"}`), `/${name}`),
      ]);

  add("[Content_Types].xml", contentTypes([main, ...supporting], raw));
  add(
    "_rels/.rels",
    relationshipsPart([
      [`${office}/officeDocument`, `word/${main.file}`],
      [`${ooxml}/package/2006/relationships/metadata/core-properties`, "docProps/core.xml"],
      ...leadingFrom(""),
    ]),
  );
  add("docProps/core.xml", coreProperties);
  for (const part of [main, ...supporting]) {
    const related = (part === main ? supporting : []).map(
      ({ kind, file }): Relationship => [`${office}/${kind}`, file],
    );
    if (part === main) related.push(...leadingFrom(undefined));
    const xml = rootElement(part, draft);
    add(`word/${part.file}`, fillRelationships(fillIds(draft.saveIds ? withSaveIds(xml) : xml), related));
    if (related.length) add(`word/_rels/${part.file}.rels`, relationshipsPart(related));
    if (xml.includes("{image:")) files.set("word/media/image1.png", barsPng());
  }
  for (const { name, content } of raw) {
    if (typeof content === "string") add(name, content);
    else files.set(name, content);
    const own = leadingFrom(name);
    if (own.length) add(`${posix.dirname(name)}/_rels/${posix.basename(name)}.rels`, relationshipsPart(own));
  }
  return archive(files);
}
