// The fonts and colours that a document's theme gives.
import type { Element } from "../../../oracles/view/element.js";
import { memoized } from "../../../oracles/view/memoized.js";
import { partWithRole, type View } from "../../../oracles/view/view.js";

const entriesIn = memoized((view: View): ReadonlyMap<string, Element> => {
  const elements = partWithRole(view, "theme")?.stories[0]?.tokens[0]?.element.children[0]?.children ?? [];
  return new Map(elements.flatMap(({ children }) => children.map((each) => [each.name, each] as const)));
});

/** `name` is such as `minorHAnsi`. */
export function themeFont(view: View, name: string): string {
  return entriesIn(view).get(`a:${name.slice(0, 5)}Font`)?.children[0]?.attributes.typeface ?? name;
}

/** As six digits. A tint or a shade, as two, is worked out in red, green and blue, which is near enough to Word's way. */
export function themeColour(view: View, name: string, tint = "FF", shade = "FF"): string {
  const entry = name
    .replace(/^(text|dark)/, "dk")
    .replace(/^(background|light)/, "lt")
    .replace("followedHyperlink", "folHlink")
    .replace("hyperlink", "hlink");
  const { lastClr, val } = entriesIn(view).get(`a:${entry}`)?.children[0]?.attributes ?? {};
  const given =
    [lastClr, val].find((each) => /^[\da-f]{6}$/i.test(each ?? "")) ?? (entry.startsWith("lt") ? "FFFFFF" : "000000");
  const [kept, lit] = [tint, shade].map((each) => Number.parseInt(each, 16) / 255) as [number, number];
  const channels = Buffer.from(given, "hex").map((each) => Math.round((255 - (255 - each) * kept) * lit));
  return Buffer.from(channels).toString("hex").toUpperCase();
}
