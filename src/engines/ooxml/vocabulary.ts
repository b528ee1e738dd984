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
export const markers: ReadonlySet<string> = new Set([
  ...revisionRanges,
  ...wordNames("bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd permStart permEnd"),
]);

/** What lies between a paragraph and its runs without hiding their text. */
export const inlineContainers = wordNames("hyperlink smartTag sdt sdtContent customXml fldSimple dir bdo");

/** The relationships from the main part that lead to text. */
export const storyTypes: ReadonlySet<string> = new Set(["header", "footer", "footnotes", "endnotes", "comments"]);

export function isTextBox({ name }: Node): boolean {
  return name.endsWith(":txbxContent");
}

/** Both ends of a range give the same answer. */
export function rangeKey(marker: Node): string {
  return `${marker.name.replace(/(Start|End)$/, "")} ${marker.get("id")}`;
}
