import type { XmlNode } from "@ansonlai/docx-redline-js";
import type { ResolveRequest } from "docx-laws";
import { holds } from "./markdown.ts";

// The engine is given one part at a time, so it cannot remove a note or a comment along with its reference.
export const outOfReach = "a note or comment would go with its reference, and the engine cannot reach its part";
export const noteReferences = ["w:footnoteReference", "w:endnoteReference"];

export function removesReference(document: XmlNode, { decision, select }: ResolveRequest): boolean {
  const removed = decision === "accept" ? ["w:del", "w:moveFrom"] : ["w:ins", "w:moveTo"];
  return removed
    .flatMap((name) => [...document.getElementsByTagName(name)])
    .filter((revision) => !("authors" in select) || select.authors.includes(revision.getAttribute("w:author") ?? ""))
    .some((revision) => holds(revision, ...noteReferences, "w:commentReference"));
}
