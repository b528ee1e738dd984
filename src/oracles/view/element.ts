/** An XML element with its spelling removed. Two are the same exactly when their keys are. */
export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly Element[];
  readonly text: string;
  readonly key: string;
  /** For a header or footer reference, the name of its part. It is followed, not compared. */
  readonly link?: string;
}

export const noAttributes: Readonly<Record<string, string>> = Object.freeze({});
export const noElements: readonly Element[] = [];

/** Keys are joined with control characters, which XML cannot hold, so no text can forge one. */
export function element(
  name: string,
  attributes: Readonly<Record<string, string>> = noAttributes,
  children: readonly Element[] = noElements,
  text = "",
): Element {
  const isBare = attributes === noAttributes && children === noElements && text === "";
  return (isBare && commonest.get(name)) || keyed(name, attributes, children, text);
}

const commonest: ReadonlyMap<string, Element> = new Map(
  ["w:t", "w:p", "w:tc", "w:tr"].map((name) => [name, keyed(name, noAttributes, noElements, "")]),
);

function keyed(name: string, attributes: Element["attributes"], children: readonly Element[], text: string): Element {
  let key = `\u0001${name}`;
  if (attributes !== noAttributes) {
    const names = Object.keys(attributes);
    if (names.length > 1) names.sort();
    for (const attribute of names) key += `\u0002${attribute}=${attributes[attribute]}`;
  }
  return { name, attributes, children, text, key: `${key}\u0003${text}${keyOfAll(children)}\u0004` };
}

export function keyOfAll(elements: readonly { key: string }[]): string {
  let key = "";
  for (const each of elements) key += each.key;
  return key;
}

/** The order of different properties means nothing. Repeats, such as grid columns, keep theirs. */
export function inPropertyOrder(properties: Element[]): Element[] {
  const rank = ({ name, attributes }: Element): string =>
    name.endsWith("erReference") ? name + attributes["w:type"] : name;
  return properties.length < 2 ? properties : properties.sort((a, b) => compareText(rank(a), rank(b)));
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function named(elements: readonly Element[] | undefined, name: string): Element | undefined {
  return elements?.find((each) => each.name === name);
}

export function valueNamed(elements: readonly Element[] | undefined, name: string): string | undefined {
  return named(elements, name)?.attributes["w:val"];
}

export function isOn(elements: readonly Element[] | undefined, name: string): boolean {
  const found = named(elements, name);
  return found !== undefined && found.attributes["w:val"] !== "0";
}

export function without(elements: readonly Element[] | undefined, ...names: string[]): Element[] {
  return (elements ?? noElements).filter(({ name }) => !names.includes(name));
}

export function replacing(elements: readonly Element[] | undefined, property: Element): Element[] {
  return inPropertyOrder([...without(elements, property.name), property]);
}
