// Properties in a lawyer's words: `bold` is `on`, and `size` is `11 pt`.
import { plainName } from "../../oracles/diff/plain-names.js";
import { differingProperties } from "../../oracles/diff/shape-details.js";
import { localName } from "../../oracles/diff/show.js";
import { type Element, named } from "../../oracles/view/element.js";
import type { FormatChange } from "./result.js";

/** The attributes that say what a property is, where it has several. */
const telling: Readonly<Record<string, readonly string[]>> = {
  "w:rFonts": ["w:asciiTheme", "w:ascii"],
  "w:shd": ["w:fill"],
};
const inTwips = /^w:(ind|spacing|pgSz|pgMar)$/;

export function shownValue(property: Element | undefined): string {
  if (!property) return "";
  const { name, attributes, children } = property;
  const main = [...(telling[name] ?? []), "w:val"].map((key) => attributes[key]).find(Boolean);
  if (main !== undefined && /^w:sz(Cs)?$/.test(name)) return `${Number(main) / 2} pt`;
  if (main !== undefined) return main === "0" || main === "none" ? "off" : main;
  const parts = [
    ...Object.entries(attributes).map(([key, value]) => {
      const isLength = inTwips.test(name) && /^-?\d+$/.test(value) && !/line$|Chars|Lines|Autospacing|code/.test(key);
      return `${localName(key)} ${isLength ? `${Number(value) / 20} pt` : value}`;
    }),
    ...children.map((each) => `${localName(each.name)} ${shownValue(each)}`),
  ];
  return parts.join(", ") || "on";
}

/** The gravest first. A property and its twin for complex scripts count as one. */
export function formatChanges(was: readonly Element[] = [], is: readonly Element[] = []): FormatChange[] {
  const changes = new Map<string, FormatChange>();
  for (const name of differingProperties(was, is)) {
    const property = plainName(name);
    if (!changes.has(property))
      changes.set(property, { property, from: shownValue(named(was, name)), to: shownValue(named(is, name)) });
  }
  return [...changes.values()];
}

/** Such as `bold`, `no bold` or `size 11 pt`. */
export function formatText(property: string, value: string): string {
  return value === "" || value === "off" ? `no ${property}` : value === "on" ? property : `${property} ${value}`;
}
