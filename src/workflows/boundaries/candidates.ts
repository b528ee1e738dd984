import type { Condition, Rule, Value } from "../../oracles/boundaries/schema.js";
import { localName } from "../../oracles/diff/show.js";
import type { Occurrence, Occurrences } from "./occurrences.js";
import { againstDropping, againstDroppingPart, againstIgnoring, isLabel } from "./untouchable.js";

export type DraftedRule = Extract<
  Rule,
  { rule: "rewrite-value" | "drop-attribute" | "drop-element" | "drop-bookmark" | "unwrap-element" | "drop-part" }
>;

/** A rule that would hide one way in which two packages differ. */
export interface Candidate {
  readonly rule: DraftedRule;
  /** The element that it was drafted from. */
  readonly at: Occurrence;
  /** Why it must not be used. */
  readonly objection: string | undefined;
}

/** From 0, one value of one attribute, to 6, a whole part. */
export function widthOf(rule: DraftedRule): number {
  if (rule.rule === "rewrite-value" || rule.rule === "drop-bookmark") return 0;
  if (rule.rule === "unwrap-element") return 5;
  if (rule.rule === "drop-part") return 6;
  if (rule.rule === "drop-attribute") return rule.when ? 1 : 3;
  return rule.when ? 2 : 4;
}

/** `mentioned` has the words of the difference. An edit can lose an element and leave its count as it was. */
export function candidatesFor(a: Occurrences, b: Occurrences, mentioned: ReadonlySet<string>): Candidate[] {
  return [...new Set([...a.named.keys(), ...b.named.keys()])].flatMap((name) => {
    const [left = [], right = []] = [a.named.get(name), b.named.get(name)];
    const all = [...right, ...left];
    const attributes = new Set(all.flatMap(({ element }) => Object.keys(element.attributes)));
    const changes = [...attributes].map((attribute) => changeOf(attribute, left, right));
    const parents = new Set(all.map(parentOf));
    const inside = (list: readonly Occurrence[], parent: string): Occurrence[] =>
      list.filter((each) => parentOf(each) === parent);
    const isMentioned = mentioned.has(localName(name));
    const dropped = [...parents]
      .filter((parent) => parent && (isMentioned || inside(left, parent).length !== inside(right, parent).length))
      .flatMap((parent) => elementRules(inside(all, parent), changes));
    const whole = left.length === right.length ? [] : wholeRules(all[0] as Occurrence);
    return [...changes.flatMap((change) => attributeRules(name, change, all)), ...dropped, ...whole];
  });
}

function wholeRules(at: Occurrence): Candidate[] {
  const { name } = at.element;
  if (at.ancestors.length === 0)
    return [{ rule: { rule: "drop-part", root: name }, at, objection: againstDroppingPart(at) }];
  return isLabel(name) ? [{ rule: { rule: "unwrap-element", elements: [name] }, at, objection: undefined }] : [];
}

function parentOf({ ancestors }: Occurrence): string {
  return ancestors.at(-1)?.name ?? "";
}

/** The values of an attribute that are more frequent on one side. */
interface Change {
  readonly attribute: string;
  readonly lost: readonly string[];
  readonly added: readonly string[];
}

function changeOf(attribute: string, left: readonly Occurrence[], right: readonly Occurrence[]): Change {
  const balance = new Map<string, number>();
  for (const [side, occurrences] of [left, right].entries()) {
    for (const value of occurrences.flatMap(({ element }) => element.attributes[attribute] ?? []))
      balance.set(value, (balance.get(value) ?? 0) + (side === 0 ? -1 : 1));
  }
  const having = (sign: number): string[] =>
    [...balance].flatMap(([value, count]) => (Math.sign(count) === sign ? [value] : []));
  return { attribute, lost: having(-1), added: having(1) };
}

/** A rule about one value is no use where the next save brings another: a private stamp, an id or a time. */
function isSteady(name: string, attribute: string, value: string): boolean {
  return !name.startsWith("{") && !attribute.startsWith("{") && !/[\da-f]{8}|\d{4}-\d\d-\d\d/i.test(value);
}

