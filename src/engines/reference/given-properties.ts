import { XMLValidator } from "fast-xml-parser";
import { declareIgnorable, namespacesOf } from "../ooxml/namespaces.js";
import type { Node } from "../ooxml/node.js";
import { revisions } from "../ooxml/vocabulary.js";
import { parseFragment } from "../ooxml/xml.js";
import { requireWritable } from "./new-content.js";
import { Refusal } from "./refusal.js";

/** Reads the properties that a request gives as XML, for use near a node. */
export function givenProperties(near: Node, local: string, xml: string | undefined): Node | undefined {
  if (xml === undefined) return undefined;
  const what = `the given w:${local}`;
  requireWritable(xml.replaceAll("\r", ""), what);
  if (XMLValidator.validate(xml) !== true || /<!DOCTYPE|&(?!(lt|gt|amp|quot|apos|#\d+|#x[\da-fA-F]+);)/.test(xml))
    throw new Refusal(`${what} is not well-formed XML`);

  const { w, w14 } = namespacesOf(near);
  const isExtended = xml.includes("w14:");
  const [properties, ...others] = parseFragment(xml, isExtended ? { w, w14 } : { w });
  if (properties?.name !== `w:${local}` || others.length > 0) throw new Refusal(`${what} is another element`);
  const nodes = [properties, ...properties.descendants()];
  if (nodes.some(({ name }) => revisions.has(name))) throw new Refusal(`${what} holds a revision`);
  if (!nodes.every(declaresItsPrefixes)) throw new Refusal(`${what} has a prefix that it does not declare`);
  // The outermost ancestor only holds the part's root.
  if (isExtended) declareIgnorable(near.ancestors().at(-2) as Node, "w14");
  return properties;
}

function declaresItsPrefixes({ tag, attributes, scope }: Node): boolean {
  return [tag, ...Object.keys(attributes)].every((name) => {
    const [prefix = "", local] = name.split(":");
    return local === undefined || prefix === "xml" || prefix === "xmlns" || prefix in scope;
  });
}
