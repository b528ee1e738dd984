// Holds a part's tree against the grammar.
import { type ElementType, rootType, typeNamed } from "../grammar/grammar.js";
import { after, firstRequired, nothing, type Pattern } from "../grammar/patterns.js";
import { branchRead } from "../package/alternatives.js";
import type { XmlElement } from "../package/nodes.js";
import { type Breach, ruleFor } from "./breaches.js";
import type { Flaws } from "./flaws.js";
import { checkIdentifiers, type Identifier } from "./identifiers.js";

/** What a block or a set of properties came to, where it had no flaw. */
interface Checked {
  readonly type: string | undefined;
  readonly identifiers: readonly Identifier[];
}

const qualifierOf = (name: string): string => name.slice(0, name.lastIndexOf(name[0] === "{" ? "}" : ":") + 1);
const isStandard = (qualifier: string): boolean =>
  /^(|(w|m|a|wp|pic|r|v|o|ep|op|vt|cp|dc|dcterms|ct|rel):)$/.test(qualifier);
/** Word knows its own extensions, whether or not the file says that they may be ignored. */
const isMicrosofts = (qualifier: string): boolean =>
  /^(\w+:$|\{(http:\/\/schemas\.microsoft\.com\/|urn:schemas-microsoft-com:)|.*schemaLibrary)/.test(qualifier);
/** Splitting a run, a paragraph or a revision copies these, and a new row or cell its neighbour's. */
const isCopied = /^w:(p|r|t|delText|ins|del|moveFrom|moveTo|tr|tc)$/;

/** Returns the ids that must be unique. Where another rule has blamed an element, the grammar adds nothing. */
export function checkGrammar(root: XmlElement, flaws: Flaws): Identifier[] {
  const conformance = new Conformance(flaws);
  conformance.visit(root, rootType(root.name));
  return conformance.identifiers;
}

class Conformance {
  readonly identifiers: Identifier[] = [];
  private readonly blamed: ReadonlySet<XmlElement | undefined>;
  private ignorable: readonly string[] = [];
  /** Counts what makes a result hold for this document alone. */
  private doubts = 0;

  constructor(private readonly flaws: Flaws) {
    this.blamed = new Set(flaws.flawed);
  }

  visit(element: XmlElement, typeName: string | undefined): void {
    const { memo, attributes } = element;
    const known = memo?.checked as Checked | undefined;
    if (known && known.type === typeName) {
      for (const each of known.identifiers) this.identifiers.push(each);
      return;
    }
    const { flaws, ignorable } = this;
    const [doubts, identified] = [this.doubts + flaws.count, this.identifiers.length];
    flaws.trail.push(element);
    if (attributes["mc:Ignorable"]) this.ignorable = [...ignorable, ...attributes["mc:Ignorable"].split(" ")];
    checkIdentifiers(element, this.identifiers, flaws.report);
    if (typeName === undefined) for (const child of childrenRead(element)) this.visit(child, rootType(child.name));
    else this.check(element, typeNamed(typeName));
    this.ignorable = ignorable;
    flaws.trail.pop();
    if (memo && doubts === this.doubts + flaws.count)
      memo.checked = { type: typeName, identifiers: this.identifiers.slice(identified) } satisfies Checked;
  }

  private check(element: XmlElement, type: ElementType): void {
    const { name, attributes, text } = element;
    for (const attribute in attributes) {
      const [value, wanted] = [attributes[attribute] as string, type.attributes.get(attribute)];
      if (!wanted) {
        if (!this.isExtension(attribute))
          this.report("unknown-attribute", attribute, `${name} cannot have ${attribute}`);
      } else if (!wanted.allows(value))
        this.report(
          "invalid-value",
          attribute,
          `${name} has ${attribute}="${value.slice(0, 60)}", which is not allowed`,
          value,
        );
    }
    for (const attribute of type.required)
      if (attributes[attribute] === undefined)
        this.report("missing-attribute", attribute, `${name} has no ${attribute}`);
    if (type.text && !type.text.allows(text))
      this.report("invalid-value", "text", `${name} holds "${text.slice(0, 60)}", which is not allowed`, text);
    else if (!type.text && text !== "") this.report("unexpected-text", "text", `${name} cannot hold text`);

    let state = type.content;
    let isExcused = false;
    for (const child of childrenRead(element)) {
      const term = type.children.has(child.name)
        ? child.name
        : [`${qualifierOf(child.name)}*`, "*:*"].find((each) => type.children.has(each));
      if (term !== undefined) state = this.step(state, term, child);
      else if (!this.isExtension(child.name))
        this.report("unexpected-element", child.name, `${name} cannot hold ${child.name}`, "", child);
      // An extension may stand in for what is missing.
      else isExcused ||= !qualifierOf(child.name).startsWith("w1");
      this.visit(child, type.children.get(child.name) || rootType(child.name));
    }
    const missing = firstRequired(state);
    if (missing && !isExcused) this.report("missing-element", missing, `${name} has no ${missing}`);
  }

  /** Goes on past what is missing before the child, or else past the child. */
  private step(state: Pattern, term: string, child: XmlElement): Pattern {
    const next = after(state, term);
    if (next !== nothing) return next;
    const { name, children } = this.flaws.trail.at(-1) as XmlElement;
    const missing: string[] = [];
    for (let rest = state, wanted = firstRequired(rest); wanted; wanted = firstRequired(rest)) {
      missing.push(wanted);
      rest = after(rest, wanted);
      if (after(rest, term) === nothing) continue;
      for (const each of missing.filter((one) => !children.some((other) => other.name === one)))
        this.report("missing-element", each, `${name} has no ${each}`);
      return after(rest, term);
    }
    const isSecond = children.find((each) => each.name === child.name) !== child;
    this.report(
      "property-order",
      child.name,
      `${child.name} comes ${isSecond ? "again" : "too late"} in ${name}`,
      "",
      child,
    );
    return state;
  }

  private isExtension(name: string): boolean {
    const qualifier = qualifierOf(name);
    if (isStandard(qualifier)) return false;
    if (isMicrosofts(qualifier)) return true;
    this.doubts++;
    return this.ignorable.includes(qualifier);
  }

  private report(kind: Breach["kind"], about: string, message: string, value = "", child?: XmlElement): void {
    const { trail, report } = this.flaws;
    const element = trail.at(-1) as XmlElement;
    this.doubts++;
    if (this.blamed.has(element) || (child && this.blamed.has(child))) return;
    const rule = ruleFor({ kind, element: element.name, about, value, root: (trail[0] as XmlElement).name });
    const countsOnce = isCopied.test(element.name) || trail.some(({ name }) => /^w:\w+Pr(Ex)?$/.test(name));
    report(
      rule,
      rule === "property-order" ? element.name : `${about} in ${element.name}`,
      message,
      countsOnce ? `${about} ${value}` : 1,
    );
  }
}

/** With each `mc:AlternateContent` replaced by the branch that Word reads. */
function childrenRead({ children }: XmlElement): readonly XmlElement[] {
  if (!children.some(({ name }) => name === "mc:AlternateContent")) return children;
  return children.flatMap((child) => {
    if (child.name !== "mc:AlternateContent") return child;
    const branch = branchRead(child);
    return branch ? childrenRead(branch) : [];
  });
}
