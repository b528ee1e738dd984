import { type Element, isOn, valueNamed } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { closeOf, opens, type Slot, type Token } from "../../oracles/view/token.js";
import { partWithRole, type View } from "../../oracles/view/view.js";

// The two things that styles and lists decide about what a reader reads: whether text shows, and its clause number.

/** In half-points. */
const smallestSize = 4;

type Definitions = ReadonlyMap<string, readonly Token[]>;

const definitionsIn = memoized((view: View): Definitions => {
  const stories = ["styles", "numbering"].flatMap((role) => partWithRole(view, role)?.stories ?? []);
  const usual = stories.find(({ tokens: [root] }) => {
    const { "w:default": isDefault, "w:type": type } = (root as Token).element.attributes;
    return isDefault === "1" && type === "paragraph";
  });
  return new Map([...stories.map(({ id, tokens }) => [id, tokens] as const), ["default style", usual?.tokens ?? []]]);
});

function valueIn(tokens: readonly Token[] | undefined, name: string): string | undefined {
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

/** Formatting that takes words out of a text as surely as deleting them. */
export type HidingFormat = "" | "hidden" | "too small to read" | "white" | "struck out";

/** White text may stand on a dark ground. */
export function isUnseen(hiding: string): boolean {
  return hiding === "hidden" || hiding === "too small to read";
}

/** The format that hides each token of the paragraph that `mark` ends. `around` are its containers. */
export function hidingFormatsIn(view: View, mark: Token, around: readonly Token[]): (token: Token) => HidingFormat {
  const definitions = definitionsIn(view);
  const tableStyle = valueNamed(around.findLast((each) => opens(each, "w:tbl"))?.format.tblPr, "w:tblStyle");
  const inherited = [
    ...lineOf(definitions, paragraphStyle(definitions, mark), "rPr"),
    ...[`style "${tableStyle}"`, "w:docDefaults"]
      .flatMap((id) => definitions.get(id) ?? [])
      .flatMap(({ format }) => format.rPr ?? []),
  ];
  // In a table or a shape, the colour may come from a style that is not worked out here.
  const isOnPaper = !around.some((each) => opens(each, "w:tbl") || opens(each, "w:txbxContent"));
  return ({ format: { rPr } }) => {
    const style = valueNamed(rPr, "w:rStyle");
    const ofStyle = style ? lineOf(definitions, definitions.get(`style "${style}"`), "rPr") : [];
    const inForce = [...(rPr ?? []), ...ofStyle, ...inherited];
    if (isOn(inForce, "w:vanish")) return "hidden";
    if (Number(valueNamed(inForce, "w:sz")) <= smallestSize) return "too small to read";
    if (isOnPaper && valueNamed(inForce, "w:color") === "FFFFFF") return "white";
    return isOn(inForce, "w:strike") || isOn(inForce, "w:dstrike") ? "struck out" : "";
  };
}

function levelIn(tokens: readonly Token[] | undefined, name: string, level: string): readonly Token[] | undefined {
  const at = tokens?.findIndex((each) => opens(each, name) && each.element.attributes["w:ilvl"] === level) ?? -1;
  return at < 0 ? undefined : tokens?.slice(at, closeOf(tokens, at));
}

/** Returns a function that gives each paragraph of a stream in turn its number, such as `4.2`. Bullets have none. */
export function clauseNumbering(view: View): (mark: Token) => string {
  const definitions = definitionsIn(view);
  const counters = new Map<unknown, number[]>();
  const restarted = new Set<string>();
  return (mark) => {
    const sources = [...(mark.format.pPr ?? []), ...lineOf(definitions, paragraphStyle(definitions, mark), "pPr")];
    const properties = sources.filter(({ name }) => name === "w:numPr").flatMap(({ children }) => children);
    const [name, depth] = [valueNamed(properties, "w:numId"), Number(valueNamed(properties, "w:ilvl") ?? 0)];
    const list = definitions.get(`num "${name}"`);
    if (!list || !(depth >= 0 && depth < 9)) return "";
    const own = definitions.get(`abstractNum "${valueIn(list, "w:abstractNumId")}"`);
    const link = valueIn(own, "w:numStyleLink");
    const shared = (link && [...definitions.values()].find((each) => valueIn(each, "w:styleLink") === link)) || own;
    const levelAt = (at: number): readonly Token[] | undefined =>
      levelIn(list, "w:lvl", `${at}`) ?? levelIn(shared, "w:lvl", `${at}`);
    const first = (at: number): number => Number(valueIn(levelAt(at), "w:start") ?? 0);
    const counts = (counters.get(shared) ?? []).slice(0, depth + 1);
    const override = valueIn(levelIn(list, "w:lvlOverride", `${depth}`), "w:startOverride");
    const restarts = override !== undefined && !restarted.has(`${name} ${depth}`);
    restarted.add(`${name} ${depth}`);
    for (let at = 0; at < depth; at++) counts[at] ??= first(at);
    counts[depth] = restarts ? Number(override) : (counts[depth] ?? first(depth) - 1) + 1;
    counters.set(shared, counts);
    const pattern = valueIn(levelAt(depth), "w:lvlText") ?? "";
    if (valueIn(levelAt(depth), "w:numFmt") === "bullet" && !/[\p{L}\p{N}].|.[\p{L}\p{N}]/u.test(pattern)) return "";
    const shown = (at: number): string => numeral(counts[at] ?? first(at), valueIn(levelAt(at), "w:numFmt"));
    return pattern.replace(/%(\d)/g, (_, level) => shown(Number(level) - 1)).trim();
  };
}

const romans = Object.entries({ c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 });

/** Rarer formats, such as ordinals, are shown as digits. */
function numeral(value: number, format = "decimal"): string {
  if (format === "none" || format === "bullet") return "";
  if (!/^(lower|upper)(Letter|Roman)$/.test(format) || !(value > 0 && value < 400)) return String(value);
  let [text, rest] = ["", value];
  if (format.endsWith("Letter")) text = String.fromCharCode(97 + ((value - 1) % 26)).repeat(Math.ceil(value / 26));
  else for (const [letters, worth] of romans) for (; rest >= worth; rest -= worth) text += letters;
  return format.startsWith("upper") ? text.toUpperCase() : text;
}
