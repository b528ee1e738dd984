import { escaped, Node, rawNode, unescaped } from "../../engines/ooxml/node.js";
import { textOf } from "../../engines/ooxml/runs.js";
import { namespaceOf, standardAttributes, wordSet } from "../../results/privacy/vocabulary.js";
import {
  isClosedValue,
  type Standard,
  scrubAttribute,
  scrubNamespace,
  scrubOpenValue,
  scrubPrefix,
} from "./attributes.js";
import { scrubFieldCode } from "./field-codes.js";
import type { Redactor } from "./redactor.js";

/** Elements whose text is a position or a size. */
const measures = wordSet("wp:posOffset wp:align wp14:pctWidth wp14:pctHeight wp14:pctPosHOffset wp14:pctPosVOffset");
/** Declarations are attributes here, so the writer has none to add. */
const noScope = {};

function split(tag: string): [prefix: string, local: string] {
  const colon = tag.indexOf(":");
  return [tag.slice(0, Math.max(0, colon)), tag.slice(colon + 1)];
}

/** Builds the scrubbed copy of one part. Every name, value and text in it went through the redactor or an allow-list. */
export class MarkupScrubber {
  private keepsLengths = false;
  private startsField = true;

  constructor(
    private readonly redactor: Redactor,
    private readonly part: string,
    private readonly isAddressed: (paragraph: Node) => boolean,
  ) {}

  scrub(holder: Node): Node {
    return new Node("", "", {}, noScope).append(...this.children(holder, "", ""));
  }

  private element(node: Node): Node {
    const [prefix, local] = split(node.tag);
    const namespace = namespaceOf(node.scope[prefix]);
    const standard = namespace?.elements.has(local) ? { namespace, local, attributes: node.attributes } : undefined;
    this.redactor.where = this.part;
    const tag = this.qualified(prefix, local, standard !== undefined);
    const copy = new Node(node.name, tag, this.attributes(node, tag, standard), noScope);

    const outer = this.keepsLengths;
    if (node.name === "w:p") this.keepsLengths = this.isAddressed(node);
    if (node.name === "w:fldChar") this.startsField = true;
    copy.children = this.children(node, tag, standard ? `${standard.namespace.prefix}:${local}` : "");
    this.keepsLengths = outer;
    return copy;
  }

  private qualified(prefix: string, local: string, isStandard: boolean): string {
    const neutral = isStandard
      ? local
      : this.redactor.hide("markup name", local, (ordinal) => `name${ordinal}`, `<${local}`);
    return prefix ? `${scrubPrefix(this.redactor, prefix)}:${neutral}` : neutral;
  }

  private attributes(node: Node, tag: string, standard: Standard | undefined): Record<string, string> {
    const { redactor } = this;
    const attributes: Record<string, string> = {};
    for (const [key, raw] of Object.entries(node.attributes)) {
      const [prefix, local] = split(key);
      let [name, value]: [string, string | undefined] = [key, unescaped(raw)];
      redactor.where = `${this.part} › ${tag}`;
      if (key === "xmlns" || prefix === "xmlns") {
        if (prefix) name = `xmlns:${scrubPrefix(redactor, local)}`;
        value = scrubNamespace(redactor, value);
      } else {
        const isOwn = prefix ? prefix === "xml" || namespaceOf(node.scope[prefix]) : standard;
        const isStandard = Boolean(isOwn) && standardAttributes.has(local);
        name = this.qualified(prefix, local, isStandard);
        redactor.where += ` › ${name}`;
        value = scrubAttribute(redactor, isStandard ? standard : undefined, local, value);
      }
      if (value !== undefined) attributes[name] = escaped(value, /[<>&"\t\r\n]/g);
    }
    return attributes;
  }

  private children(node: Node, tag: string, name: string): Node[] {
    const where = tag ? `${this.part} › ${tag}` : this.part;
    this.redactor.where = where;
    const isRunText = (name === "w:t" || name === "w:delText") && node.elements.length === 0;
    if (isRunText) return node.children.length > 0 ? [rawNode(escaped(this.runText(node)))] : [];
    return node.children.map((child) => {
      this.redactor.where = where;
      if (child.name !== "#") return this.element(child);
      const raw = child.tag;
      if (/^<(!--|\?)/.test(raw))
        return rawNode(
          this.redactor.hide("XML comment", raw, () => (raw[1] === "?" ? "<?scrubbed?>" : "<!-- scrubbed -->")),
        );
      if (/^[ \t\r\n]*$/.test(raw)) return rawNode(raw);
      return rawNode(escaped(this.text(raw.startsWith("<![CDATA[") ? raw.slice(9, -3) : unescaped(raw), name)));
    });
  }

  /** Spaces that Word would drop from the edges stay where they are: an engine may stumble on them. */
  private runText(node: Node): string {
    const text = textOf(node);
    const written = node.children.map(({ tag }) => tag).join("");
    const dropped = (edge: RegExp): string => (edge.test(text) ? "" : (edge.exec(written)?.[0] ?? ""));
    const neutral = /^ *$/.test(text) ? text : this.redactor.text(text, this.keepsLengths);
    return dropped(/^ +/) + neutral + (text ? dropped(/ +$/) : "");
  }

  private text(text: string, element: string): string {
    if (element === "w:instrText" || element === "w:delInstrText") {
      const isStart = this.startsField;
      this.startsField = false;
      return scrubFieldCode(this.redactor, text, isStart);
    }
    if (measures.has(element) && isClosedValue(text)) return text;
    if (element.endsWith(":t")) return this.redactor.text(text, false);
    return scrubOpenValue(this.redactor, text, (open) => this.redactor.text(open, false));
  }
}
