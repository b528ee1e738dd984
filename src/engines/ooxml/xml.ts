import { LRUCache } from "lru-cache";
import { attributesIn, Node, nameIn, noScope, rawNode, type Scope } from "./node.js";

/**
 * Returns a holder whose children are the root element and what stands around it. Read `lazily`, a paragraph or a row
 * stays text until its children are asked for. The XML is taken to be well-formed: judging that is the oracles' job.
 */
export function parseXml(text: string, how: "lazily" | "whole" = "whole"): Node {
  const holder = new Node("", "", {}, noScope);
  const xml = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  // A comment or the like could hide an end tag.
  parseInto(holder, xml, how === "lazily" && !/<[!?]/.test(xml.slice(1)));
  return holder;
}

/** Parses elements whose prefixes are declared by `scope`. The writer declares them wherever they end up. */
export function parseFragment(xml: string, scope: Scope): Node[] {
  const holder = new Node("", "", {}, scope);
  parseInto(holder, xml.replace(/\r\n?/g, "\n"), false);
  return holder.elements;
}

const tagName = /[^\s/<>]+/y;
const attributeList = /(?:\s+[^\s=/<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*/y;
const otherMarkup = /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<!DOCTYPE[^[>]*(?:\[.*?\]\s*)?>/sy;
const deferred = new Map([
  ["w:p", /[</:]p[\s/>]/],
  ["w:tr", /[</:]tr[\s/>]/],
]);
const [slash, greaterThan, bang, question] = [47, 62, 33, 63];

const namesByScope = new WeakMap<Scope, Map<string, string>>();

function namesIn(scope: Scope): Map<string, string> {
  if (!namesByScope.has(scope)) namesByScope.set(scope, new Map());
  return namesByScope.get(scope) as Map<string, string>;
}

function matchAt(pattern: RegExp, xml: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.test(xml) ? xml.slice(at, pattern.lastIndex) : undefined;
}

/** A root declares dozens of prefixes, and the same ones in every version of its part. */
const rootScopes = new LRUCache<string, Scope>({ max: 100 });

function scopeWith(outer: Scope, attributes: string): Scope {
  if (!attributes.includes("xmlns")) return outer;
  if (outer !== noScope) return extended(outer, attributes);
  let scope = rootScopes.get(attributes);
  if (!scope) {
    // A slice would keep the whole part in memory.
    const own = Buffer.from(attributes).toString();
    scope = extended(outer, own);
    rootScopes.set(own, scope);
  }
  return scope;
}

function extended(outer: Scope, attributes: string): Scope {
  const declared = Object.entries(attributesIn(attributes)).filter(([key]) => /^xmlns(:|$)/.test(key));
  if (declared.length === 0) return outer;
  return { ...outer, ...Object.fromEntries(declared.map(([key, uri]) => [key.slice(6), uri])) };
}

function parseLater(node: Node, xml: string): void {
  parseInto(node, xml, true);
}

function parseInto(holder: Node, xml: string, isLazy: boolean): void {
  let parent = holder;
  let [scope, names] = [holder.scope, namesIn(holder.scope)];
  const add = (node: Node): void => {
    node.parent = parent;
    parent.children.push(node);
  };
  for (let at = 0; at < xml.length; ) {
    const start = xml.indexOf("<", at);
    if (start !== at) add(rawNode(xml.slice(at, start < 0 ? undefined : start)));
    if (start < 0) break;
    const second = xml.charCodeAt(start + 1);
    if (second === slash) {
      at = xml.indexOf(">", start) + 1;
      if (at === 0 || parent === holder) throw new Error("an end tag has no start");
      parent = parent.parent as Node;
      continue;
    }
    const written = matchAt(
      second === bang || second === question ? otherMarkup : tagName,
      xml,
      start + Number(second !== bang && second !== question),
    );
    if (written === undefined) throw new Error("a tag is broken");
    if (written[0] === "<") {
      if (!/^<(\?xml\s|!DOCTYPE)/.test(written)) add(rawNode(written));
      at = start + written.length;
      continue;
    }

    at = start + 1 + written.length;
    const next = xml.charCodeAt(at);
    const attributes = next === slash || next === greaterThan ? "" : (matchAt(attributeList, xml, at) as string);
    at = xml.indexOf(">", at + attributes.length) + 1;
    if (at === 0) throw new Error("a tag is never closed");

    const own = scopeWith(parent.scope, attributes);
    if (own !== scope) [scope, names] = [own, namesIn(own)];
    let name = names.get(written);
    if (name === undefined) {
      name = nameIn(scope, written);
      names.set(written, name);
    }
    const node = new Node(name, written, attributes, scope);
    add(node);
    if (xml.charCodeAt(at - 2) === slash) continue;
    const nested = isLazy ? deferred.get(name) : undefined;
    const end = nested ? xml.indexOf(`</${written}>`, at) : -1;
    const inside = xml.slice(at, Math.max(at, end));
    if (end < 0 || nested?.test(inside)) parent = node;
    else {
      node.unread = { xml: inside, parse: parseLater };
      at = end + written.length + 3;
    }
  }
  if (parent !== holder) throw new Error(`${parent.tag} is never closed`);
}

export function writeXml(holder: Node): string {
  let content = "";
  // Trimming the whole would copy it once more.
  for (const child of holder.children)
    content += content === "" && child.name === "#" ? child.tag.trimStart() : write(child, holder.scope);
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${content}`;
}

/** As it stands in its part, without the declarations of the prefixes that it inherits. */
export function writeNode(node: Node): string {
  return write(node, node.scope);
}

function write(node: Node, outer: Scope): string {
  const { name, tag, scope, unread } = node;
  if (name === "#") return tag;
  let xml = `<${tag}${node.attributesXml}`;
  // A node that was moved may have left the element that declared its prefixes.
  for (const prefix in scope === outer ? undefined : scope) {
    const declaration = prefix ? `xmlns:${prefix}` : "xmlns";
    if (outer[prefix] !== scope[prefix] && !(declaration in node.attributes))
      xml += ` ${declaration}="${scope[prefix]}"`;
  }
  if (unread) return `${xml}>${unread.xml}</${tag}>`;
  const { children } = node;
  if (children.length === 0) return `${xml}/>`;
  xml += ">";
  for (const child of children) xml += write(child, scope);
  return `${xml}</${tag}>`;
}
