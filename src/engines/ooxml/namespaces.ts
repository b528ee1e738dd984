import type { Node } from "./node.js";

const transitional = {
  w: "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
  r: "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
  wp: "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
  a: "http://schemas.openxmlformats.org/drawingml/2006/main",
  pic: "http://schemas.openxmlformats.org/drawingml/2006/picture",
  mc: "http://schemas.openxmlformats.org/markup-compatibility/2006",
  w14: "http://schemas.microsoft.com/office/word/2010/wordml",
  w15: "http://schemas.microsoft.com/office/word/2012/wordml",
};
const strict = {
  ...transitional,
  w: "http://purl.oclc.org/ooxml/wordprocessingml/main",
  r: "http://purl.oclc.org/ooxml/officeDocument/relationships",
  wp: "http://purl.oclc.org/ooxml/drawingml/wordprocessingDrawing",
  a: "http://purl.oclc.org/ooxml/drawingml/main",
  pic: "http://purl.oclc.org/ooxml/drawingml/picture",
};
export type Namespaces = typeof transitional;

/** The namespaces of the dialect that a node is written in, by their usual prefixes. */
export function namespacesOf({ scope }: Node): Namespaces {
  return Object.values(scope).includes(strict.w) ? strict : transitional;
}

export function isStrict(node: Node): boolean {
  return namespacesOf(node) === strict;
}

/** The value of an attribute in a namespace, whatever its prefix. */
export function attributeIn(node: Node, usual: keyof Namespaces, local: string): string | undefined {
  const uris = [transitional[usual], strict[usual]];
  return Object.entries(node.attributes).find(([key]) => {
    const [prefix = "", name] = key.split(":");
    return name === local && uris.includes(node.scope[prefix] ?? "");
  })?.[1];
}

/** A prefix for a namespace on this node. The writer declares it there if it is new. */
export function prefixOn(node: Node, usual: keyof Namespaces): string {
  const uri = namespacesOf(node)[usual];
  const known = Object.keys(node.scope).find((prefix) => prefix && node.scope[prefix] === uri);
  if (known) return known;
  let fresh: string = usual;
  while (fresh in node.scope) fresh += "x";
  node.scope = { ...node.scope, [fresh]: uri };
  return fresh;
}

/** Declares an extension's namespace on a part's root, and tells readers that do not know it to pass it over. */
export function declareIgnorable(root: Node, usual: "w14" | "w15"): string {
  const prefix = prefixOn(root, usual);
  const key = `${prefixOn(root, "mc")}:Ignorable`;
  const listed = (root.attributes[key] ?? "").split(/\s+/).filter(Boolean);
  if (!listed.includes(prefix)) root.attributes[key] = [...listed, prefix].join(" ");
  return prefix;
}
