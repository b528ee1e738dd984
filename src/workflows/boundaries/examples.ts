import type { InlineDocument } from "../../base/protocol/inline-document.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import type { XmlElement } from "../../oracles/package/nodes.js";
import { kindOfElement } from "../../oracles/view/revision.js";
import type { Candidate, DraftedRule } from "./candidates.js";

// An example has the case's element in its surroundings, with none of the case's text.

type Pair = Boundary["examples"]["same"];
type Namespaces = ReadonlyMap<string, string>;

/** What stands in a candidate's place on each side. */
interface Contrast {
  readonly candidate: Candidate;
  readonly a: readonly XmlElement[];
  readonly b: readonly XmlElement[];
}

export function samePair(candidates: readonly Candidate[], namespaces: Namespaces): Pair {
  return pairOf(candidates.map(hidden), namespaces);
}

/** Pairs that should still differ, the nearest first: by another value, by another name, and by a word beside it. */
export function nearMisses(candidate: Candidate, namespaces: Namespaces): Pair[] {
  const { rule } = candidate;
  const contrast = hidden(candidate);
  const [first, ...rest] = contrast.b as [XmlElement, ...XmlElement[]];
  const attribute = attributeTestedBy(rule);
  const neighbour = rule.rule === "drop-attribute" ? `${rule.attributes}Other` : undefined;
  const variants = [
    ...(attribute ? [withAttribute(first, attribute, otherThan(first.attributes[attribute] ?? ""))] : []),
    neighbour ? withAttribute(first, neighbour, "1") : { ...first, name: `${first.name}Other` },
  ];
  const { a, b } = pairOf([contrast], namespaces);
  return [
    ...variants.map((variant) => pairOf([{ ...contrast, b: [variant, ...rest] }], namespaces)),
    { a, b: { ...b, body: b.body.replace("thirty", "sixty") } },
  ];
}

function attributeTestedBy(rule: DraftedRule): string | undefined {
  if (rule.rule === "drop-bookmark") return "w:name";
  return rule.rule === "rewrite-value" ? rule.attribute : "when" in rule ? rule.when?.attribute : undefined;
}

function otherThan(value: string): string {
  return /^\d+$/.test(value) ? String(Number(value) + 1) : `Other${value}`;
}

function node(name: string, children: XmlElement[] = [], attributes = {}, text = ""): XmlElement {
  return { name, attributes, children, text };
}

function withAttribute(element: XmlElement, attribute: string, value: string): XmlElement {
  return { ...element, attributes: { ...element.attributes, [attribute]: value } };
}

/** The difference that the rule hides. */
function hidden(candidate: Candidate): Contrast {
  const { rule, at } = candidate;
  const keeping = (attribute: string | undefined): XmlElement => {
    const bare = filled(at.element.name);
    return attribute ? withAttribute(bare, attribute, at.element.attributes[attribute] ?? "") : bare;
  };
  switch (rule.rule) {
    case "rewrite-value":
      return {
        candidate,
        a: [withAttribute(keeping(undefined), rule.attribute, rule.to)],
        b: [keeping(rule.attribute)],
      };
    case "drop-attribute":
      return { candidate, a: [keeping(undefined)], b: [keeping(rule.attributes[0])] };
    case "drop-bookmark": {
      const ends = [withAttribute(keeping("w:name"), "w:id", "1"), node("w:bookmarkEnd", [], { "w:id": "1" })];
      return { candidate, a: [], b: ends };
    }
    case "drop-part":
      return { candidate, a: [], b: [keeping(undefined)] };
    case "unwrap-element": {
      const content = [filled(at.ancestors.some(({ name }) => name === "w:p") ? "w:r" : "w:p")];
      return { candidate, a: content, b: [node(at.element.name, content)] };
    }
    case "drop-element": {
      // Some properties say nothing without an attribute or a child.
      const { attributes, children } = at.element;
      const [attribute] = rule.when ? [rule.when.attribute] : Object.keys(attributes);
      const element = attribute && !rule.when ? withAttribute(keeping(undefined), attribute, "1") : keeping(attribute);
      return {
        candidate,
        a: [],
        b: [attribute || !children[0] ? element : node(element.name, [node(children[0].name)])],
      };
    }
  }
}

