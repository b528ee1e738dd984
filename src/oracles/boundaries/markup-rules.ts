import { type Memo, memoOf, type XmlElement } from "../package/nodes.js";
import { type Boundary, type Condition, matches, type RuleOf, rulesNamed } from "./schema.js";
import { Trace } from "./trace.js";

/** The ids of the bookmarks whose start was dropped, and whose end is still to come. */
type Bookmarks = Set<string | undefined>;

interface Respelled {
  readonly element: XmlElement;
  readonly trace: Trace;
}

/** The rules that need no context. They rewrite a part's tree before it becomes tokens. */
export class MarkupRules {
  private readonly attributeDrops: Map<string, RuleOf<"drop-attribute">[]>;
  private readonly elementDrops: Map<string, RuleOf<"drop-element">[]>;
  private readonly rewrites: Map<string, RuleOf<"rewrite-value">[]>;
  private readonly bookmarkDrops: RuleOf<"drop-bookmark">[];
  private readonly unwraps: Map<string, RuleOf<"unwrap-element">[]>;
  private readonly partDrops: RuleOf<"drop-part">[];
  private readonly lowering: string | undefined;
  /** The name of the boundary that joins runs, if there is one. */
  readonly joining: string | undefined;

  constructor(boundaries: readonly Boundary[]) {
    this.attributeDrops = indexBy(rulesNamed(boundaries, "drop-attribute"), (rule) => rule.attributes);
    this.elementDrops = indexBy(rulesNamed(boundaries, "drop-element"), (rule) => rule.elements);
    this.rewrites = indexBy(rulesNamed(boundaries, "rewrite-value"), (rule) => rule.on);
    this.bookmarkDrops = rulesNamed(boundaries, "drop-bookmark");
    this.unwraps = indexBy(rulesNamed(boundaries, "unwrap-element"), (rule) => rule.elements);
    this.partDrops = rulesNamed(boundaries, "drop-part");
    this.lowering = rulesNamed(boundaries, "lower-simple-fields")[0]?.boundary.name;
    this.joining = rulesNamed(boundaries, "join-runs")[0]?.boundary.name;
  }

  /** The name of the boundary that ignores parts with this root element, if one does. */
  ignoringPart(root: string | undefined): string | undefined {
    return this.partDrops.find((rule) => rule.root === root)?.boundary.name;
  }

  /** Leaves the tree as it is, and shares with it all that no rule touches. */
  apply(root: XmlElement, trace: Trace): XmlElement {
    return this.respelled(root, new Set(), trace);
  }

  private respelledBlock(block: XmlElement, memo: Memo, bookmarks: Bookmarks, trace: Trace): XmlElement {
    let known = bookmarks.size === 0 ? (memo.respelled as Respelled | undefined) : undefined;
    if (!known) {
      const [isAlone, own] = [bookmarks.size === 0, new Trace()];
      const element = this.respelled(block, bookmarks, own);
      if (element !== block) element.memo = memoOf(memo.of);
      known = { element, trace: own };
      if (isAlone && bookmarks.size === 0) memo.respelled = known;
    }
    trace.add(known.trace);
    return known.element;
  }

  private respelled(element: XmlElement, bookmarks: Bookmarks, trace: Trace): XmlElement {
    const attributes = this.respelledAttributes(element, trace);
    let children: XmlElement[] | undefined;
    for (let at = 0; at < element.children.length; at++) {
      const original = element.children[at] as XmlElement;
      const isDropped = this.drops(original, element, trace) || this.dropsBookmark(original, bookmarks, trace);
      const { memo, name } = original;
      const child = isDropped
        ? undefined
        : memo
          ? this.respelledBlock(original, memo, bookmarks, trace)
          : this.respelled(original, bookmarks, trace);
      const unwrap = this.unwraps.get(name)?.[0];
      const lowering = name === "w:fldSimple" && this.lowering;
      if (child !== original || unwrap || lowering) children ??= element.children.slice(0, at);
      if (!child || !children) continue;
      if (unwrap) trace.note(unwrap.boundary.name, name);
      else if (lowering) trace.note(lowering, child.attributes["w:instr"] ?? "");
      if (unwrap || lowering) children.push(...(unwrap ? child.children : asComplexField(child)));
      else children.push(child);
    }
    if (!children && attributes === element.attributes) return element;
    return {
      name: element.name,
      attributes,
      children: children?.slice() ?? element.children,
      text: element.text,
      memo: undefined,
    };
  }

