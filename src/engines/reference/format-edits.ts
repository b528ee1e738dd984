import type { EditOf } from "../../protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { ensure, place, removeAll } from "../ooxml/properties.js";
import { type Editor, settledCopy } from "./editor.js";
import { Refusal } from "./refusal.js";
import { runsOf } from "./text-edits.js";

/** A `w:val`, or on and off for a switch. */
type Setting = string | boolean | undefined;

export function formatRun(paragraph: Node, { at, format }: EditOf<"format-run">, editor: Editor): void {
  const { bold, italic, strike, underline, color, halfPoints } = format;
  if (color !== undefined && !/^[\dA-F]{6}$/i.test(color)) throw new Refusal("a colour is six hexadecimal digits");
  const settings = { b: bold, i: italic, strike, u: underline && "single", color, sz: halfPoints?.toString() };
  for (const run of runsOf(paragraph, at, editor))
    reformat(ensure(run, "rPr"), editor, (properties) => setAll(properties, settings));
}

export function formatParagraph(paragraph: Node, { format }: EditOf<"format-paragraph">, editor: Editor): void {
  reformat(ensure(paragraph, "pPr"), editor, (properties) => {
    const changed = setAll(properties, { jc: format.alignment, keepNext: format.keepNext });
    const after = format.spacingAfter?.toString();
    if (after === undefined || properties.child("w:spacing")?.get("after") === after) return changed;
    const spacing = ensure(properties, "spacing").set("after", after);
    removeAll(properties, "w:spacing");
    place(properties, spacing);
    return true;
  });
}

/** A second change replaces the record of the first, but keeps its older snapshot. */
function reformat(properties: Node, editor: Editor, change: (properties: Node) => boolean): void {
  const snapshot = settledCopy(properties);
  for (const name of ["w:rPr", "w:sectPr"]) removeAll(snapshot, name);
  if (!change(properties) || !editor.tracks) return;
  const earlier = properties.child(`${properties.name}Change`);
  earlier?.remove();
  place(
    properties,
    editor.record(properties, `${properties.name.slice(2)}Change`, ...(earlier ? earlier.elements : [snapshot])),
  );
}

/** Says whether anything changed. */
function setAll(properties: Node, settings: Record<string, Setting>): boolean {
  let changed = false;
  for (const [local, setting] of Object.entries(settings)) {
    const present = properties.elements.filter(({ name }) => name === `w:${local}`);
    if (
      setting === undefined ||
      (setting === false ? present.length === 0 : present.length === 1 && says(present[0] as Node, setting))
    )
      continue;
    removeAll(properties, `w:${local}`);
    if (setting !== false) place(properties, properties.create(local, setting === true ? {} : { val: setting }));
    changed = true;
  }
  return changed;
}

function says(property: Node, setting: string | true): boolean {
  const value = property.get("val");
  const attributes = Object.keys(property.attributes).filter((key) => !key.startsWith("xmlns"));
  if (attributes.length > (value === undefined ? 0 : 1)) return false;
  return setting === true ? ["1", "true", "on"].includes(value ?? "1") : value === setting;
}
