import { SaxesParser } from "saxes";
import type { Block, BlockCache, Opening } from "./blocks.js";
import { limits } from "./limits.js";
import { isDeclaration, Scope } from "./scope.js";
import { MalformedXml } from "./unreadable.js";

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** The character data directly inside. Text after child elements starts with one `\u0005` for each. */
  text: string;
  /** Set on a block that other documents may share. What each stage of reading made of it is kept here. */
  memo?: Memo | undefined;
}

export interface Memo {
  /** Scanning it found nothing to note. */
  isPlain?: boolean;
  respelled?: unknown;
  tokenized?: unknown;
}

export interface XmlDocument {
  root: XmlElement;
  /** Prefixes that a markup-compatibility attribute names, and nothing declares. */
  undeclaredPrefixes: string[];
  /** Names of the text elements whose edge spaces are lost for want of `xml:space`. */
  trimmed: Set<string>;
}

const wordText = new Set(["w:t", "w:delText", "w:instrText", "w:delInstrText"]);
const otherText = new Set(["m:t", "a:t", "c:v", "vt:lpwstr"]);
const prefixLists = new Set([
  "mc:Ignorable",
  "mc:MustUnderstand",
  "mc:ProcessContent",
  "mc:PreserveAttributes",
  "mc:PreserveElements",
]);
/** A declaration of XML 1.0, and the root's start tag. */
const headOfPart = /^<\?xml version="1\.0"[^<>]*\?>\s*<\w[^<>]{0,8000}">/;
const edgeSpace = /^[ \t\r\n]+|[ \t\r\n]+$/g;
const notSpace = /[^ \t\r\n]/;

