import { type Element, element, named, replacing, valueNamed } from "./element.js";
import { memoized } from "./memoized.js";
import { opens, type Token } from "./token.js";
import type { Part } from "./view.js";

/** The levels of each list, by the name that the view gives it, and then by `w:ilvl`. */
export type Lists = ReadonlyMap<string, ReadonlyMap<string, readonly Token[]>>;

function levelsIn(tokens: readonly Token[]): [string, Token[]][] {
  const levels: [string, Token[]][] = [];
  let current: Token[] | undefined;
  for (const each of tokens) {
    if (opens(each, "w:lvl")) {
      current = [];
      levels.push([each.element.attributes["w:ilvl"] ?? "", current]);
    } else if (each.element.name === "w:lvl") current = undefined;
    if (each.kind === "open") current?.push(each);
  }
  return levels;
}

const listsIn = memoized(({ stories }: Part): Lists => {
  const namedBy = (attribute: string, name: string): [string, readonly Token[]][] =>
    stories.flatMap(({ tokens }): [string, readonly Token[]][] =>
      tokens[0]?.element.name === name ? [[tokens[0].element.attributes[attribute] ?? "", tokens]] : [],
    );
  const definitions = new Map(namedBy("w:abstractNumId", "w:abstractNum"));
  return new Map(
    namedBy("w:numId", "w:num").map(([name, tokens]) => {
      const definition = tokens.find((each) => opens(each, "w:abstractNumId"))?.element.attributes["w:val"] ?? "";
      return [name, new Map([...levelsIn(definitions.get(definition) ?? []), ...levelsIn(tokens)])];
    }),
  );
});

const noLists: Lists = new Map();

export function listLevelsOf(numbering: Part | undefined): Lists {
  return numbering ? listsIn(numbering) : noLists;
}

/** A list paragraph's properties as Word writes them: with its level, and without an indent that the level gives. */
export function tidiedListFormat(properties: readonly Element[], lists: Lists): readonly Element[] {
  const numbering = named(properties, "w:numPr");
  const list = valueNamed(numbering?.children, "w:numId");
  if (!numbering || list === undefined || list === "none") return properties;
  const level = valueNamed(numbering.children, "w:ilvl");
  const indent = named(lists.get(list)?.get(level ?? "0")?.[0]?.format.pPr, "w:ind");
  const isGiven = ({ name, attributes }: Element): boolean =>
    name === "w:ind" && Object.entries(attributes).every(([side, value]) => indent?.attributes[side] === value);
  const kept = properties.filter((each) => !isGiven(each));
  if (level !== undefined) return kept.length < properties.length ? kept : properties;
  const children = [element("w:ilvl", { "w:val": "0" }), ...numbering.children];
  return replacing(kept, element("w:numPr", numbering.attributes, children));
}
