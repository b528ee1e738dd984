import { type Element, element, named, replacing, valueNamed, without } from "../view/element.js";
import { memoized } from "../view/memoized.js";
import { opens, type Token } from "../view/token.js";
import type { Part, Style, StyleSheet } from "../view/view.js";

/** Each script's font is given by a name or a theme slot, and the pair is inherited as one (§17.3.2.26). */
const scripts = [
  ["w:ascii", "w:asciiTheme"],
  ["w:hAnsi", "w:hAnsiTheme"],
  ["w:eastAsia", "w:eastAsiaTheme"],
  ["w:cs", "w:cstheme"],
] as const;
type Script = (typeof scripts)[number];

export const styleSheetOf = memoized((part: Part): StyleSheet => {
  const styles = new Map<string, Style>();
  const tableStylesWithFonts = new Set<string>();
  let defaults: Element | undefined;
  let defaultParagraphStyle: string | undefined;
  for (const { tokens } of part.stories) {
    const { element: root, format } = tokens[0] as Token;
    const anyFonts = tokens.map((each) => named(each.format.rPr, "w:rFonts")).find(Boolean);
    const { "w:styleId": name, "w:type": type, "w:default": isDefault } = root.attributes;
    if (root.name === "w:docDefaults") defaults = anyFonts;
    if (name === undefined) continue;
    const basedOn = tokens.find((each) => opens(each, "w:basedOn"))?.element.attributes["w:val"];
    styles.set(name, { fonts: named(format.rPr, "w:rFonts"), basedOn });
    if (type === "table" && anyFonts) tableStylesWithFonts.add(name);
    if (type === "paragraph" && isDefault === "1") defaultParagraphStyle = name;
  }
  const summary = [...styles].map(([name, style]) => `${name}${style.basedOn}${style.fonts?.key}`);
  const key = [defaults?.key, defaultParagraphStyle, ...tableStylesWithFonts, ...summary].join("");
  return { styles, defaults, defaultParagraphStyle, tableStylesWithFonts, key };
});

export interface StylesInForce {
  readonly paragraph: string | undefined;
  readonly table: string | undefined;
}

function chain({ styles }: StyleSheet, first: string | undefined): string[] {
  const names: string[] = [];
  for (let name = first; name !== undefined && !names.includes(name); name = styles.get(name)?.basedOn)
    names.push(name);
  return names;
}

function fontOf(fonts: Element | undefined, [name, theme]: Script): string | undefined {
  const slot = fonts?.attributes[theme];
  return slot === undefined ? fonts?.attributes[name] : `theme ${slot}`;
}

/** The run properties, less each font that the run would have anyway. The same array if there is none. */
export function withoutInheritedFonts(
  properties: readonly Element[],
  sheet: StyleSheet,
  inForce: StylesInForce,
): readonly Element[] {
  const own = named(properties, "w:rFonts");
  if (!own) return properties;
  const paragraphStyle =
    inForce.paragraph && sheet.styles.has(inForce.paragraph) ? inForce.paragraph : sheet.defaultParagraphStyle;
  const sources = [...chain(sheet, valueNamed(properties, "w:rStyle")), ...chain(sheet, paragraphStyle)].map(
    (name) => sheet.styles.get(name)?.fonts,
  );
  if (!chain(sheet, inForce.table).some((name) => sheet.tableStylesWithFonts.has(name))) sources.push(sheet.defaults);

  const redundant = scripts.flatMap((script): readonly string[] => {
    const font = fontOf(own, script);
    const inherited = sources.map((source) => fontOf(source, script)).find((each) => each !== undefined);
    return font !== undefined && font === inherited ? script : [];
  });
  if (redundant.length === 0) return properties;
  const kept = Object.entries(own.attributes).filter(([name]) => !redundant.includes(name));
  return kept.length === 0
    ? without(properties, "w:rFonts")
    : replacing(properties, element("w:rFonts", Object.fromEntries(kept)));
}
