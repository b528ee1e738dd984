import { posix } from "node:path";
import type { XmlElement } from "./nodes.js";
import { Unreadable } from "./unreadable.js";
import { readZip, type ZipEntry } from "./zip.js";

/** What the package needs to know of an entry's content. */
export interface EntryContent {
  readonly root: XmlElement | undefined;
  /** Why an entry that should be XML is not. */
  readonly malformed: string | undefined;
}

export interface Relationship<Content> {
  readonly id: string;
  /** The last segment of the type's URI, which Transitional and Strict share. */
  readonly type: string;
  readonly target: string;
  readonly external: boolean;
  readonly part: PackagePart<Content> | undefined;
}

export interface PackagePart<Content> {
  readonly name: string;
  readonly contentType: string | undefined;
  readonly content: Content;
  readonly relationships: Relationship<Content>[];
}

export interface Package<Content> {
  readonly parts: readonly PackagePart<Content>[];
  readonly relationships: readonly Relationship<Content>[];
  readonly main: PackagePart<Content>;
  /** Parts that `[Content_Types].xml` gives a type twice. */
  readonly typedTwice: readonly string[];
  /** `[Content_Types].xml` and the lists of relationships, which are no parts. */
  readonly ownEntries: readonly { readonly name: string; readonly content: Content }[];
}

const strictTypes = new Map([
  ["extendedProperties", "extended-properties"],
  ["customProperties", "custom-properties"],
]);

/** Part names are equal whatever their case or percent-encoding. */
function fold(name: string): string {
  const bare = name[0] === "/" ? name.replace(/^\/+/, "") : name;
  if (!bare.includes("%")) return bare.toLowerCase();
  try {
    return decodeURIComponent(bare).toLowerCase();
  } catch {
    return bare.toLowerCase();
  }
}

export function openPackage<Content extends EntryContent>(
  bytes: Uint8Array,
  read: (entry: ZipEntry, isXml: boolean) => Content,
): Package<Content> {
  const entries = new Map<string, ZipEntry>();
  for (const entry of readZip(bytes)) {
    const key = fold(entry.name);
    if (entries.has(key))
      throw new Unreadable("duplicate-entry", `${entry.name} is in the zip twice`, true, entry.name);
    entries.set(key, entry);
  }
  const ownEntries: { name: string; content: Content }[] = [];
  const rootOf = (entry: ZipEntry): XmlElement => {
    const content = read(entry, true);
    ownEntries.push({ name: entry.name, content });
    return requireXml(entry.name, content);
  };

  const typesEntry = entries.get("[content_types].xml");
  if (!typesEntry) {
    const isPackage = entries.has("_rels/.rels");
    const other =
      entries.has("mimetype") && entries.has("content.xml")
        ? "an OpenDocument file"
        : "a zip archive of something else";
    const kind = isPackage ? "" : `, so it is ${other}`;
    throw new Unreadable("no-content-types", `it has no [Content_Types].xml${kind}`, isPackage);
  }
  const { typeOf, typedTwice } = contentTypes(rootOf(typesEntry));

  const parts = new Map<string, PackagePart<Content>>();
  for (const [key, entry] of entries) {
    if (entry === typesEntry || /(^|\/)_rels\/[^/]*\.rels$/.test(key)) continue;
    const contentType = typeOf(key);
    const isXml = contentType
      ? /[+/]xml$/.test(contentType) && !contentType.startsWith("image/")
      : key.endsWith(".xml");
    parts.set(key, { name: entry.name, contentType, content: read(entry, isXml), relationships: [] });
  }

  const relationshipsOf = (key: string): Relationship<Content>[] => {
    const folder = key.slice(0, key.lastIndexOf("/") + 1);
    const entry = entries.get(`${folder}_rels/${key.slice(folder.length)}.rels`);
    return (entry ? linksIn(rootOf(entry), folder) : []).map(({ id, type, target, leadsTo }) => {
      const external = leadsTo === undefined;
      return { id, type, target, external, part: external ? undefined : parts.get(leadsTo) };
    });
  };
  for (const [key, part] of parts) part.relationships.push(...relationshipsOf(key));

  const relationships = relationshipsOf("");
  const main = relationships.find(({ type }) => type === "officeDocument")?.part;
  if (!main) throw new Unreadable("no-main-part", "no relationship leads to a main document part");
  if (main.contentType?.includes("ms-excel")) throw new Unreadable("not-word", "it is a spreadsheet", false, main.name);
  const root = requireXml(main.name, main.content);
  if (root.name !== "w:document") {
    const kind = /workbook$/.test(root.name)
      ? "a spreadsheet"
      : /presentation$/.test(root.name)
        ? "a presentation"
        : "";
    throw new Unreadable(
      "not-word",
      kind ? `it is ${kind}` : `${main.name} is not a Word document part`,
      !kind,
      main.name,
    );
  }
  return { parts: [...parts.values()], relationships, main, typedTwice, ownEntries };
}

type Link = Pick<Relationship<never>, "id" | "type" | "target"> & { readonly leadsTo: string | undefined };
const knownLinks = new WeakMap<XmlElement, { folder: string; links: Link[] }>();

/** The relationships of a part in `folder`, each with the folded name of the part that it leads to. */
function linksIn(root: XmlElement, folder: string): Link[] {
  const known = knownLinks.get(root);
  if (known?.folder === folder) return known.links;
  const links = root.children.map(({ attributes }) => {
    const { Id: id = "", Type = "", Target: target = "", TargetMode } = attributes;
    const external = TargetMode === "External" || target.startsWith("#");
    const last = Type.slice(Type.lastIndexOf("/") + 1);
    const leadsTo = external ? undefined : fold(posix.resolve(`/${folder}`, target.replaceAll("\\", "/")));
    return { id, type: strictTypes.get(last) ?? last, target, leadsTo };
  });
  knownLinks.set(root, { folder, links });
  return links;
}

export function requireXml(name: string, content: EntryContent): XmlElement {
  if (content.root) return content.root;
  const cause = content.malformed ?? "its content type is not an XML type";
  throw new Unreadable("malformed-xml", `${name} is not well-formed XML: ${cause}`, true, name);
}

interface ContentTypes {
  readonly typeOf: (key: string) => string | undefined;
  readonly typedTwice: readonly string[];
}
const knownTypes = new WeakMap<XmlElement, ContentTypes>();

function contentTypes(root: XmlElement): ContentTypes {
  if (!knownTypes.has(root)) knownTypes.set(root, typesIn(root));
  return knownTypes.get(root) as ContentTypes;
}

function typesIn(root: XmlElement): ContentTypes {
  const types = new Map<string, string>();
  const typedTwice: string[] = [];
  for (const { attributes } of root.children) {
    const { PartName, Extension = "", ContentType = "" } = attributes;
    const key = PartName ? fold(PartName) : `*.${Extension.toLowerCase()}`;
    if (types.has(key)) typedTwice.push(key);
    types.set(key, ContentType.toLowerCase());
  }
  return { typeOf: (key) => types.get(key) ?? types.get(`*.${key.slice(key.lastIndexOf(".") + 1)}`), typedTwice };
}
