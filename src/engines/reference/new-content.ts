import type { Node } from "../ooxml/node.js";
import { setText } from "../ooxml/runs.js";
import { revisions } from "../ooxml/vocabulary.js";
import { Refusal } from "./refusal.js";

export function requireWritable(text: string, what: string): string {
  if (/[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.test(text))
    throw new Refusal(`${what} has a character that a document cannot hold`);
  return text;
}

/** A copy of a property element with none of its revisions, nor the attributes that identify it. */
export function settledCopy(properties: Node): Node {
  const children = properties.elements.map((child) => (child.name === "w:rPr" ? settledCopy(child) : child.copy()));
  const copy = properties.create(properties.name.slice(2), {}, ...children);
  for (const node of copy.descendants()) if (revisions.has(node.name)) node.remove();
  return copy;
}

export function newRun(near: Node, properties: Node | undefined, ...content: Node[]): Node {
  const format = properties && settledCopy(properties);
  return near.create("r", {}, ...(format?.children.length ? [format] : []), ...content);
}

/** One run with the text, or none if it is empty. */
export function textRuns(near: Node, text: string, properties: Node | undefined): Node[] {
  const content = requireWritable(text, "the text")
    .split(/([\t\n])/)
    .flatMap((piece) => {
      if (piece === "\t" || piece === "\n") return [near.create(piece === "\t" ? "tab" : "br")];
      return piece ? [setText(near.create("t"), piece)] : [];
    });
  return content.length > 0 ? [newRun(near, properties, ...content)] : [];
}
