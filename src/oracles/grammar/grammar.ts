// Reads the tables in grammar/. A type is made when a document first needs it.
import { readdirSync, readFileSync } from "node:fs";
import { shipped } from "../../base/system/locations.js";
import { both, choice, elementNamed, end, type Pattern, repeated } from "./patterns.js";
import { builtInValue, type ValueType } from "./values.js";

export interface ElementType {
  readonly attributes: ReadonlyMap<string, ValueType>;
  readonly required: readonly string[];
  /** The name of each child's type. That of a wildcard, such as `v:*`, is empty. */
  readonly children: ReadonlyMap<string, string>;
  readonly content: Pattern;
  readonly text: ValueType | undefined;
}

/** The reader has no prefix for these, and writes them out. */
const spelledOut: Readonly<Record<string, string>> = {
  w10: "{urn:schemas-microsoft-com:office:word}",
  x: "{urn:schemas-microsoft-com:office:excel}",
  pvml: "{urn:schemas-microsoft-com:office:powerpoint}",
};

function asRead(name: string): string {
  return name.replace(/^(w10|x|pvml):/, (_, prefix: string) => spelledOut[prefix] as string);
}

let definitions: Map<string, string> | undefined;

/** By the first two words of their lines, such as `type w:P`. */
function allDefinitions(): ReadonlyMap<string, string> {
  definitions ??= new Map(
    readdirSync(shipped("grammar"))
      .filter((file) => file.endsWith(".txt"))
      .flatMap((file) => [
        ...readFileSync(shipped("grammar", file), "utf8").matchAll(/^(root|type|value) (\S+) ?(.*)$/gm),
      ])
      .map(([, kind, name = "", rest = ""]) => [`${kind} ${kind === "root" ? asRead(name) : name}`, rest]),
  );
  return definitions;
}

function definitionOf(key: string): string {
  const definition = allDefinitions().get(key);
  if (definition === undefined) throw new Error(`the grammar has no ${key}`);
  return definition;
}

const [values, types] = [new Map<string, ValueType>(), new Map<string, ElementType>()];

export function valueTypeNamed(name: string): ValueType {
  let value = values.get(name) ?? builtInValue(name);
  if (!value) {
    const options = definitionOf(`value ${name}`).split(" ").map(valueTypeNamed);
    value = {
      allows: (text) => options.some(({ allows }) => allows(text)),
      kinds: options.flatMap(({ kinds }) => kinds),
    };
  }
  values.set(name, value);
  return value;
}

export function typeNamed(name: string): ElementType {
  let type = types.get(name);
  if (!type) {
    type = parseType(name.startsWith('"') ? name : definitionOf(`type ${name}`));
    types.set(name, type);
  }
  return type;
}

/** The name of the type that an element has where nothing around it says. */
export function rootType(element: string): string | undefined {
  return allDefinitions().get(`root ${element}`);
}

let declared: Map<string, Set<string>> | undefined;

/** The names of all the types that an element of that name has anywhere. */
export function typesOfElement(element: string): readonly string[] {
  if (!declared) {
    declared = new Map();
    for (const [key, definition] of allDefinitions()) {
      const content = key.startsWith("root") ? `${key.slice(5)}=${definition}` : definition.replace(/^\[.*?\]/, "");
      for (const [, name = "", type = ""] of content.matchAll(/(\w+:\w+)=(\w+:\w+)/g))
        declared.set(asRead(name), (declared.get(asRead(name)) ?? new Set<string>()).add(type));
    }
  }
  return [...(declared.get(element) ?? [])];
}

const terms = /[()|&?+]|\{\d+,\d*\}|%[\w:]+|(?:\w+|\*):\*|\*|(?:[\w:]+=)?"[^"]*"|[\w:]+=[\w:]+/g;

function parseType(definition: string): ElementType {
  const [, list, rest = ""] = /^(?:\[(.*?)\])?(.*)$/.exec(definition) ?? [];
  const attributes = new Map<string, ValueType>();
  const required: string[] = [];
  for (const entry of list?.split(" ") ?? []) {
    const [, name = "", use, value = ""] = /^(.*?)([=!])(.*)$/.exec(entry) ?? [];
    const base = use ? undefined : typeNamed(entry.slice(1));
    for (const [each, type] of base?.attributes ?? [[name, valueTypeNamed(value)]]) attributes.set(each, type);
    required.push(...(base?.required ?? (use === "!" ? [name] : [])));
  }

  const children = new Map<string, string>();
  let text: ValueType | undefined;
  const queue: string[] = [...(rest.match(terms) ?? [])];
  const single = (term: string): Pattern => {
    if (term === "(") return group();
    if (term.startsWith('"')) {
      text = valueTypeNamed(term.slice(1, -1));
      return end;
    }
    if (term.startsWith("%")) {
      const base = typeNamed(term.slice(1));
      for (const [name, type] of base.children) children.set(name, type);
      text ??= base.text;
      return base.content;
    }
    const [name = "", type = ""] = term.split("=");
    children.set(asRead(name), type);
    return elementNamed(asRead(name));
  };
  const group = (): Pattern => {
    const parts: Pattern[] = [];
    let joiner = "";
    for (let term = queue.shift(); term !== undefined && term !== ")"; term = queue.shift()) {
      const count = countsOf(term);
      if (count) parts.push(repeated(parts.pop() as Pattern, ...count));
      else if (term === "|" || term === "&") joiner = term;
      else parts.push(single(term));
    }
    if (joiner === "|") return choice(...parts);
    return parts.reduceRight((later, each) => both(joiner ? "any-order" : "sequence", each, later), end);
  };
  const content = group();
  return { attributes, required, children, content, text };
}

function countsOf(term: string): [least: number, most: number] | undefined {
  const range = { "?": "0,1", "*": "0,", "+": "1," }[term] ?? /^\{(.*)\}$/.exec(term)?.[1];
  const [least, most] = range?.split(",") ?? [];
  return range ? [Number(least), most ? Number(most) : Number.POSITIVE_INFINITY] : undefined;
}
