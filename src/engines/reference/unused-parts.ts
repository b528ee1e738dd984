import { type Archive, relationshipsName, sameName } from "../ooxml/archive.js";
import { type Node, unescaped } from "../ooxml/node.js";
import { writeXml } from "../ooxml/xml.js";

/** Removes the relationships that a part's markup named when it was opened and names no more, with their parts. */
export async function removeUnused(archive: Archive, part: string): Promise<void> {
  const list = archive.entry(relationshipsName(part));
  if (!list) return;
  const ids = (await archive.read(list)).elements.map(({ attributes }) => attributes.Id?.replace(/\W/g, "\\$&"));
  // Most attributes are Word's own, and none of those names a relationship.
  const naming = new RegExp(`["'](${ids.join("|")})["'](?<=\\s(?!w:|w14:|xml)[\\w.:-]+\\s*=\\s*["'][^"']*["'])`, "g");
  const namedIn = (xml: string): Set<string | undefined> => new Set([...xml.matchAll(naming)].map(([, id]) => id));
  const named = namedIn(await archive.text(part));
  if (named.size === 0) return;
  const kept = namedIn(writeXml((await archive.edit(part)).parent as Node));
  const unused = new Set([...named].filter((id) => !kept.has(id)));
  if (unused.size === 0) return;

  const targets = (await archive.related(part)).filter(({ id }) => unused.has(id));
  for (const entry of (await archive.edit(list)).elements) if (unused.has(entry.attributes.Id)) entry.remove();
  for (const { name } of targets) await removeIfUnreached(archive, name);
}

async function removeIfUnreached(archive: Archive, name: string): Promise<void> {
  for (const source of ["", ...archive.names().filter((each) => archive.entry(relationshipsName(each)))])
    if ((await archive.related(source)).some((each) => each.name === name)) return;
  const own = await archive.related(name);
  archive.remove(name);
  archive.remove(archive.entry(relationshipsName(name)) ?? name);
  for (const type of (await archive.edit(archive.entry("[Content_Types].xml") as string)).elements)
    if (sameName(unescaped(type.attributes.PartName ?? ""), name)) type.remove();
  for (const target of own) if (archive.names().includes(target.name)) await removeIfUnreached(archive, target.name);
}
