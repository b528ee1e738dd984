import type { Node } from "../ooxml/node.js";
import { place, removeAll } from "../ooxml/properties.js";
import { revisions, wordNames } from "../ooxml/vocabulary.js";
import type { Editor } from "./editor.js";
import { normalizedCopy } from "./new-content.js";
import { Refusal } from "./refusal.js";

/** What a property element holds besides the properties that its snapshot covers. */
export const outsideSnapshot = wordNames("rPr sectPr headerReference footerReference");

/** A property's attributes, its `w:val` alone, or on and off for a switch. */
export type Setting = Record<string, string> | string | boolean | undefined;

const switchValues: Record<string, string> = { true: "1", on: "1", false: "0", off: "0" };

export function colour(value: string | undefined): string | undefined {
  if (value !== undefined && !/^[\dA-F]{6}$/i.test(value)) throw new Refusal("a colour is six hexadecimal digits");
  return value;
}

function covered(properties: Node): Node[] {
  return properties.elements.filter(({ name }) => !outsideSnapshot.has(name) && !revisions.has(name));
}

/** The same for two elements that differ only in prefixes, order, revisions or the spelling of a switch. */
export function meaning(node: Node): string {
  const attributes = Object.entries(node.attributes)
    .filter(([key]) => !key.startsWith("xmlns"))
    .map(([key, value]) => `${key.replace(/.*:/, "")}=${switchValues[value] ?? value}`)
    .filter((attribute) => attribute !== "val=1");
  const children = covered(node).map(meaning);
  return JSON.stringify([node.name, attributes.sort(), node.name === "w:tblGrid" ? children : children.sort()]);
}

/** What each member of a section is when it is left out. */
const sectionDefaults: Readonly<Record<string, Record<string, string>>> = {
  type: { val: "nextPage" },
  vAlign: { val: "top" },
  textDirection: { val: "lrTb" },
  ...Object.fromEntries(["titlePg", "noEndnote", "bidi", "rtlGutter"].map((local) => [local, { val: "0" }])),
  ...Object.fromEntries(
    ["pgNumType", "lnNumType", "pgBorders", "paperSrc", "cols", "footnotePr", "endnotePr"].map((local) => [local, {}]),
  ),
  docGrid: { linePitch: "0" },
};

export function isSectionDefault(member: Node): boolean {
  const local = member.name.slice(2);
  const usual = sectionDefaults[local];
  return usual !== undefined && meaning(member) === meaning(member.create(local, usual));
}

/** Word lays a section's record over the section, so the record must name every member that changes. */
function recordMembers(record: Node, before: Node, after: Node): void {
  for (const { name } of [...covered(before), ...covered(after)]) {
    const usual = sectionDefaults[name.slice(2)];
    const old = before.child(name)?.copy() ?? (usual && record.create(name.slice(2), usual));
    if (old && !record.child(name)) place(record, old);
  }
}

/** Changes properties, with a record if it tracks. A second change replaces the record, but keeps its snapshot. */
export function reformat(properties: Node, editor: Editor, change: (properties: Node) => void): void {
  const snapshot = normalizedCopy(properties);
  for (const name of outsideSnapshot) removeAll(snapshot, name);
  const before = meaning(properties);
  change(properties);
  if (meaning(properties) === before || !editor.tracks) return;
  const earlier = properties.child(`${properties.name}Change`);
  earlier?.remove();
  if (properties.name === "w:sectPr") recordMembers(earlier?.elements[0] ?? snapshot, snapshot, properties);
  const record = editor.record(properties, `${properties.name.slice(2)}Change`, ...(earlier?.elements ?? [snapshot]));
  // The schema gives a grid's record only an id.
  if (properties.name === "w:tblGrid") for (const local of ["author", "date"]) record.unset(local);
  place(properties, record);
}

/** Replaces the property of that name, unless it already says the same. */
export function setProperty(properties: Node, property: Node): void {
  const present = properties.elements.filter(({ name }) => name === property.name);
  if (present.length === 1 && meaning(present[0] as Node) === meaning(property)) return;
  removeAll(properties, property.name);
  place(properties, property);
}

export function setAll(properties: Node, settings: Record<string, Setting>): void {
  for (const [local, setting] of Object.entries(settings)) {
    if (setting === false) removeAll(properties, `w:${local}`);
    else if (setting !== undefined) {
      const attributes = setting === true ? {} : typeof setting === "string" ? { val: setting } : setting;
      setProperty(properties, properties.create(local, attributes));
    }
  }
}

/** Sets one attribute of a property, and keeps its others. */
export function setAttribute(properties: Node, local: string, attribute: string, value: number | undefined): void {
  if (value === undefined) return;
  const property = properties.child(`w:${local}`)?.copy() ?? properties.create(local);
  setProperty(properties, property.set(attribute, String(value)));
}

/** Replaces all the properties that a snapshot would cover. */
export function replaceAll(properties: Node, given: Node): void {
  const names = new Set(covered(given).map(({ name }) => name));
  for (const property of covered(properties)) if (!names.has(property.name)) property.remove();
  for (const property of covered(given)) setProperty(properties, property.copy());
}
