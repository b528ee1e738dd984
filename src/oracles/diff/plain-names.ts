import { revisionKinds } from "../view/revision.js";

const entries = (names: Readonly<Record<string, string>>): [string, string][] =>
  Object.entries(names).flatMap(([plain, list]) => list.split(" ").map((name): [string, string] => [name, plain]));

/** Names that share their plain name are one fault. Narrow ids are made from these, so a row is never reworded. */
const plainNames = new Map(
  entries({
    paragraph: "p",
    table: "tbl",
    row: "tr",
    cell: "tc",
    "page break": "br",
    symbol: "sym",
    section: "sectPr",
    "content control": "sdt sdtPr sdtEndPr sdtContent",
    link: "hyperlink",
    "smart tag": "smartTag smartTagPr",
    "text box": "txbxContent",
    picture: "drawing pict object",
    field: "fldChar instrText fldSimple",
    bookmark: "bookmarkStart bookmarkEnd",
    permission: "permStart permEnd",
    "comment anchor": "commentRangeStart commentRangeEnd commentReference annotationRef",
    "note reference": "footnoteReference endnoteReference footnoteRef endnoteRef",
    note: "footnote endnote",
    "header or footer": "header footer headerReference footerReference",
    "pending insertion": "ins",
    "pending deletion": "del",
    "pending move":
      "moveFrom moveTo moveFromRange moveToRange moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd",
    "pending run format": "rPrChange",
    "pending paragraph format": "pPrChange",
    "pending section format": "sectPrChange",
    "pending table format": "tblPrChange tblGridChange tblPrExChange trPrChange tcPrChange",
    "pending cell change": "cellIns cellDel cellMerge",
    bold: "b bCs",
    italic: "i iCs",
    underline: "u",
    colour: "color",
    size: "sz szCs",
    font: "rFonts",
    hiding: "vanish",
    "paragraph style": "pStyle",
    "character style": "rStyle",
    "table style": "tblStyle",
    alignment: "jc",
    indent: "ind",
    numbering: "numPr",
    shading: "shd",
    "page size": "pgSz",
    "page margins": "pgMar",
    language: "lang",
    "tab stops": "tabs",
  }),
);

export const plainWords: readonly string[] = [...new Set(plainNames.values())];

export const pendingNames: ReadonlySet<string> = new Set(revisionKinds.map((kind) => plainName(kind)));

/** A name of another producer's own may quote a document, and differs from file to file. */
export function plainName(name: string): string {
  if (name.startsWith("{")) return "foreign markup";
  const local = name.replace(/^w:/, "");
  if (/^(a|wp|wp14|wps|wpg|pic|v|o):/.test(local)) return "picture";
  if (/^customXml\w+Range/.test(local)) return "pending control change";
  return plainNames.get(local) ?? (local.startsWith("m:") ? "equation" : local);
}
