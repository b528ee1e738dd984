// Rejecting a change of format.

import type { Node } from "../ooxml/node.js";
import { place, removeAll } from "../ooxml/properties.js";
import { revisions } from "../ooxml/vocabulary.js";
import type { Definitions } from "./definitions.js";
import { isSectionDefault, outsideSnapshot } from "./reformat.js";

export function restore(record: Node, definitions: Definitions): void {
  const holder = record.parent as Node;
  const old = (record.elements[0]?.elements ?? []).filter(
    ({ name }) => !outsideSnapshot.has(name) && !revisions.has(name),
  );
  for (const echo of old.flatMap((property) => property.descendants())) if (revisions.has(echo.name)) echo.remove();

  // Numbering that the change left alone keeps its own pending revisions.
  const numbering = holder.child("w:numPr");
  const listOf = (numPr: Node): string =>
    numPr.elements
      .filter(({ name }) => !revisions.has(name))
      .map((each) => each.name + each.get("val"))
      .join();
  const restored = old.map((property) =>
    numbering && property.name === "w:numPr" && listOf(property) === listOf(numbering) ? numbering : property,
  );

  const kept = holder.elements.filter(({ name }) => outsideSnapshot.has(name) || revisions.has(name));
  for (const child of holder.children.splice(0)) child.parent = undefined;
  holder.append(...restored);
  for (const child of kept) place(holder, child);
  if (holder.name === "w:pPr" && holder.parent?.name === "w:p") tidyList(holder, definitions);
}

/** A section's record holds only the members that changed. */
export function layOver(section: Node, recorded: readonly Node[]): void {
  for (const member of recorded.filter(({ name }) => !outsideSnapshot.has(name) && !revisions.has(name))) {
    removeAll(section, member.name);
    if (!isSectionDefault(member)) place(section, member);
  }
}

/** Word writes a list paragraph's level out, and leaves out an indent that the level gives. */
function tidyList(properties: Node, definitions: Definitions): void {
  const numbering = properties.child("w:numPr");
  const list = numbering?.child("w:numId")?.get("val") ?? "0";
  if (!numbering || list === "0") return;
  const level = numbering.child("w:ilvl") ?? place(numbering, numbering.create("ilvl", { val: "0" }));
  const own = properties.child("w:ind");
  const given = own && definitions.indentOf(list, level.get("val") ?? "");
  const sides = ({ attributes }: Node): string[] =>
    Object.entries(attributes)
      .filter(([key]) => !key.startsWith("xmlns"))
      .map(([key, value]) => `${key.replace(/.*:/, "").replace("start", "left").replace("end", "right")}=${value}`);
  if (own && given && sides(own).every((side) => sides(given).includes(side))) own.remove();
}
