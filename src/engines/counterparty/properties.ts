import type { Node } from "../ooxml/node.js";
import { ensure } from "../ooxml/properties.js";
import { inlineContainers } from "../ooxml/vocabulary.js";
import type { Dice } from "./dice.js";

const twipsInCharacters = {
  left: "leftChars",
  right: "rightChars",
  start: "startChars",
  end: "endChars",
  firstLine: "firstLineChars",
  hanging: "hangingChars",
};

/** Word works some properties out anew when it saves. */
export function respellProperties(paragraph: Node, defaultFont: Node | undefined, dice: Dice): void {
  const properties = paragraph.child("w:pPr");
  const indent = properties?.child("w:ind");
  for (const [twips, characters] of indent ? Object.entries(twipsInCharacters) : []) {
    const hundredths = Number(indent?.get(characters) ?? 0);
    if (hundredths) indent?.set(twips, String(Math.round(hundredths * (2 + dice.below(5) / 10))));
  }

  if (properties?.child("w:numPr") && dice.chance(0.3)) {
    const stops = ensure(properties, "tabs");
    const generated = stops.elements.find((stop) => stop.get("val") === "num");
    if (!generated) stops.append(stops.create("tab", { val: "num", pos: String(360 * (1 + dice.below(4))) }));
    else (stops.elements.length === 1 ? stops : generated).remove();
  }

  if (!dice.chance(0.1)) return;
  for (const run of paragraph.descendants(({ name }) => inlineContainers.has(name) || name === "w:ins")) {
    if (run.name !== "w:r" || !run.child("w:t") || !dice.chance(0.5)) continue;
    const fonts = ensure(ensure(run, "rPr"), "rFonts");
    if (defaultFont && Object.keys(fonts.attributes).length === 0) {
      for (const name of ["ascii", "asciiTheme", "hAnsi", "hAnsiTheme"]) {
        const font = defaultFont.get(name);
        if (font !== undefined) fonts.set(name, font);
      }
    } else fonts.set("hint", dice.chance(0.5) ? "eastAsia" : "default");
  }
}

/** The document's default fonts, if no style that could reach these nodes has its own. Then every run inherits them. */
export function unchallengedDefaultFont(styles: Node | undefined, nodes: readonly Node[]): Node | undefined {
  const used = new Set(nodes.filter(({ name }) => /^w:(p|r|tbl)Style$/.test(name)).map((node) => node.get("val")));
  const all = styles?.elements.filter(({ name }) => name === "w:style") ?? [];
  for (const style of all) if (style.get("default")) used.add(style.get("styleId"));
  for (const id of used) {
    for (const style of all.filter((each) => each.get("styleId") === id)) {
      if (style.descendants().some(({ name }) => name === "w:rFonts")) return undefined;
      used.add(style.child("w:basedOn")?.get("val"));
    }
  }
  const defaults = styles?.child("w:docDefaults")?.child("w:rPrDefault")?.child("w:rPr");
  return defaults?.child("w:rPrChange") ? undefined : defaults?.child("w:rFonts");
}
