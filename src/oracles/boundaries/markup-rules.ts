import { branchRead, holdsDrawing, textIn } from "../package/alternatives.js";
import { type Memo, memoOf, type XmlElement } from "../package/nodes.js";
import { childNamed } from "../package/xml.js";
import { withoutIdleProperties } from "./idle-table-properties.js";
import { matches, rulesNamed } from "./rules.js";
import type { Boundary, Condition, RuleOf } from "./schema.js";
import { parseTemplate, saysAtMost } from "./template.js";
import { Trace } from "./trace.js";

/** The ids of the bookmarks whose start was dropped, and whose end is still to come. */
type Bookmarks = Set<string | undefined>;

interface Template {
  readonly atMost: XmlElement;
  readonly inside: readonly string[] | undefined;
  readonly boundary: string;
}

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
  private readonly defaults: Map<string, Template[]>;
  private readonly optionals: Map<string, Template[]>;
  private readonly optionalTheme: string | undefined;
  private readonly choosing: string | undefined;
  private readonly tidyingTables: string | undefined;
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
    this.defaults = templatesOf(rulesNamed(boundaries, "drop-default"));
    this.optionals = templatesOf(rulesNamed(boundaries, "optional-default"));
    this.optionalTheme = rulesNamed(boundaries, "optional-theme")[0]?.boundary.name;
    this.choosing = rulesNamed(boundaries, "choose-alternative")[0]?.boundary.name;
    this.tidyingTables = rulesNamed(boundaries, "drop-idle-table-properties")[0]?.boundary.name;
    this.lowering = rulesNamed(boundaries, "lower-simple-fields")[0]?.boundary.name;
    this.joining = rulesNamed(boundaries, "join-runs")[0]?.boundary.name;
  }

  /** The name of the boundary that ignores parts with this root element, if one does. */
  ignoringPart(root: XmlElement | undefined): string | undefined {
    return (
      root && (this.partDrops.find((rule) => rule.root === root.name)?.boundary.name ?? fitting(this.defaults, root))
    );
  }

  /** The name of the boundary by which a style, a separator or a theme may be missing from the other file, if one does. */
  makingOptional(element: XmlElement): string | undefined {
    return element.name === "a:theme" ? this.optionalTheme : fitting(this.optionals, element);
  }

  /** Leaves the tree as it is, and shares with it all that no rule touches. */
  apply(root: XmlElement, trace: Trace): XmlElement {
    return this.respelled(root, "", new Set(), trace);
  }

  private respelledBlock(block: XmlElement, memo: Memo, bookmarks: Bookmarks, trace: Trace): XmlElement {
    let known = bookmarks.size === 0 ? (memo.respelled as Respelled | undefined) : undefined;
    if (!known) {
      const [isAlone, own] = [bookmarks.size === 0, new Trace()];
      const element = this.respelled(block, "", bookmarks, own);
      if (element !== block) element.memo = memoOf(memo.of);
      known = { element, trace: own };
      if (isAlone && bookmarks.size === 0) memo.respelled = known;
    }
    trace.add(known.trace);
    return known.element;
  }

  private respelled(element: XmlElement, parent: string, bookmarks: Bookmarks, trace: Trace): XmlElement {
    const attributes = this.respelledAttributes(element, parent, trace);
    let children: XmlElement[] | undefined;
    for (let at = 0; at < element.children.length; at++) {
      const original = element.children[at] as XmlElement;
      const isDropped = this.drops(original, element, trace) || this.dropsBookmark(original, bookmarks, trace);
      let child: XmlElement | undefined;
      if (!isDropped)
        child = original.memo
          ? this.respelledBlock(original, original.memo, bookmarks, trace)
          : this.respelled(original, element.name, bookmarks, trace);
      const replacement = child ? this.replacementOf(child, element.name, trace) : [];
      if (child !== original || replacement) children ??= element.children.slice(0, at);
      for (const each of replacement ?? [child as XmlElement]) children?.push(each);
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

  /** What takes the place of an element whose inside has been respelled, if anything does. */
  private replacementOf(element: XmlElement, parent: string, trace: Trace): readonly XmlElement[] | undefined {
    const { name } = element;
    const noted = (boundary: string, hidden: string, replacement: readonly XmlElement[]): readonly XmlElement[] => {
      trace.note(boundary, hidden);
      return replacement;
    };
    const unwrap = this.unwraps.get(name)?.[0];
    if (unwrap) return noted(unwrap.boundary.name, name, element.children);
    if (name === "w:fldSimple" && this.lowering)
      return noted(this.lowering, element.attributes["w:instr"] ?? "", asComplexField(element));
    if (name === "mc:AlternateContent" && this.choosing && !holdsDrawing(element))
      return noted(this.choosing, textIn(element), branchRead(element)?.children ?? []);
    if (name === "w:tbl" && this.tidyingTables) {
      const rows = element.children.map((row) => childNamed(row, "w:tblPrEx"));
      const written = [childNamed(childNamed(element, "w:tblPr"), "w:tblLook"), ...rows].flatMap((each) =>
        each ? spellingOf(each) : [],
      );
      if (written.length > 0) return noted(this.tidyingTables, written.join(), [withoutIdleProperties(element)]);
    }
    const dropping = fitting(this.defaults, element, parent);
    return dropping === undefined ? undefined : noted(dropping, spellingOf(element), []);
  }

  private respelledAttributes(element: XmlElement, parent: string, trace: Trace): XmlElement["attributes"] {
    const { name, attributes } = element;
    let dropped: string[] | undefined;
    for (const attribute in attributes) {
      const rule = this.attributeDrops
        .get(attribute)
        ?.find(
          ({ on, inside, when }) =>
            (!on || on.includes(name)) && (!inside || inside.includes(parent)) && meets(element, when),
        );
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

function templatesOf(rules: readonly RuleOf<"drop-default" | "optional-default">[]): Map<string, Template[]> {
  const templates = rules.flatMap((rule) =>
    rule.atMost.map((xml) => ({
      atMost: parseTemplate(xml),
      inside: "inside" in rule ? rule.inside : undefined,
      boundary: rule.boundary.name,
    })),
  );
  return indexBy(templates, ({ atMost }) => [atMost.name]);
}

/** The boundary of the first template that the element fits. */
function fitting(templates: Map<string, Template[]>, element: XmlElement, parent = ""): string | undefined {
  return templates
    .get(element.name)
    ?.find(({ atMost, inside }) => (!inside || inside.includes(parent)) && saysAtMost(element, atMost))?.boundary;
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
