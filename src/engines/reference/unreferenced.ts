import type { Archive, PartName } from "../ooxml/archive.js";
import { storyTypes } from "../ooxml/vocabulary.js";
import { removeComments } from "./comment-edits.js";
import { referenceKeys } from "./sweep.js";

/** A note or a comment goes with its last reference. `parts` are the main part and those that it leads to. */
export async function removeUnreferenced(
  archive: Archive,
  parts: readonly PartName[],
  lost: readonly string[],
): Promise<void> {
  const orphaned = new Set(lost);
  if (orphaned.size === 0) return;
  const stories = parts.filter(({ type }) => type === "officeDocument" || storyTypes.has(type));
  const roots = await Promise.all(stories.map(({ name }) => archive.edit(name)));
  for (const key of roots.flatMap((root) => referenceKeys(root.descendants()))) orphaned.delete(key);
  const entries = roots
    .flatMap((root) => root.elements)
    .filter(
      (each) => (each.get("type") ?? "normal") === "normal" && orphaned.has(`${each.name}Reference ${each.get("id")}`),
    );
  await removeComments(archive, stories, new Set(entries.filter(({ name }) => name === "w:comment")));
  const notes = entries.filter(({ name }) => name !== "w:comment");
  for (const note of notes) note.remove();
  await removeUnreferenced(archive, parts, referenceKeys(notes.flatMap((note) => note.descendants())));
}
