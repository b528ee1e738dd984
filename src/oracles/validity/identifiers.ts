// The ids that no schema can judge: whether each is in its range, and the only one.
import type { XmlElement } from "../package/nodes.js";
import { placeWhere, type Report } from "./flaws.js";

/** Its kind and its value, as in `drawing id 7`. */
export type Identifier = string;

/** For each element, the attribute that identifies it, and what that is called. */
const identifying: Readonly<Record<string, readonly [attribute: string, kind: string]>> = {
  "w:p": ["w14:paraId", "paragraph id"],
  "w:tr": ["w14:paraId", "paragraph id"],
  "wp:docPr": ["id", "drawing id"],
  "v:shape": ["id", "shape id"],
  "w:bookmarkStart": ["w:name", "bookmark name"],
  "w:footnote": ["w:id", "footnote id"],
  "w:endnote": ["w:id", "endnote id"],
  "w:comment": ["w:id", "comment id"],
  "w:style": ["w:styleId", "style id"],
  "w:abstractNum": ["w:abstractNumId", "list definition id"],
  "w:num": ["w:numId", "list id"],
};

export function identifierOf({ name, attributes, children }: XmlElement): Identifier | undefined {
  if (name === "w:sdt") {
    const inside = (holder: string, wanted: string): XmlElement | undefined =>
      children.find((each) => each.name === holder)?.children.find((each) => each.name === wanted);
    // A moved control stands in two places, and only one will stay.
    const id = inside("w:sdtContent", "w:customXmlMoveFromRangeEnd")
      ? undefined
      : inside("w:sdtPr", "w:id")?.attributes["w:val"];
    return id && `control id ${id}`;
  }
  const [attribute = "", kind] = identifying[name] ?? [];
  const value = attributes[attribute];
  // The settings name the separator notes with elements of the same names.
  return value && (children.length > 0 || !name.endsWith("note")) ? `${kind} ${value}` : undefined;
}

/** What an element's id or reference needs another part to have. */
function wantedBy({ name, attributes: { "w:val": value } }: XmlElement): Identifier | undefined {
  if (name === "w:numId") return value && value !== "0" ? `wants list id ${value}` : undefined;
  return name === "w:abstractNumId" ? `wants list definition id ${value}` : undefined;
}

export function checkIdentifiers(element: XmlElement, found: Identifier[], report: Report): void {
  const identifier = identifierOf(element) ?? wantedBy(element);
  if (!identifier) return;
  found.push(identifier);
  const { name, attributes } = element;
  const paragraphId = attributes["w14:paraId"];
  if (paragraphId !== undefined && !/^(?!0{8})[0-7][\da-f]{7}$/i.test(paragraphId))
    report(
      "paragraph-id-range",
      name,
      `${name} has the w14:paraId ${paragraphId}, which is not from 00000001 to 7FFFFFFF`,
    );
  if (name === "w:bookmarkStart" && (attributes["w:name"] as string).length > 40)
    report("invalid-value", `w:name in ${name}`, "a bookmark's name has over 40 characters, and Word cuts it short");
}

export function placeOfIdentifier(root: XmlElement | undefined, identifier: Identifier): string[] {
  return placeWhere(root, (each) => (identifierOf(each) ?? wantedBy(each)) === identifier);
}
