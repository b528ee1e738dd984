import { posix } from "node:path";
import { type Archive, relationshipsName, sameName } from "./archive.js";
import { namespacesOf } from "./namespaces.js";
import { escapedValue, Node, unescaped } from "./node.js";

const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const packageUri = "http://schemas.openxmlformats.org/package/2006";
const wordType = "application/vnd.openxmlformats-officedocument.wordprocessingml";

function appendEntry(root: Node, local: string, attributes: Record<string, string>): void {
  const values = Object.fromEntries(Object.entries(attributes).map(([key, value]) => [key, escapedValue(value)]));
  root.append(new Node(`x:${local}`, root.tag.replace(/[^:]+$/, local), values, root.scope));
}

async function declareType(archive: Archive, name: string, ContentType: string): Promise<void> {
  const types = await archive.edit(archive.entry("[Content_Types].xml") as string);
  // An entry may have outlived its part.
  for (const stale of types.elements) if (sameName(unescaped(stale.attributes.PartName ?? ""), name)) stale.remove();
  const byDefault = types.elements.find(({ attributes }) => name.endsWith(`.${attributes.Extension?.toLowerCase()}`));
  if (byDefault?.attributes.ContentType !== ContentType)
    appendEntry(types, "Override", { PartName: `/${name}`, ContentType });
}

/** Adds a relationship to a part, and returns its id. `type` is a whole URI, or the last segment of a standard one. */
export async function relate(
  archive: Archive,
  source: string,
  type: string,
  target: { Target: string; TargetMode?: "External" },
): Promise<string> {
  const name = relationshipsName(source);
  if (!archive.entry(name)) {
    archive.add(name, `${declaration}<Relationships xmlns="${packageUri}/relationships"/>`);
    await declareType(archive, name, "application/vnd.openxmlformats-package.relationships+xml");
  }
  const list = await archive.edit(archive.entry(name) as string);
  const used = new Set(list.elements.map(({ attributes }) => attributes.Id));
  const text = await archive.text(source);
  let number = used.size + 1;
  // A dangling reference must not come to life.
  while (used.has(`rId${number}`) || text.includes(`rId${number}`)) number++;
  const Type = type.includes("/") ? type : `${namespacesOf(await archive.edit(source)).r}/${type}`;
  appendEntry(list, "Relationship", { Id: `rId${number}`, Type, ...target });
  return `rId${number}`;
}

interface NewPart {
  /** The name wanted, from the folder of the source. A number is added if it is taken. */
  readonly path: string;
  readonly type: string;
  readonly contentType: string;
  readonly content: string | Uint8Array;
}

export async function addPart(archive: Archive, source: string, part: NewPart): Promise<{ name: string; id: string }> {
  const folder = posix.dirname(posix.dirname(relationshipsName(source)));
  let Target = part.path;
  for (let number = 1; archive.entry(posix.join(folder, Target)); number++)
    Target = part.path.replace(/\.\w+$/, `${number}$&`);
  const name = posix.join(folder, Target);
  archive.add(name, part.content);
  await declareType(archive, name, part.contentType);
  return { name, id: await relate(archive, source, part.type, { Target }) };
}

export type SupportType = "comments" | "commentsExtended" | "footnotes" | "endnotes" | "numbering" | "styles";

export async function findPart(archive: Archive, type: string): Promise<string | undefined> {
  return (await archive.related((await archive.main()).name)).find((part) => part.type === type)?.name;
}

/** The main part's part of that type, made empty if it is missing. */
export async function ensurePart(archive: Archive, type: SupportType): Promise<string> {
  const present = await findPart(archive, type);
  if (present) return present;
  const main = (await archive.main()).name;
  const { w, w15 } = namespacesOf(await archive.edit(main));
  const isExtension = type === "commentsExtended";
  const { name } = await addPart(archive, main, {
    path: `${type}.xml`,
    type: isExtension ? `http://schemas.microsoft.com/office/2011/relationships/${type}` : type,
    contentType: `${wordType}.${type}+xml`,
    content: declaration + (isExtension ? `<w15:commentsEx xmlns:w15="${w15}"/>` : `<w:${type} xmlns:w="${w}"/>`),
  });
  return name;
}