/** Parses one part. Prefixes, encoding, comments and layout between elements do not reach the tree. */
export function parseXml(bytes: Buffer, cache?: BlockCache): XmlDocument {
  const holder: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const undeclaredPrefixes: string[] = [];
  const trimmed: string[] = [];
  const outermost = new Scope(new Map([["xml", "xml:"]]));
  let frame = { element: holder, scope: outermost, preserve: false, setting: "" };
  let lastTagEnd = 0;
  let [opening, rootTag]: (Opening | undefined)[] = [];
  const stack: (typeof frame)[] = [];
  const parser = new SaxesParser({ position: true, xmlns: false });

  parser.on("doctype", () => {
    throw new MalformedXml("it has a DTD, which the format forbids");
  });
  parser.on("opentag", (tag) => {
    if (stack.length >= limits.xmlDepth) throw new MalformedXml(`elements nest over ${limits.xmlDepth} deep`);
    if (stack.length === 0) {
      tag.attributes = opening?.attributes ?? tag.attributes;
      rootTag = {
        name: tag.name,
        attributes: tag.attributes,
        scope: opening?.scope ?? frame.scope.extendedBy(tag.attributes),
      };
    }
    const scope = stack.length === 0 ? (rootTag as Opening).scope : frame.scope.extendedBy(tag.attributes);
    const element: XmlElement = {
      name: scope.element(tag.name),
      attributes: {},
      children: [],
      text: "",
      memo: undefined,
    };
    let preserve = frame.preserve;
    for (const raw in tag.attributes) {
      if (isDeclaration(raw)) continue;
      const name = scope.attribute(raw);
      const value = tag.attributes[raw] as string;
      if (Object.hasOwn(element.attributes, name)) throw new MalformedXml(`the attribute ${name} is given twice`);
      if (name === "xml:space") preserve = value === "preserve";
      else if (name === "xsi:type") element.attributes[name] = requalify(value, scope, []);
      else if (prefixLists.has(name) || (name === "Requires" && element.name === "mc:Choice")) {
        element.attributes[name] = requalify(value, scope, undeclaredPrefixes);
      } else element.attributes[name] = value;
    }
    frame.element.children.push(element);
    stack.push(frame);
    frame = { element, scope, preserve, setting: "" };
    lastTagEnd = parser.position;
  });
  const onText = (text: string): void => {
    const { element } = frame;
    if (element.children.length === 0) element.text += text;
    else if (notSpace.test(text)) element.text += "\u0005".repeat(element.children.length) + text;
  };
  parser.on("text", onText);
  parser.on("cdata", onText);
  parser.on("closetag", () => {
    const { element, preserve } = frame;
    if (element.text !== "") {
      if (!wordText.has(element.name)) {
        if (!otherText.has(element.name) && !notSpace.test(element.text)) element.text = "";
      } else if (!preserve) {
        const text = element.text.replace(edgeSpace, "");
        if (text !== element.text) trimmed.push(element.name);
        element.text = text;
      }
    }
    frame = stack.pop() as typeof frame;
    lastTagEnd = parser.position;
  });

  let fed = 0;
  const feed = (text: string): void => {
    parser.write(text);
    fed += text.length;
  };
  const parseBlock = (text: string): Block | undefined => {
    const { element: parent } = frame;
    const [siblings, prefixes, trims] = [parent.children.length, undeclaredPrefixes.length, trimmed.length];
    feed(text);
    const element = parent.children[siblings];
    if (
      !element ||
      frame.element !== parent ||
      parent.children.length > siblings + 1 ||
      lastTagEnd !== fed ||
      text.includes("<!")
    )
      return undefined;
    element.memo = {};
    return { element, undeclaredPrefixes: undeclaredPrefixes.slice(prefixes), trimmed: trimmed.slice(trims) };
  };

  try {
    const xml = decode(bytes);
    const head = (cache && headOfPart.exec(xml)?.[0]) ?? "";
    opening = cache?.openings.get(head);
    if (opening) feed(`<${opening.name}>`);
    else if (head) {
      // A slice would keep the whole document in memory.
      const text = Buffer.from(head).toString();
      feed(text);
      if (rootTag && lastTagEnd === fed) cache?.openings.set(text, rootTag);
    }
    let done = head.length;
    for (const [start, end] of cache?.spansOf(xml) ?? []) {
      const tagEnd = Math.max(done, xml.lastIndexOf(">", start) + 1);
      if (tagEnd > done) feed(xml.slice(done, tagEnd));
      done = tagEnd;
      // Only right after a tag is the parser sure to be reading content. Layout between two elements means nothing.
      const follows =
        tagEnd === start || (frame.element.children.length > 0 && !notSpace.test(xml.slice(tagEnd, start)));
      if (stack.length === 0 || lastTagEnd !== fed || !follows) continue;
      frame.setting ||= [frame.scope.key, frame.preserve, ...[...stack, frame].map((each) => each.element.name)].join();
      const known = cache?.recall(xml.slice(start, end), frame.setting, parseBlock);
      done = end;
      if (!known) continue;
      frame.element.children.push(known.element);
      undeclaredPrefixes.push(...known.undeclaredPrefixes);
      for (const name of known.trimmed) trimmed.push(name);
      lastTagEnd = fed;
    }
    parser.write(xml.slice(done)).close();
  } catch (error) {
    // Only a parse of every character can say on which line it failed.
    if (cache) return parseXml(bytes);
    const { message } = error as Error;
    throw new MalformedXml(error instanceof MalformedXml ? `${parser.line}:${parser.column}: ${message}` : message);
  }
  return { root: holder.children[0] as XmlElement, undeclaredPrefixes, trimmed: new Set(trimmed) };
}

/** Values that name prefixes must survive a change of prefixes too. */
function requalify(value: string, scope: Scope, undeclared: string[]): string {
  const names = value.split(/\s+/).filter(Boolean);
  return names
    .map((name) => {
      const [prefix = "", local = ""] = name.split(":");
      const start = scope.qualifiers.get(prefix);
      if (start === undefined) undeclared.push(prefix);
      return start === undefined ? name : start + local;
    })
    .sort()
    .join(" ");
}

function decode(bytes: Buffer): string {
  const [first, second] = bytes;
  let encoding = /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(bytes.toString("latin1", 0, 100))?.[1] ?? "utf-8";
  if ((first === 0xff && second === 0xfe) || (first === 0x3c && second === 0)) encoding = "utf-16le";
  else if ((first === 0xfe && second === 0xff) || (first === 0 && second === 0x3c)) encoding = "utf-16be";
  else if (/^utf-?16/i.test(encoding)) throw new Error("it declares UTF-16 but is not written in it");
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`its bytes are not valid ${encoding}`);
  }
}

export function childNamed<Node extends { name: string }>(
  parent: { children: readonly Node[] } | undefined,
  name: string,
): Node | undefined {
  return parent?.children.find((child) => child.name === name);
}
