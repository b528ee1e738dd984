import { plainName } from "../../../oracles/diff/plain-names.js";
import type { Element } from "../../../oracles/view/element.js";
import { shownValue } from "../formats.js";
import type { FormatChange } from "../result.js";
import type { FormatPattern } from "./schema.js";

function isValue(value: string, wanted: FormatPattern[string]): boolean {
  if (typeof wanted === "boolean") return wanted === (value !== "" && value !== "off");
  return [`${wanted}`, `${wanted} pt`].some((each) => each.toLowerCase() === value.toLowerCase());
}

/** `inForce` has the nearest first. The twins for complex scripts are not looked at. */
export function hasFormat(inForce: readonly Element[], wanted: FormatPattern): boolean {
  return Object.entries(wanted).every(([key, value]) =>
    isValue(shownValue(inForce.find(({ name }) => !name.endsWith("Cs") && plainName(name) === plainName(key))), value),
  );
}

/** A demand is met by exactly these changes, and a ban is broken by any of them. */
export function changesFormat(changes: readonly FormatChange[], wanted: FormatPattern, isBan: boolean): boolean {
  const entries = Object.entries(wanted);
  const fits = ({ property, to }: FormatChange, [key, value]: (typeof entries)[number]): boolean =>
    property === plainName(key) && isValue(to, value);
  const isWanted = (change: FormatChange): boolean => entries.some((entry) => fits(change, entry));
  return isBan
    ? changes.some(isWanted)
    : changes.every(isWanted) && entries.every((entry) => changes.some((each) => fits(each, entry)));
}