const needs: ReadonlyMap<string, string> = new Map([
  ["w:tbl", "w:tr"],
  ["w:tr", "w:tc"],
  ["w:tc", "w:p"],
  ["w:p", "w:r"],
  ["w:r", "w:t"],
]);

/** The least content that makes a table, a paragraph or a run one. */
function fillingOf(name: string): XmlElement[] {
  const child = needs.get(name);
  return child ? [filled(child)] : [];
}

function filled(name: string): XmlElement {
  return node(name, fillingOf(name), {}, name === "w:t" ? "Fee" : "");
}

function wrapped(inner: readonly XmlElement[], name: string): readonly XmlElement[] {
  const holds = (elements: readonly XmlElement[], wanted: string): boolean =>
    elements.some((each) => each.name === wanted || holds(each.children, wanted));
  return [node(name, [...inner, ...fillingOf(name).filter((each) => !holds(inner, each.name))])];
}

const keyOfRoot: ReadonlyMap<string, Exclude<keyof InlineDocument, "links">> = new Map([
  ["w:styles", "styles"],
  ["w:numbering", "numbering"],
  ["w:settings", "settings"],
  ["cp:coreProperties", "core"],
  ["ep:Properties", "app"],
] as const);

/** Rules know an element's parent and no more, so what is in a header or a note can be shown in the body. */
const storyRoots = /^w:(document|body|hdr|ftr|(footnote|endnote|comment)s?)$/;

function pairOf(contrasts: readonly Contrast[], namespaces: Namespaces): Pair {
  const documentOf = (side: "a" | "b"): InlineDocument => {
    const document: InlineDocument = { body: "<w:p><w:r><w:t>Pay in thirty days.</w:t></w:r></w:p>" };
    for (const contrast of contrasts) {
      const names = contrast.candidate.at.ancestors.map(({ name }) => name);
      const key = contrast.candidate.rule.rule === "drop-part" ? "foreignPart" : keyOfRoot.get(names[0] ?? "");
      if (key === "foreignPart" && contrast[side].length === 0) continue;
      const isNeeded = (name: string, at: number): boolean =>
        at === names.length - 1 ? name !== "w:body" : !storyRoots.test(name) && !kindOfElement.has(name);
      const content = (key ? names.slice(1) : names.filter(isNeeded)).reduceRight(wrapped, contrast[side]);
      document[key ?? "body"] =
        (document[key ?? "body"] ?? "") + content.map((each) => xmlOf(each, namespaces)).join("");
    }
    return document;
  };
  return { a: documentOf("a"), b: documentOf("b") };
}

function xmlOf({ name, attributes, children, text }: XmlElement, namespaces: Namespaces): string {
  const prefixes = new Map<string, string>();
  const spelled = (qualified: string): string => {
    const start = /^(\{.*\}|\w+:)?/.exec(qualified)?.[0] ?? "";
    const uri = start.startsWith("{") ? start.slice(1, -1) : start !== "w:" && namespaces.get(start);
    if (!uri) return qualified;
    const prefix = prefixes.get(uri) ?? (start.startsWith("{") ? `x${prefixes.size + 1}` : start.slice(0, -1));
    prefixes.set(uri, prefix);
    return `${prefix}:${qualified.slice(start.length)}`;
  };
  const tag = spelled(name);
  const own = Object.entries(attributes).map(([key, value]) => [spelled(key), value] as const);
  const declared = [...prefixes].map(([uri, prefix]) => [`xmlns:${prefix}`, uri] as const);
  const quoted = (value: string): string =>
    value.replace(/[&<'\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
  const start = [tag, ...[...declared, ...own].map(([key, value]) => `${key}='${quoted(value)}'`)].join(" ");
  const content = text + children.map((child) => xmlOf(child, namespaces)).join("");
  return content ? `<${start}>${content}</${tag}>` : `<${start}/>`;
}