  private respelledAttributes(element: XmlElement, trace: Trace): XmlElement["attributes"] {
    const { name, attributes } = element;
    let dropped: string[] | undefined;
    for (const attribute in attributes) {
      const rule = this.attributeDrops
        .get(attribute)
        ?.find(({ on, when }) => (!on || on.includes(name)) && meets(element, when));
      if (!rule) continue;
      trace.note(rule.boundary.name, attributes[attribute] as string);
      dropped ??= [];
      dropped.push(attribute);
    }
    let result = attributes;
    if (dropped) {
      result = {};
      for (const attribute in attributes)
        if (!dropped.includes(attribute)) result[attribute] = attributes[attribute] as string;
    }
    for (const { attribute, from, to, boundary } of this.rewrites.get(name) ?? []) {
      if (!matches(from, result[attribute])) continue;
      trace.note(boundary.name, result[attribute] as string);
      result = { ...result, [attribute]: to };
    }
    return result;
  }

  private drops(element: XmlElement, parent: XmlElement, trace: Trace): boolean {
    const rule = this.elementDrops
      .get(element.name)
      ?.find(({ inside, when }) => (!inside || inside.includes(parent.name)) && meets(element, when));
    if (rule) trace.note(rule.boundary.name, spellingOf(element));
    return rule !== undefined;
  }

  private dropsBookmark({ name, attributes }: XmlElement, dropped: Bookmarks, trace: Trace): boolean {
    if (name === "w:bookmarkEnd") return dropped.delete(attributes["w:id"]);
    const rule =
      name === "w:bookmarkStart" && this.bookmarkDrops.find((each) => matches(each.name, attributes["w:name"]));
    if (!rule) return false;
    dropped.add(attributes["w:id"]);
    trace.note(rule.boundary.name, attributes["w:id"] ?? "");
    return true;
  }
}

function spellingOf({ name, attributes, text, children }: XmlElement): string {
  return `${name} ${Object.values(attributes)} ${text} ${children.map(spellingOf)}`;
}

function indexBy<Rule>(rules: Rule[], keysOf: (rule: Rule) => string[]): Map<string, Rule[]> {
  const index = new Map<string, Rule[]>();
  for (const rule of rules) for (const key of keysOf(rule)) index.set(key, [...(index.get(key) ?? []), rule]);
  return index;
}

function meets({ attributes }: XmlElement, condition: Condition | undefined): boolean {
  if (!condition) return true;
  const value = attributes[condition.attribute];
  return "equals" in condition ? matches(condition.equals, value) : value !== undefined && Number(value) !== 0;
}

function asComplexField({ attributes, children }: XmlElement): XmlElement[] {
  const { "w:instr": instruction = "", ...flags } = attributes;
  const run = (child: XmlElement): XmlElement => ({ name: "w:r", attributes: {}, children: [child], text: "" });
  const character = (type: string, more: Record<string, string> = {}, inside: XmlElement[] = []): XmlElement =>
    run({ name: "w:fldChar", attributes: { ...more, "w:fldCharType": type }, children: inside, text: "" });
  return [
    character(
      "begin",
      flags,
      children.filter(({ name }) => name === "w:fldData"),
    ),
    run({ name: "w:instrText", attributes: {}, children: [], text: instruction }),
    character("separate"),
    ...children.filter(({ name }) => name !== "w:fldData"),
    character("end"),
  ];
}