/** What an engine adds with a number or a hash at its end has another the next time, so only its start is matched. */
function generalised(added: string): Value {
  const start = /^(.*?[a-z].*?[_:.#-]|_?[a-z]*?[g-z])(?=[a-f]*\d|[a-f]{6})[\da-f-]{4,}$/i.exec(added)?.[1];
  return start && start.length > 2 && !start.includes("*") ? { pattern: `${start}*` } : added;
}

function soleValue(name: string, { attribute, lost, added }: Change): Condition | undefined {
  const patterns = new Set(added.map((each) => JSON.stringify(generalised(each))));
  const pattern = lost.length === 0 && patterns.size === 1 && generalised(added[0] as string);
  if (pattern && typeof pattern === "object") return { attribute, equals: pattern };
  const [value, other] = [...lost, ...added];
  return value !== undefined && other === undefined && isSteady(name, attribute, value)
    ? { attribute, equals: value }
    : undefined;
}

function attributeRules(name: string, change: Change, all: readonly Occurrence[]): Candidate[] {
  const { attribute, lost, added } = change;
  const values = [...added, ...lost];
  const candidate = (rule: DraftedRule, value = values[0]): Candidate => {
    const at = all.find(({ element }) => element.attributes[attribute] === value) as Occurrence;
    return { rule, at, objection: againstIgnoring(at, attribute) };
  };
  if (values.length === 0) return [];
  if (name === "w:bookmarkStart" && attribute === "w:name") {
    // Word's own bookmarks are the targets of its cross-references.
    const nameOf = (value: string): Value =>
      added.includes(value) && !/^_(Toc|Ref)/.test(value) ? generalised(value) : value;
    const rules = values.map(
      (value) =>
        [JSON.stringify(nameOf(value)), candidate({ rule: "drop-bookmark", name: nameOf(value) }, value)] as const,
    );
    return [...new Map(rules).values()];
  }

  const drop: DraftedRule = { rule: "drop-attribute", attributes: [attribute], on: [name] };
  const when = soleValue(name, change);
  const [from = "", to = ""] = values;
  const isRespelled =
    added.length === 1 && lost.length === 1 && values.every((value) => isSteady(name, attribute, value));
  return [
    ...(isRespelled ? [candidate({ rule: "rewrite-value", on: [name], attribute, from, to })] : []),
    ...(when ? [candidate({ ...drop, when })] : []),
    candidate(drop),
  ];
}

/** The occurrences have one name and one parent. */
function elementRules(occurrences: readonly Occurrence[], changes: readonly Change[]): Candidate[] {
  const first = occurrences[0] as Occurrence;
  const { name } = first.element;
  const objection = occurrences.map(againstDropping).find(Boolean);
  const drop: DraftedRule = { rule: "drop-element", elements: [name], inside: [parentOf(first)] };
  const conditional = changes.flatMap((change): Candidate[] => {
    const when = soleValue(name, change);
    const [value] = [...change.lost, ...change.added];
    const at = occurrences.find(({ element }) => element.attributes[change.attribute] === value);
    return when && at ? [{ rule: { ...drop, when }, at, objection }] : [];
  });
  return [...conditional, { rule: drop, at: first, objection }];
}

function shown(value: Value): string {
  return typeof value === "string" ? `"${value}"` : `like "${value.pattern}"`;
}

export function inWords(rule: DraftedRule): string {
  if (rule.rule === "drop-part") return `a part whose root is ${rule.root}`;
  if (rule.rule === "unwrap-element") return `the wrapper ${rule.elements}, but not its content`;
  if (rule.rule === "drop-bookmark")
    return `${typeof rule.name === "string" ? "the" : "any"} bookmark ${shown(rule.name)}`;
  if (rule.rule === "rewrite-value")
    return `${shown(rule.from)} against "${rule.to}" in ${rule.attribute} of ${rule.on}`;
  const when = rule.when && "equals" in rule.when ? ` where ${rule.when.attribute} is ${shown(rule.when.equals)}` : "";
  return rule.rule === "drop-attribute"
    ? `the attribute ${rule.attributes} of ${rule.on}${when}`
    : `the element ${rule.elements} in ${rule.inside}${when}`;
}
