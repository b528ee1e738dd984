const transitional = "http://schemas.openxmlformats.org/";
const strict = "http://purl.oclc.org/ooxml/";
const microsoft = "http://schemas.microsoft.com/office/";

/** Namespaces that Transitional and Strict spell differently: prefix, family, and each one's last segment. */
const twins = [
  ["w", "wordprocessingml", "main"],
  ["r", "officeDocument", "relationships"],
  ["m", "officeDocument", "math"],
  ["ep", "officeDocument", "extended-properties", "extendedProperties"],
  ["op", "officeDocument", "custom-properties", "customProperties"],
  ["vt", "officeDocument", "docPropsVTypes"],
  ["ds", "officeDocument", "customXml"],
  ["a", "drawingml", "main"],
  ["wp", "drawingml", "wordprocessingDrawing"],
  ["pic", "drawingml", "picture"],
  ["c", "drawingml", "chart"],
  ["dgm", "drawingml", "diagram"],
] as const;

const prefixes = new Map<string, string>([
  ...twins.flatMap(([prefix, family, last, strictLast]): [string, string][] => [
    [`${transitional}${family}/2006/${last}`, prefix],
    [`${strict}${family}/${strictLast ?? last}`, prefix],
  ]),
  [`${transitional}markup-compatibility/2006`, "mc"],
  [`${transitional}package/2006/content-types`, "ct"],
  [`${transitional}package/2006/relationships`, "rel"],
  [`${transitional}package/2006/metadata/core-properties`, "cp"],
  [`${microsoft}word/2010/wordml`, "w14"],
  [`${microsoft}word/2012/wordml`, "w15"],
  // The previews of Word 2013 wrote the same vocabulary under this name.
  [`${microsoft}word/2010/11/wordml`, "w15"],
  [`${microsoft}word/2016/wordml/cid`, "w16cid"],
  [`${microsoft}word/2018/wordml/cex`, "w16cex"],
  [`${microsoft}word/2023/wordml/word16du`, "w16du"],
  [`${microsoft}word/2010/wordprocessingDrawing`, "wp14"],
  [`${microsoft}word/2010/wordprocessingShape`, "wps"],
  [`${microsoft}word/2010/wordprocessingGroup`, "wpg"],
  ["urn:schemas-microsoft-com:vml", "v"],
  ["urn:schemas-microsoft-com:office:office", "o"],
  ["http://purl.org/dc/elements/1.1/", "dc"],
  ["http://purl.org/dc/terms/", "dcterms"],
  ["http://www.w3.org/2001/XMLSchema-instance", "xsi"],
  ["http://www.w3.org/XML/1998/namespace", "xml"],
]);

/** Attributes that declare every known prefix. */
export const declarations = [...new Map([...prefixes].map(([uri, prefix]) => [prefix, uri]))]
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(" ");

/** What names in a namespace start with, whatever prefix the file chose: `w:`, or `{uri}` for an unknown one. */
export function qualifier(uri: string): string {
  const prefix = prefixes.get(uri);
  if (prefix) return `${prefix}:`;
  return uri === "" ? "" : `{${uri}}`;
}
