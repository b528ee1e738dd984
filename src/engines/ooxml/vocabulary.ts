import type { Node } from "./node.js";

export function wordNames(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/).map((local) => `w:${local}`));
}

export const wrappers = wordNames("ins del moveFrom moveTo");
export const deletions = wordNames("del moveFrom");
export const changes = wordNames(
  "rPrChange pPrChange sectPrChange tblPrChange tblGridChange tblPrExChange trPrChange tcPrChange",
);
export const revisionRanges = wordNames(`moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd
  customXmlInsRangeStart customXmlInsRangeEnd customXmlDelRangeStart customXmlDelRangeEnd
  customXmlMoveFromRangeStart customXmlMoveFromRangeEnd customXmlMoveToRangeStart customXmlMoveToRangeEnd`);
export const revisions: ReadonlySet<string> = new Set([
  ...wrappers,
  ...changes,
  ...revisionRanges,
  ...wordNames("cellIns cellDel cellMerge numberingChange"),
]);
/** Spares most parts and paragraphs their parse. It may match too much, but never too little. */
export const revisionTag = /[<:](?:ins|del)[\s/>]|move(?:From|To)|Change[\s/>]|cell(?:Ins|Del|Merge)|customXml\w+Range/;
export const markers: ReadonlySet<string> = new Set([
  ...revisionRanges,
  ...wordNames("bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd permStart permEnd"),
]);

/** What lies between a paragraph and its runs without hiding their text. */
export const inlineContainers = wordNames("hyperlink smartTag sdt sdtContent customXml fldSimple dir bdo");

/** Wrappers whose own insertion or deletion is marked by two ranges. */
export const taggedWrappers = wordNames("sdt customXml smartTag");
export const references = wordNames("footnoteReference endnoteReference commentReference");

/** The relationships from the main part that lead to text. */
export const storyTypes: ReadonlySet<string> = new Set(["header", "footer", "footnotes", "endnotes", "comments"]);

export function isTextBox({ name }: Node): boolean {
  return name.endsWith(":txbxContent");
}

/** What lies between a node and its paragraph. */
export function inlineAncestors(node: Node): Node[] {
  const ancestors = node.ancestors();
  const depth = ancestors.findIndex(({ name }) => name === "w:p");
  return depth < 0 ? [] : ancestors.slice(0, depth);
}

/** Both ends of a range give the same answer. */
export function rangeKey(marker: Node): string {
  return `${marker.name.replace(/(Start|End)$/, "")} ${marker.get("id")}`;
}
