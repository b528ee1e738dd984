import type { XmlElement } from "../package/nodes.js";
import { compareText, type Element, element, inPropertyOrder, noAttributes, noElements } from "./element.js";
import { dereference, type Lookup, type Lookups, logging, type References } from "./references.js";
import {
  isChange,
  kindOfElement,
  type Revision,
  type RevisionFields,
  type RevisionKind,
  revision,
} from "./revision.js";
import { sectionBefore, withoutSectionDefaults } from "./section-record.js";
import { isHollow, repeatsDigit, spell, spellDate, spellName, typedByParent, unordered } from "./spelling.js";
import { type Format, format, type Slot, type Slots } from "./token.js";

export const slotOfElement: ReadonlyMap<string, Slot> = new Map([
  ...(["pPr", "rPr", "sectPr", "tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr"] as const).map((slot): [string, Slot] => [
    `w:${slot}`,
    slot,
  ]),
  ["m:rPr", "mathPr"],
]);

export const liveNames: Readonly<Record<string, string>> = { "w:delText": "w:t", "w:delInstrText": "w:instrText" };

/** What the property elements of one paragraph, run, row or the like come to. */
export interface Lifted {
  readonly slots: Slots;
  readonly revisions: Revision[];
  /** The attributes of the owner, joined by any on its property elements. */
  attributes: Readonly<Record<string, string>>;
}

/** Turns the XML of one part into elements, properties and revisions. */
export class Canonical {
  /** All that was asked of the references so far. What was made of some XML holds wherever its answers do. */
  readonly lookups: Lookup[] = [];
  private readonly references: Lookups;

  constructor(private readonly given: References) {
    this.references = logging(given, this.lookups);
  }

  answersAlike(lookups: readonly Lookup[]): boolean {
    for (const [kind, id, name] of lookups) if (this.given[kind].get(id) !== name) return false;
    return true;
  }

  /** The format of an owner with no other properties than these shared ones, if that is all that they come to. */
  sharedFormat(source: XmlElement, slot: Slot): Format | undefined {
    const { memo } = source;
    if (memo?.of !== "properties") return undefined;
    const known = memo.tokenized as { format: Format; lookups: Lookup[] } | undefined;
    if (known && this.answersAlike(known.lookups)) {
      for (const lookup of known.lookups) this.lookups.push(lookup);
      return known.format;
    }
    const [start, lifted]: [number, Lifted] = [
      this.lookups.length,
      { slots: {}, revisions: [], attributes: noAttributes },
    ];
    this.lift(source, slot, lifted, "");
    if (lifted.revisions.length > 0 || lifted.attributes !== noAttributes) return undefined;
    const made = { format: format(lifted.slots), lookups: this.lookups.slice(start) };
    memo.tokenized = made;
    return made.format;
  }

  attributes({ name, attributes }: XmlElement, ...omitted: string[]): Readonly<Record<string, string>> {
    let result: Record<string, string> | undefined;
    for (const attribute in attributes) {
      const value = spell(name, attribute, attributes[attribute] as string);
      if (value === undefined || omitted.includes(attribute)) continue;
      if (name === "w:cnfStyle" && repeatsDigit(attributes, attribute)) continue;
      result ??= {};
      result[spellName(name, attribute)] = dereference(this.references, name, attribute, value);
    }
    return result ?? noAttributes;
  }

  /** Revision records inside are moved to `records`, where that is given. */
  element(source: XmlElement, records?: Revision[], deleted = false): Element {
    const story = source.name.endsWith("erReference") && this.references.stories.get(source.attributes["r:id"] ?? "");
    if (story) return { ...element(source.name, this.attributes(source, "r:id")), link: story };

    const name = deleted ? (liveNames[source.name] ?? source.name) : source.name;
    if (source.children.length === 0) return element(name, this.attributes(source), noElements, source.text);
    const children: Element[] = [];
    for (const child of source.children) {
      const kind = records && kindOfElement.get(child.name);
      if (kind) records.push(this.revision(child, kind, name === "w:numPr" ? "numbering" : "nothing"));
      else {
        const spelled = spellName(name, child.name);
        this.keep(
          this.element(
            spelled === child.name ? typedByParent(name, child) : { ...child, name: spelled },
            records,
            deleted,
          ),
          children,
        );
      }
    }
    if (unordered.has(name)) children.sort((a, b) => compareText(a.name, b.name));
    return element(name, this.attributes(source), children, source.text);
  }

  revision(source: XmlElement, kind: RevisionKind, of?: RevisionFields["of"]): Revision {
    const { "w:author": author = "", "w:date": date = "", "w:id": id = "", "w:name": move } = source.attributes;
    // The second date is there to give the time zone. Where it repeats the first, it says nothing.
    const echo = spellDate(source.attributes["w16du:dateUtc"] ?? "") === spellDate(date) ? "w16du:dateUtc" : "";
    const rest = this.attributes(source, "w:author", "w:date", "w:id", "w:name", "w:displacedByCustomXml", echo);
    const details = rest === noAttributes ? undefined : element("", rest);
    const snapshot = isChange(kind) ? this.snapshot(source) : undefined;
    return revision({ kind, author, date: spellDate(date), id, move, of, details, snapshot });
  }

  /** Takes one property element, such as `w:pPr`, into `into`. */
  lift(source: XmlElement, slot: Slot, into: Lifted, ownerName: string): void {
    const properties = [...(into.slots[slot] ?? [])];
    const marksOwner = slot === "trPr" || slot === "tcPr" || (slot === "rPr" && ownerName === "w:p");
    for (const child of source.children) {
      const kind = kindOfElement.get(child.name);
      const inner = slot === "pPr" ? slotOfElement.get(child.name) : undefined;
      if (kind) into.revisions.push(this.revision(child, kind, marksOwner || isChange(kind) ? undefined : "nothing"));
      else if (inner) this.lift(child, inner, into, ownerName);
      else this.keep(this.element(child, into.revisions), properties);
    }
    into.slots[slot] = inPropertyOrder(slot === "sectPr" ? withoutSectionDefaults(properties) : properties);
    for (const [at, each] of slot === "sectPr" ? into.revisions.entries() : []) {
      const { kind, snapshot: recorded = [] } = each;
      if (kind === "sectPrChange")
        into.revisions[at] = revision({ ...each, recorded, snapshot: sectionBefore(properties, recorded) });
    }
    into.attributes = mergeAttributes(into.attributes, source.name, this.attributes(source));
  }

  /** Word repeats a cell's or a mark's revisions inside the snapshot. Those echoes are not revisions. */
  private snapshot(change: XmlElement): Element[] {
    const properties: Element[] = [];
    for (const child of change.children[0]?.children ?? []) {
      if (!kindOfElement.has(child.name) && !slotOfElement.has(child.name))
        this.keep(this.element(child, []), properties);
    }
    return inPropertyOrder(properties);
  }

  private keep(child: Element, siblings: Element[]): void {
    if (!isHollow(child)) siblings.push(child);
  }
}

/** A token stands for several elements, and answers for the attributes of all. */
export function mergeAttributes(
  own: Readonly<Record<string, string>>,
  otherName: string,
  other: Readonly<Record<string, string>>,
): Readonly<Record<string, string>> {
  if (other === noAttributes) return own;
  return {
    ...own,
    ...Object.fromEntries(Object.entries(other).map(([name, value]) => [`${otherName} ${name}`, value])),
  };
}
