import { type Element, isOn, valueNamed } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { opens, type Slot, type Token } from "../../oracles/view/token.js";
import { partWithRole, type View } from "../../oracles/view/view.js";

// What styles decide about a run: the properties in force, and whether its text shows.

/** In half-points. */
const smallestSize = 4;

type Definitions = ReadonlyMap<string, readonly Token[]>;

export const definitionsIn = memoized((view: View): Definitions => {
  const stories = ["styles", "numbering"].flatMap((role) => partWithRole(view, role)?.stories ?? []);
  const usual = stories.find(({ tokens: [root] }) => {
    const { "w:default": isDefault, "w:type": type } = (root as Token).element.attributes;
    return isDefault === "1" && type === "paragraph";
  });
  return new Map([...stories.map(({ id, tokens }) => [id, tokens] as const), ["default style", usual?.tokens ?? []]]);
});

export function valueIn(tokens: readonly Token[] | undefined, name: string): string | undefined {
  return tokens?.find((each) => opens(each, name))?.element.attributes["w:val"];
}

/** The properties of a style and of those that it is based on, nearest first. */
function lineOf(definitions: Definitions, first: readonly Token[] | undefined, slot: Slot): Element[] {
  const styles: (readonly Token[])[] = [];
  for (
    let style = first;
    style && !styles.includes(style);
    style = definitions.get(`style "${valueIn(style, "w:basedOn")}"`)
  )
    styles.push(style);
  return styles.flatMap((style) => style[0]?.format[slot] ?? []);
}

function paragraphStyle(definitions: Definitions, mark: Token): readonly Token[] | undefined {
  return definitions.get(`style "${valueNamed(mark.format.pPr, "w:pStyle")}"`) ?? definitions.get("default style");
}

/** The properties in force for the paragraph that `mark` ends, nearest first. */
export function paragraphFormatOf(view: View, mark: Token): Element[] {
  const definitions = definitionsIn(view);
  return [...(mark.format.pPr ?? []), ...lineOf(definitions, paragraphStyle(definitions, mark), "pPr")];
}

export function tableStyleOf(around: readonly Token[]): string | undefined {
  return valueNamed(around.findLast((each) => opens(each, "w:tbl"))?.format.tblPr, "w:tblStyle");
}

/**
 * The properties in force for a run of the paragraph that `mark` ends, nearest first. `around` are its containers.
 * Which regions of a table's style apply is not worked out: `regions` takes them all.
 */
export function runFormatsIn(
  view: View,
  mark: Token,
  around: readonly Token[],
  regions = false,
): (rPr: readonly Element[] | undefined) => Element[] {
  const definitions = definitionsIn(view);
  const tableStyle = definitions.get(`style "${tableStyleOf(around)}"`);
  const inherited = [
    ...lineOf(definitions, paragraphStyle(definitions, mark), "rPr"),
    ...(regions
      ? (tableStyle ?? []).flatMap(({ format }) => format.rPr ?? [])
      : lineOf(definitions, tableStyle, "rPr")),
    ...(definitions.get("w:docDefaults") ?? []).flatMap(({ format }) => format.rPr ?? []),
  ];
  return (rPr) => {
    const style = valueNamed(rPr, "w:rStyle");
    return [
      ...(rPr ?? []),
      ...(style ? lineOf(definitions, definitions.get(`style "${style}"`), "rPr") : []),
      ...inherited,
    ];
  };
}

/** Formatting that takes words out of a text as surely as deleting them. */
export type HidingFormat = "" | "hidden" | "too small to read" | "white" | "struck out";

/** White text may stand on a dark ground. */
export function isUnseen(hiding: string): boolean {
  return hiding === "hidden" || hiding === "too small to read";
}

/** The format that hides each token of the paragraph that `mark` ends. `around` are its containers. */
export function hidingFormatsIn(view: View, mark: Token, around: readonly Token[]): (token: Token) => HidingFormat {
  const formatOf = runFormatsIn(view, mark, around, true);
  // In a table or a shape, the colour may come from a style that is not worked out here.
  const isOnPaper = !around.some((each) => opens(each, "w:tbl") || opens(each, "w:txbxContent"));
  return ({ format: { rPr } }) => {
    const inForce = formatOf(rPr);
    if (isOn(inForce, "w:vanish")) return "hidden";
    if (Number(valueNamed(inForce, "w:sz")) <= smallestSize) return "too small to read";
    if (isOnPaper && valueNamed(inForce, "w:color") === "FFFFFF") return "white";
    return isOn(inForce, "w:strike") || isOn(inForce, "w:dstrike") ? "struck out" : "";
  };
}
