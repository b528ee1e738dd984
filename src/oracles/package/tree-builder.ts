import { createRequire } from "node:module";
import type { SaxesAttributePlain, SaxesTagPlain } from "saxes";
import { limits } from "./limits.js";
import type { Piece, XmlDocument, XmlElement } from "./nodes.js";
import { isDeclaration, Scope } from "./scope.js";
import { MalformedXml, Unreadable } from "./unreadable.js";

// To import it, Node would first scan its source for exports, which takes as long as reading a small document.
const { SaxesParser } = createRequire(import.meta.url)("saxes") as typeof import("saxes");

/** The start tag of a root. */
export interface Opening {
  readonly name: string;
  readonly attributes: readonly SaxesAttributePlain[];
  readonly scope: Scope;
}

interface Frame {
  readonly element: XmlElement;
  readonly scope: Scope;
  readonly preserve: boolean;
  setting: string;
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
const edgeSpace = /^[ \t\r\n]+|[ \t\r\n]+$/g;
export const notSpace = /[^ \t\r\n]/;
const [noNames, noChildren, noAttributes]: [string[], XmlElement[], Record<string, string>] = [[], [], {}];

/** Makes a tree of the text that it is fed, and of the pieces that it is handed in between. */
export class TreeBuilder {
  opening: Opening | undefined;
  private readonly parser = new SaxesParser({ position: true, xmlns: false });
  private readonly holder: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  private readonly undeclaredPrefixes: string[] = [];
  private readonly trimmed: string[] = [];
  private readonly stack: Frame[] = [];
  private frame: Frame;
  /** Those of the tag that is being read. The parser's own table of them is slow to go through. */
  private written: SaxesAttributePlain[] = [];
  private fed = 0;
  private lastTagEnd = 0;

  /** A tree that `isShared` must never be changed, and takes half the memory. */
  constructor(private readonly isShared: boolean) {
    this.frame = { element: this.holder, scope: new Scope(new Map([["xml", "xml:"]])), preserve: false, setting: "" };
    this.parser.on("doctype", () => {
      throw new MalformedXml("it has a DTD, which the format forbids");
    });
    this.parser.on("attribute", (attribute) => void this.written.push(attribute));
    this.parser.on("opentag", (tag) => this.open(tag));
    this.parser.on("text", (text) => this.addText(text));
    this.parser.on("cdata", (text) => this.addText(text));
    this.parser.on("closetag", () => this.close());
  }

  get position(): string {
    return `${this.parser.line}:${this.parser.column}`;
  }

  /** Only right after a tag inside the root is the parser sure to be reading content. */
  get takesPiece(): boolean {
    return this.stack.length > 0 && this.lastTagEnd === this.fed;
  }

  get depth(): number {
    return this.stack.length;
  }

  get hasSiblings(): boolean {
    return this.frame.element.children.length > 0;
  }

  get prefixes(): string {
    return this.frame.scope.key;
  }

  /** Stands for the prefixes and the ancestors. */
  get setting(): string {
    const { frame, stack } = this;
    frame.setting ||= [frame.scope.key, frame.preserve, ...[...stack, frame].map((each) => each.element.name)].join();
    return frame.setting;
  }

  feed(text: string): void {
    this.parser.write(text);
    this.fed += text.length;
  }

  /** Starts as another part did. */
  reopen(opening: Opening): void {
    this.opening = opening;
    this.feed(`<${opening.name}>`);
  }

  /** What `fill` adds, if that is exactly one whole element. */
  pieceFrom(fill: () => void): Piece | undefined {
    const { frame, undeclaredPrefixes, trimmed } = this;
    const { children } = frame.element;
    const [siblings, prefixes, trims] = [children.length, undeclaredPrefixes.length, trimmed.length];
    fill();
    if (this.frame !== frame || children.length !== siblings + 1 || !this.takesPiece) return undefined;
    return {
      element: children[siblings] as XmlElement,
      undeclaredPrefixes: undeclaredPrefixes.length > prefixes ? undeclaredPrefixes.slice(prefixes) : noNames,
      trimmed: trimmed.length > trims ? trimmed.slice(trims) : noNames,
    };
  }

  add({ element, undeclaredPrefixes, trimmed }: Piece): void {
    this.frame.element.children.push(element);
    for (const prefix of undeclaredPrefixes) this.undeclaredPrefixes.push(prefix);
    for (const name of trimmed) this.trimmed.push(name);
  }

  finish(): XmlDocument {
    this.parser.close();
    const { holder, undeclaredPrefixes, trimmed } = this;
    return { root: holder.children[0] as XmlElement, undeclaredPrefixes, trimmed: new Set(trimmed) };
  }

  private open(tag: SaxesTagPlain): void {
    const { frame, stack } = this;
    if (stack.length >= limits.xmlDepth)
      throw new Unreadable("too-large", `its elements nest over ${limits.xmlDepth} deep`, false);
    const known = stack.length === 0 ? this.opening : undefined;
    const written = known?.attributes ?? this.written;
    if (this.written.length > 0 || stack.length === 0) this.written = [];
    const scope = known?.scope ?? frame.scope.extendedBy(written);
    if (stack.length === 0) this.opening ??= { name: tag.name, attributes: written, scope };

    const name = scope.element(tag.name);
    let attributes = this.isShared ? noAttributes : {};
    let { preserve } = frame;
    for (const { name: raw, value } of written) {
      if (isDeclaration(raw)) continue;
      const key = scope.attribute(raw);
      if (key === "xml:space") {
        preserve = value === "preserve";
        continue;
      }
      if (attributes === noAttributes) attributes = {};
      else if (Object.hasOwn(attributes, key)) throw new MalformedXml(`the attribute ${key} is given twice`);
      if (key === "xsi:type") attributes[key] = requalify(value, scope, []);
      else if (prefixLists.has(key) || (key === "Requires" && name === "mc:Choice"))
        attributes[key] = requalify(value, scope, this.undeclaredPrefixes);
      else attributes[key] = value;
    }
    const element: XmlElement = { name, attributes, children: [], text: "", memo: undefined };
    frame.element.children.push(element);
    stack.push(frame);
    this.frame = { element, scope, preserve, setting: "" };
    this.lastTagEnd = this.parser.position;
  }

  private addText(text: string): void {
    const { element } = this.frame;
    if (element.children.length === 0) element.text += text;
    else if (notSpace.test(text)) element.text += "\u0005".repeat(element.children.length) + text;
  }

  private close(): void {
    const { element, preserve } = this.frame;
    if (element.text !== "") {
      if (!wordText.has(element.name)) {
        if (!otherText.has(element.name) && !notSpace.test(element.text)) element.text = "";
      } else if (!preserve) {
        const text = element.text.replace(edgeSpace, "");
        if (text !== element.text) {
          this.trimmed.push(element.name);
          element.untrimmed = element.text;
        }
        element.text = text;
      }
    }
    // A list that has grown has room for 17.
    if (this.isShared) element.children = element.children.length > 0 ? element.children.slice() : noChildren;
    this.frame = this.stack.pop() as Frame;
    this.lastTagEnd = this.parser.position;
  }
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
