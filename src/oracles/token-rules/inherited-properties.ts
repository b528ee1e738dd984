// Word leaves out direct formatting that says what the styles say already. So the effective value is what counts.
import { type Element, element, named, valueNamed } from "../view/element.js";
import { memoized } from "../view/memoized.js";
import { opens, type Token } from "../view/token.js";
import type { Part } from "../view/view.js";
import type { StylesInForce } from "./inherited-fonts.js";

type Slot = "pPr" | "rPr";
/** The tokens of a style, and of each that it is based on. */
type Chain = readonly (readonly Token[])[];

const stylesIn = memoized(({ stories }: Part) => {
  const attributesOf = ({ tokens }: { tokens: readonly Token[] }): Element["attributes"] =>
    tokens[0]?.element.attributes ?? {};
  const usual = stories.map(attributesOf).find((each) => each["w:type"] === "paragraph" && each["w:default"] === "1");
  return {
    byName: new Map(stories.map((story) => [attributesOf(story)["w:styleId"], story.tokens])),
    defaults: stories.find(({ tokens }) => tokens[0]?.element.name === "w:docDefaults")?.tokens ?? [],
    usual: usual?.["w:styleId"],
  };
});

function chainOf(styles: Part | undefined, first: string | undefined): Chain {
  const chain: (readonly Token[])[] = [];
  for (let name = first; styles && name !== undefined; ) {
    const tokens = stylesIn(styles).byName.get(name);
    if (!tokens || chain.includes(tokens)) break;
    chain.push(tokens);
    name = tokens.find((each) => opens(each, "w:basedOn"))?.element.attributes["w:val"];
  }
  return chain;
}

function givenIn(chain: Chain, slot: Slot, name: string): Element[] {
  return chain.flatMap((tokens) => tokens.flatMap(({ format }) => named(format[slot], name) ?? []));
}

/** Two styles that both set one of these cancel each other (§17.7.3). */
const toggles = /^w:(b|bCs|i|iCs|caps|smallCaps|strike|outline|shadow|emboss|imprint|vanish)$/;
const offByDefault = /^w:(dstrike|noProof|webHidden|rtl|cs|keepNext|keepLines|pageBreakBefore|contextualSpacing|bidi)$/;
const neutralValues: Readonly<Record<string, string>> = {
  "w:u": "none",
  "w:color": "auto",
  "w:highlight": "none",
  "w:vertAlign": "baseline",
  "w:jc": "left",
};
/** These are merged with what is inherited, or choose it. */
const neverIdle = /^w:(rStyle|rFonts|numPr|tabs|framePr)$/;

function isNeutral({ name, key }: Element): boolean {
  const value = toggles.test(name) || offByDefault.test(name) ? "0" : neutralValues[name];
  return value !== undefined && key === element(name, { "w:val": value }).key;
}

/** The properties, less those that would hold without them. The same array if there are none. */
export function withoutInherited(
  properties: readonly Element[],
  slot: Slot,
  styles: Part | undefined,
  inForce: StylesInForce,
): readonly Element[] {
  const { defaults = [], usual } = styles ? stylesIn(styles) : {};
  const own = slot === "pPr" ? valueNamed(properties, "w:pStyle") : inForce.paragraph;
  const paragraph = chainOf(styles, own ?? usual);
  const levels = [chainOf(styles, valueNamed(properties, "w:rStyle")), paragraph, [defaults]];
  const table = chainOf(styles, inForce.table);
  const isListed = slot === "pPr" && (named(properties, "w:numPr") || givenIn(paragraph, slot, "w:numPr").length > 0);

  const kept = properties.flatMap((property): Element[] => {
    const { name, attributes } = property;
    if (name === "w:pStyle") return own === usual ? [] : [property];
    // Which region of a table's style applies to a cell is not worked out, nor is a list's level here.
    if (neverIdle.test(name) || givenIn(table, slot, name).length > 0 || (isListed && /^w:(ind|jc)$/.test(name)))
      return [property];
    const given = levels.map((chain) => givenIn(chain, slot, name)).filter(({ length }) => length > 0);
    if (given.length === 0) return isNeutral(property) ? [] : [property];
    if (given.length > 1 && toggles.test(name)) return [property];
    if (name !== "w:spacing" && name !== "w:lang") return given[0]?.[0]?.key === property.key ? [] : [property];
    // These two are inherited attribute by attribute.
    const inherited = (attribute: string): string | undefined =>
      given.flat().find((each) => attribute in each.attributes)?.attributes[attribute];
    const differing = Object.entries(attributes).filter(([attribute, value]) => inherited(attribute) !== value);
    if (differing.length === Object.keys(attributes).length) return [property];
    return differing.length > 0 ? [element(name, Object.fromEntries(differing))] : [];
  });
  return kept.length === properties.length && kept.every((each, at) => each === properties[at]) ? properties : kept;
}
