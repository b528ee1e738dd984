// The numbers that lists give to paragraphs.

import { valueNamed } from "../../oracles/view/element.js";
import { closeOf, opens, type Token } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { definitionsIn, paragraphFormatOf, valueIn } from "./inherited.js";

function levelIn(tokens: readonly Token[] | undefined, name: string, level: string): readonly Token[] | undefined {
  const at = tokens?.findIndex((each) => opens(each, name) && each.element.attributes["w:ilvl"] === level) ?? -1;
  return at < 0 ? undefined : tokens?.slice(at, closeOf(tokens, at));
}

export interface ClauseNumber {
  /** Such as `4.2` or `(c)`. */
  readonly label: string;
  readonly depth: number;
}

/** Returns a function that gives each paragraph of a stream in turn its number. Bullets have none. */
export function clauseNumbering(view: View): (mark: Token) => ClauseNumber | undefined {
  const definitions = definitionsIn(view);
  const counters = new Map<unknown, number[]>();
  const restarted = new Set<string>();
  return (mark) => {
    const properties = paragraphFormatOf(view, mark)
      .filter(({ name }) => name === "w:numPr")
      .flatMap(({ children }) => children);
    const [name, depth] = [valueNamed(properties, "w:numId"), Number(valueNamed(properties, "w:ilvl") ?? 0)];
    const list = definitions.get(`num "${name}"`);
    if (!list || !(depth >= 0 && depth < 9)) return undefined;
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
    if (valueIn(levelAt(depth), "w:numFmt") === "bullet" && !/[\p{L}\p{N}].|.[\p{L}\p{N}]/u.test(pattern))
      return undefined;
    const shown = (at: number): string => numeral(counts[at] ?? first(at), valueIn(levelAt(at), "w:numFmt"));
    const label = pattern.replace(/%(\d)/g, (_, level) => shown(Number(level) - 1)).trim();
    return label ? { label, depth } : undefined;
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
