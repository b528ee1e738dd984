import type { ResolveRequest, RevisionReference } from "../../base/protocol/requests.js";
import type { Archive, PartName } from "../ooxml/archive.js";
import { storyTypes } from "../ooxml/vocabulary.js";
import { decide } from "./decide.js";
import { definitionsIn } from "./definitions.js";
import { moveSources } from "./destinations.js";
import { Refusal } from "./refusal.js";
import { select } from "./select.js";
import { sweep } from "./sweep.js";
import { removeUnreferenced } from "./unreferenced.js";
import { removeUnused } from "./unused-parts.js";

const definitionTypes = new Set(["styles", "stylesWithEffects", "numbering"]);

export async function resolveRevisions(
  archive: Archive,
  { decision, select: selector }: ResolveRequest,
): Promise<void> {
  const found = new Set<RevisionReference>();
  const definitions = await definitionsIn(archive);

  const resolveDocument = async (document: PartName): Promise<void> => {
    const related = await archive.related(document.name);
    const parts = [document, ...related.filter(({ type }) => storyTypes.has(type) || definitionTypes.has(type))];
    const lost: string[] = [];
    const revised = parts.filter(({ name }) => archive.mayHaveRevisions(name));
    const sources = await moveSources(archive, revised);
    for (const { name } of revised) {
      const root = await archive.edit(name);
      decide(root, select(root, name, selector, found), decision, definitions, sources);
      for (const key of sweep(root, definitions)) lost.push(key);
    }
    if (document.type !== "officeDocument") return;
    await removeUnreferenced(archive, parts, lost);
    // A header's own relationships are done with before the main part lets it go.
    for (const { name } of (lost.length > 0 ? parts : revised).toReversed()) await removeUnused(archive, name);
    for (const part of related) if (part.type === "glossaryDocument") await resolveDocument(part);
  };
  await resolveDocument(await archive.main());

  const missing = "revisions" in selector && selector.revisions.find((reference) => !found.has(reference));
  if (missing)
    throw new Refusal(`${missing.part} has no ${missing.kind} revision with the id ${missing.id} by ${missing.author}`);
}
