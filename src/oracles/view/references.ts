import { hash } from "node:crypto";
import type { XmlElement } from "../package/nodes.js";
import { childNamed } from "../package/xml.js";

/** Names for the things that a part refers to by id. A name says what the thing is, so ids can change freely. */
export interface References {
  readonly relationships: ReadonlyMap<string, string>;
  /** The part behind each header or footer relationship that is compared as a story of its own. */
  readonly stories: ReadonlyMap<string, string>;
  readonly styles: ReadonlyMap<string, string>;
  readonly lists: ReadonlyMap<string, string>;
  /** Separator notes by `w:footnote 0`, and comment paragraphs by their `w14:paraId`. */
  readonly others: ReadonlyMap<string, string>;
}

/** One question to the references, with its answer. */
export type Lookup = readonly [kind: keyof References, id: string, name: string | undefined];
export type Lookups = Readonly<Record<keyof References, { get(id: string): string | undefined }>>;

/** The same references, which write down each question in `log`. */
export function logging(references: References, log: Lookup[]): Lookups {
  const of = (kind: keyof References): Lookups[typeof kind] => ({
    get(id) {
      const name = references[kind].get(id);
      log.push([kind, id, name]);
      return name;
    },
  });
  return {
    relationships: of("relationships"),
    stories: of("stories"),
    styles: of("styles"),
    lists: of("lists"),
    others: of("others"),
  };
}

const styleUsers = new Set(
  "pStyle rStyle tblStyle basedOn next link styleLink numStyleLink clickAndTypeStyle defaultTableStyle"
    .split(" ")
    .map((name) => `w:${name}`),
);
const paragraphIdUsers = new Set(["w15:paraId", "w15:paraIdParent", "w16cid:paraId"]);

export function isRelationshipAttribute(attribute: string): boolean {
  return attribute.startsWith("r:") || attribute === "o:relid";
}

export function dereference(references: Lookups, elementName: string, attribute: string, value: string): string {
  const { relationships, styles, lists, others } = references;
  if (attribute === "w:val") {
    if (styleUsers.has(elementName)) return styles.get(value) ?? `undefined style ${value}`;
    if (elementName === "w:numId")
      return value === "0" ? "none" : (lists.get(`num ${value}`) ?? `undefined list ${value}`);
    if (elementName === "w:abstractNumId") return lists.get(`abstractNum ${value}`) ?? `undefined list ${value}`;
    return value;
  }
  if (isRelationshipAttribute(attribute)) return relationships.get(value) ?? (value && "a missing relationship");
  // A diagram names its cached drawing by a relationship of another part, where that drawing is compared.
  if (attribute === "relId" && elementName.endsWith("}dataModelExt")) return "the diagram's drawing";
  if (attribute === "w:styleId") return styles.get(value) ?? value;
  if (attribute === "w:numId" || attribute === "w:abstractNumId")
    return lists.get(`${attribute.slice(2, -2)} ${value}`) ?? value;
  if (attribute === "w:id") return others.get(`${elementName} ${value}`) ?? value;
  return paragraphIdUsers.has(attribute) ? (others.get(value) ?? value) : value;
}

/** Tells apart things that would get one name, by their order. */
export function uniqueNames(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : `${name} #${count}`;
  };
}

export function styleNames(styles: XmlElement | undefined): Map<string, string> {
  const names = new Map<string, string>();
  const unique = uniqueNames();
  for (const style of styles?.children ?? []) {
    const id = style.attributes["w:styleId"];
    if (id !== undefined && !names.has(id))
      names.set(id, unique(childNamed(style, "w:name")?.attributes["w:val"] ?? id));
  }
  return names;
}

/** A list is named for its levels' formats and texts, which no revision can change. */
export function listNames(numbering: XmlElement | undefined): Map<string, string> {
  const names = new Map<string, string>();
  const unique = uniqueNames();
  const valueIn = (parent: XmlElement, name: string): string => childNamed(parent, name)?.attributes["w:val"] ?? "";
  const ofName = (name: string): XmlElement[] => numbering?.children.filter((child) => child.name === name) ?? [];
  for (const definition of ofName("w:abstractNum")) {
    const levels = definition.children.filter(({ name }) => name === "w:lvl");
    const outline = levels.map((level) => [valueIn(level, "w:numFmt"), valueIn(level, "w:lvlText")]);
    const name = `${outline[0]?.[0] ?? "linked"} ${shortHash(JSON.stringify([valueIn(definition, "w:nsid"), outline]), 6)}`;
    names.set(`abstractNum ${definition.attributes["w:abstractNumId"]}`, unique(name));
  }
  for (const list of ofName("w:num")) {
    const definition = names.get(`abstractNum ${valueIn(list, "w:abstractNumId")}`) ?? "undefined";
    names.set(`num ${list.attributes["w:numId"]}`, unique(`list of ${definition}`));
  }
  return names;
}

export function shortHash(content: string | Uint8Array, length = 24): string {
  return hash("sha256", content).slice(0, length);
}
