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
export function normalizedCopy(properties: Node): Node {
  const children = properties.elements.map((child) => (child.name === "w:rPr" ? normalizedCopy(child) : child.copy()));
  const copy = properties.create(properties.name.slice(2), {}, ...children);
  for (const node of copy.descendants()) if (revisions.has(node.name)) node.remove();
  return copy;
}

export function newRun(near: Node, properties: Node | undefined, ...content: Node[]): Node {
  const format = properties && normalizedCopy(properties);
  return near.create("r", {}, ...(format?.children.length ? [format] : []), ...content);
}

/** One run with the text, or none if it is empty. */
const glyphs = new Map(Object.entries({ "\t": "tab", "\n": "br", "\u2011": "noBreakHyphen", "\u00ad": "softHyphen" }));

export function textRuns(near: Node, text: string, properties: Node | undefined): Node[] {
  const content = requireWritable(text, "the text")
    .split(/([\t\n\u2011\u00ad])/)
    .flatMap((piece) => {
      const glyph = glyphs.get(piece);
      if (glyph) return [near.create(glyph)];
      return piece ? [setText(near.create("t"), piece)] : [];
    });
  return content.length > 0 ? [newRun(near, properties, ...content)] : [];
}
