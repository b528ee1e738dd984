import { namespaces, values } from "./standard-names.js";

// What a scrubbed package may say: the words of the standard, and no others.

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/).filter(Boolean));
}

export interface Namespace {
  /** The usual prefix, whichever the file chose. */
  readonly prefix: string;
  readonly elements: ReadonlySet<string>;
  readonly closed: ReadonlySet<string>;
}

const schemas = "http://schemas.openxmlformats.org/";
const ofPackages: readonly (readonly [prefix: string, uri: string, elements: string])[] = [
  ["ct", `${schemas}package/2006/content-types`, "Types Default Override"],
  ["rel", `${schemas}package/2006/relationships`, "Relationships Relationship"],
  ["r", `${schemas}officeDocument/2006/relationships`, ""],
  ["mc", `${schemas}markup-compatibility/2006`, "AlternateContent Choice Fallback"],
  [
    "cp",
    `${schemas}package/2006/metadata/core-properties`,
    "coreProperties category contentStatus contentType keywords lastModifiedBy lastPrinted revision value version",
  ],
  ["dc", "http://purl.org/dc/elements/1.1/", "creator description identifier language subject title"],
  ["dcterms", "http://purl.org/dc/terms/", "created modified"],
  ["dcmitype", "http://purl.org/dc/dcmitype/", ""],
  ["xsi", "http://www.w3.org/2001/XMLSchema-instance", ""],
  ["xml", "http://www.w3.org/XML/1998/namespace", ""],
  ["wpi", "http://schemas.microsoft.com/office/word/2010/wordprocessingInk", ""],
];

function strictTwin(uri: string): string {
  const [, family, last] = /^http:\/\/schemas\.openxmlformats\.org\/(\w+)\/2006\/(.+)$/.exec(uri) ?? [];
  return last ? `http://purl.oclc.org/ooxml/${family}/${last.replace("-p", "P")}` : uri;
}

/** The table follows the Open XML SDK, which has dropped smart tags. */
const alsoInWord = "smartTag smartTagPr smartTagType doNotEmbedSmartTags";

/** Pre-release versions of Word wrote these namespaces. */
const earlierSpellings: Readonly<Record<string, string>> = {
  w14: "http://schemas.microsoft.com/office/word/2007/5/30/wordml",
  w15: "http://schemas.microsoft.com/office/word/2010/11/wordml",
};

const known = new Map<string, Namespace>(
  [
    ...Object.entries(namespaces),
    ...ofPackages.map(([prefix, uri, elements]) => [uri, { prefix, elements, closed: "" }] as const),
  ].flatMap(([uri, { prefix, elements, closed }]) => {
    const namespace = {
      prefix,
      elements: wordSet(`${elements} ${prefix === "w" ? alsoInWord : ""}`),
      closed: wordSet(closed),
    };
    return [uri, strictTwin(uri), earlierSpellings[prefix] ?? uri].map((each) => [each, namespace] as const);
  }),
);

export function namespaceOf(uri: string | undefined): Namespace | undefined {
  return known.get(uri ?? "");
}

export const standardPrefixes = wordSet(`${[...known.values()].map(({ prefix }) => prefix).join(" ")} w16 ve ep`);
export const standardValues = wordSet(`${values} true false on off t f auto`);
export const standardElements = wordSet([...known.values()].flatMap(({ elements }) => [...elements]).join(" "));
export const standardAttributes = wordSet(
  `${Object.values(namespaces)
    .map(({ attributes }) => attributes)
    .join(" ")} Id Type Target TargetMode Extension ContentType PartName element namespaceuri restartNumberingAfterBreak
  Ignorable Requires ProcessContent MustUnderstand PreserveElements PreserveAttributes`,
);

/** Each names a part, the relationship that leads to it, or its content type. */
export const partWords = wordSet(`officeDocument document styles stylesWithEffects settings webSettings fontTable theme
  themeOverride numbering footnotes endnotes header footer comments commentsExtended commentsIds commentsExtensible
  people glossaryDocument glossary image media hyperlink customXml customXmlProps customXmlProperties item itemProps
  core app custom core-properties extended-properties custom-properties extendedProperties customProperties thumbnail
  docProps word embeddings oleObject package chart charts chartUserShapes chartStyle chartColorStyle diagrams data
  layout colors drawing quickStyle diagramData diagramLayout diagramQuickStyle diagramStyle diagramColors
  diagramDrawing font fonts obfuscatedFont attachedTemplate aFChunk afchunk subDocument control activeX
  activeXControlBinary printerSettings vbaProject vbaData wordVbaData keyMapCustomizations attachedToolbars
  customizations mailMergeSource recipientData frame video audio hdphoto`);
