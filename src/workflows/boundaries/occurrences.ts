import { decodeXml } from "../../base/decoding.js";
import type { MarkupRules } from "../../oracles/boundaries/markup-rules.js";
import { readContent } from "../../oracles/content.js";
import { qualifier } from "../../oracles/package/namespaces.js";
import type { XmlElement } from "../../oracles/package/nodes.js";
import { openPackage } from "../../oracles/package/package.js";
import { inflate } from "../../oracles/package/zip.js";

/** An element where it stands. */
export interface Occurrence {
  readonly element: XmlElement;
  /** From the root of its part down to its parent. */
  readonly ancestors: readonly XmlElement[];
}

export interface Occurrences {
  /** By the element's name. */
  readonly named: ReadonlyMap<string, readonly Occurrence[]>;
  /** The namespace of each qualifier that names start with, such as `w14:`. */
  readonly namespaces: ReadonlyMap<string, string>;
}

/** Every element of a package that `rules` leave. */
export function occurrencesIn(bytes: Uint8Array, rules: MarkupRules): Occurrences {
  const named = new Map<string, Occurrence[]>();
  const namespaces = new Map<string, string>();
  const { parts } = openPackage(bytes, (entry, isXml) => {
    const content = readContent(entry, isXml, rules);
    const declarations = content.root ? decodeXml(inflate(entry)).matchAll(/xmlns(?::[\w.-]+)?=["']([^"']+)/g) : [];
    for (const [, uri = ""] of declarations) namespaces.set(qualifier(uri), uri);
    return content;
  });
  const visit = (element: XmlElement, ancestors: readonly XmlElement[]): void => {
    if (!named.has(element.name)) named.set(element.name, []);
    named.get(element.name)?.push({ element, ancestors });
    const deeper = [...ancestors, element];
    for (const child of element.children) visit(child, deeper);
  };
  for (const { content } of parts) if (content.root) visit(content.root, []);
  return { named, namespaces };
}
