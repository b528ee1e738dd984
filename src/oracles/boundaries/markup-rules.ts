import type { XmlElement } from "../package/xml.js";
import { type Boundary, type Condition, type RuleOf, rulesNamed } from "./schema.js";
import type { Trace } from "./trace.js";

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

  /** Changes the tree in place. */
  apply(root: XmlElement, trace: Trace): void {
    const droppedBookmarks = new Set<string | undefined>();
    const visit = (element: XmlElement): void => {
      this.respellAttributes(element, trace);
      if (element.children.length === 0) return;
      const kept: XmlElement[] = [];
      for (const child of element.children) {
        if (this.drops(child, element, trace) || this.dropsBookmark(child, droppedBookmarks, trace)) continue;
        visit(child);
        const unwrap = this.unwraps.get(child.name)?.[0];
        if (unwrap) {
          trace.note(unwrap.boundary.name, child.name);
          kept.push(...child.children);
        } else if (child.name === "w:fldSimple" && this.lowering) {
          trace.note(this.lowering, child.attributes["w:instr"] ?? "");
          kept.push(...asComplexField(child));
        } else kept.push(child);
      }
      element.children = kept;
    };
    visit(root);
  }

  private respellAttributes(element: XmlElement, trace: Trace): void {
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
    if (dropped) {
      element.attributes = {};
      for (const attribute in attributes) {
        if (!dropped.includes(attribute)) element.attributes[attribute] = attributes[attribute] as string;
      }
    }
    for (const { attribute, from, to, boundary } of this.rewrites.get(name) ?? []) {
      if (element.attributes[attribute] !== from) continue;
      element.attributes[attribute] = to;
      trace.note(boundary.name, from);
    }
  }

  private drops(element: XmlElement, parent: XmlElement, trace: Trace): boolean {
    const rule = this.elementDrops
      .get(element.name)
      ?.find(({ inside, when }) => (!inside || inside.includes(parent.name)) && meets(element, when));
    if (rule) trace.note(rule.boundary.name, JSON.stringify(element));
    return rule !== undefined;
  }

  private dropsBookmark({ name, attributes }: XmlElement, dropped: Set<string | undefined>, trace: Trace): boolean {
    if (name === "w:bookmarkEnd") return dropped.delete(attributes["w:id"]);
    const rule = name === "w:bookmarkStart" && this.bookmarkDrops.find((each) => each.name === attributes["w:name"]);
    if (!rule) return false;
    dropped.add(attributes["w:id"]);
    trace.note(rule.boundary.name, attributes["w:id"] ?? "");
    return true;
  }
}

function indexBy<Rule>(rules: Rule[], keysOf: (rule: Rule) => string[]): Map<string, Rule[]> {
  const index = new Map<string, Rule[]>();
  for (const rule of rules) for (const key of keysOf(rule)) index.set(key, [...(index.get(key) ?? []), rule]);
  return index;
}

function meets({ attributes }: XmlElement, condition: Condition | undefined): boolean {
  if (!condition) return true;
  const value = attributes[condition.attribute];
  return "equals" in condition ? value === condition.equals : value !== undefined && Number(value) !== 0;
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
