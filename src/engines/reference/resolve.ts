import type { ResolveRequest, RevisionReference } from "../../base/protocol/requests.js";
import type { Archive, PartName } from "../ooxml/archive.js";
import { storyTypes } from "../ooxml/vocabulary.js";
import { decide } from "./decide.js";
import { Refusal } from "./refusal.js";
import { select } from "./select.js";
import { removeNotes, sweep } from "./sweep.js";

const definitionTypes = new Set(["styles", "stylesWithEffects", "numbering"]);

export async function resolveRevisions(
  archive: Archive,
  { decision, select: selector }: ResolveRequest,
): Promise<void> {
  const found = new Set<RevisionReference>();

  const resolveDocument = async (document: PartName): Promise<void> => {
    const related = await archive.related(document.name);
    const parts = [document, ...related.filter(({ type }) => storyTypes.has(type) || definitionTypes.has(type))];
    const lostNotes: string[] = [];
    for (const { name } of parts) {
      if (!archive.mayHaveRevisions(name)) continue;
      const root = await archive.edit(name);
      decide(root, select(root, name, selector, found), decision);
      lostNotes.push(...sweep(root));
    }
    if (document.type !== "officeDocument") return;
    await removeNotes(archive, parts, lostNotes);
    for (const part of related) if (part.type === "glossaryDocument") await resolveDocument(part);
  };
  await resolveDocument(await archive.main());

  const missing = "revisions" in selector && selector.revisions.find((reference) => !found.has(reference));
  if (missing)
    throw new Refusal(`${missing.part} has no ${missing.kind} revision with the id ${missing.id} by ${missing.author}`);
}
