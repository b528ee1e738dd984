import { XMLParser } from "fast-xml-parser";
import { LRUCache } from "lru-cache";
import { Node, nameIn, rawNode, type Scope } from "./node.js";

type Parsed = Record<string, unknown>;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  trimValues: false,
  parseTagValue: false,
  parseAttributeValue: false,
  processEntities: false,
  cdataPropName: "#cdata",
  commentPropName: "#comment",
  maxNestedTags: 1000,
  jPath: false,
});

/** One text is parsed for several requests, and copying a tree is cheaper. The entries are never handed out. */
const trees = new LRUCache<string, Node>({
  max: 60,
  maxSize: 4 * 2 ** 20,
  sizeCalculation: (_, text) => text.length + 1,
});

export function decodeXml(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first === 0x3c && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second === 0x3c))
    return new TextDecoder("utf-16be").decode(bytes);
  const declared = /^<\?xml[^>]+encoding\s*=\s*["']([^"']+)/.exec(String.fromCharCode(...bytes.subarray(0, 100)));
  return new TextDecoder(declared?.[1]).decode(bytes);
}

/** Returns a holder whose children are the root element and what stands around it. */
export function parseXml(text: string): Node {
  let holder = trees.get(text);
  if (!holder) {
    holder = new Node("", "", {}, {});
    adopt(holder, parser.parse(text) as Parsed[], new Map());
    trees.set(text, holder);
  }
  return holder.copy();
}

/** Parses elements whose prefixes are declared by `scope`. The writer declares them wherever they end up. */
export function parseFragment(xml: string, scope: Scope): Node[] {
  const holder = new Node("", "", {}, scope);
  const [{ fragment = [] } = {}] = parser.parse(`<fragment>${xml}</fragment>`) as { fragment?: Parsed[] }[];
  adopt(holder, fragment, new Map());
  return holder.elements;
}

function adopt(parent: Node, items: Parsed[], names: Map<string, string>): void {
  for (const item of items) {
    const node = toNode(item, parent.scope, names);
    if (!node) continue;
    node.parent = parent;
    parent.children.push(node);
  }
}

function toNode(item: Parsed, outer: Scope, outerNames: Map<string, string>): Node | undefined {
  let tag = "";
  for (const key in item) if (key !== ":@") tag = key;
  const inside = item[tag] as Parsed[];
  if (tag === "#text") return rawNode(String(inside));
  if (tag === "#comment") return rawNode(`<!--${inside[0]?.["#text"] ?? ""}-->`);
  if (tag === "#cdata") return rawNode(`<![CDATA[${inside[0]?.["#text"] ?? ""}]]>`);
  const attributes = (item[":@"] as Record<string, string> | undefined) ?? {};
  if (tag[0] === "?") return tag === "?xml" ? undefined : rawNode(`<${tag}${attributesXml(attributes)}?>`);

  let declared: Record<string, string> | undefined;
  for (const key in attributes) {
    if (key !== "xmlns" && !key.startsWith("xmlns:")) continue;
    declared ??= { ...outer };
    declared[key.slice(6)] = attributes[key] as string;
  }
  const [scope, names] = declared ? [declared, new Map<string, string>()] : [outer, outerNames];
  if (!names.has(tag)) names.set(tag, nameIn(scope, tag));
  const node = new Node(names.get(tag) as string, tag, attributes, scope);
  adopt(node, inside, names);
  return node;
}

export function writeXml(holder: Node): string {
  const content = holder.children.map((child) => write(child, holder.scope)).join("");
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${content.trimStart()}`;
}

function attributesXml(attributes: Record<string, string>): string {
  let xml = "";
  for (const key in attributes) {
    const value = attributes[key] as string;
    xml += ` ${key}="${value.includes('"') ? value.replaceAll('"', "&quot;") : value}"`;
  }
  return xml;
}

function write(node: Node, outer: Scope): string {
  const { name, tag, attributes, scope, children } = node;
  if (name === "#") return tag;
  let xml = `<${tag}${attributesXml(attributes)}`;
  // A node that was moved may have left the element that declared its prefixes.
  for (const prefix in scope === outer ? undefined : scope) {
    const declaration = prefix ? `xmlns:${prefix}` : "xmlns";
    if (outer[prefix] !== scope[prefix] && !(declaration in attributes)) xml += ` ${declaration}="${scope[prefix]}"`;
  }
  if (children.length === 0) return `${xml}/>`;
  xml += ">";
  for (const child of children) xml += write(child, scope);
  return `${xml}</${tag}>`;
}
