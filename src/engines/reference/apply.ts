import type { Edit, EditKind } from "../../base/protocol/edits.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import type { Archive, PartName } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { storyTypes } from "../ooxml/vocabulary.js";
import { type Found, findParagraph, paragraphsIn } from "./address.js";
import { removeComments } from "./comment-edits.js";
import { definitionsIn } from "./definitions.js";
import { Editor } from "./editor.js";
import { FreshNames } from "./fresh-names.js";
import { makers } from "./makers.js";
import { requireWritable } from "./new-content.js";
import { Refusal } from "./refusal.js";
import { sweep } from "./sweep.js";
import { removeUnreferenced } from "./unreferenced.js";
import { removeUnused } from "./unused-parts.js";

const textKinds: readonly EditKind[] = ["insert-text", "delete-text", "replace-text", "format-run"];
/** The parts that hold no story, but may hold ids. */
const identifiedTypes = new Set(["styles", "numbering", "commentsExtended", "commentsIds"]);

interface Target extends Found {
  readonly edit: Edit;
  readonly to: Node | undefined;
}

export async function applyEdits(archive: Archive, request: ApplyRequest): Promise<void> {
  requireWritable(request.author, "the author's name");
  const main = await archive.main();
  const related = await archive.related(main.name);
  const parts = [main, ...related.filter(({ type }) => storyTypes.has(type))];

  // Every address refers to the input, so all are looked up before anything changes.
  const targets: Target[] = [];
  for (const edit of request.edits) targets.push(await findTarget(archive, parts, edit));
  const claimed = targets.flatMap(claimsOf);
  if (new Set(claimed).size < claimed.length) throw new Refusal("two edits address one paragraph");

  const identified = [...parts, ...related.filter(({ type }) => identifiedTypes.has(type))];
  const editor = new Editor(
    request,
    new FreshNames(await Promise.all(identified.map(({ name }) => archive.text(name)))),
  );
  const deletedComments = new Set<Node>();
  for (const { edit, paragraphs, part, root, to } of targets) {
    for (const paragraph of paragraphs)
      await makers[edit.kind](paragraph, edit as never, editor, {
        archive,
        part,
        root,
        to: to ?? paragraph,
        deletedComments,
      });
  }
  await removeComments(archive, parts, deletedComments);
  const definitions = await definitionsIn(archive);
  const lost = [...new Set(targets.map(({ root }) => root))].flatMap((root) => sweep(root, definitions));
  await removeUnreferenced(archive, parts, lost);
  const cut = targets.filter(({ edit }) => request.mode === "direct" && edit.kind.startsWith("delete-"));
  for (const name of new Set(cut.map(({ part }) => part))) await removeUnused(archive, name);
}

async function findTarget(archive: Archive, parts: readonly PartName[], edit: Edit): Promise<Target> {
  const { at } = edit;
  if ((at.story === "comment" || at.story === "text-box") && !textKinds.includes(edit.kind))
    throw new Refusal(`in a ${at.story}, only text can be edited`);
  const found = await findParagraph(archive, parts, at);
  if (!("to" in edit)) return { ...found, edit, to: undefined };
  const { root, paragraphs } = await findParagraph(archive, parts, edit.to);
  if (
    root !== found.root ||
    edit.to.story !== at.story ||
    edit.to.note !== at.note ||
    edit.to.paragraph === at.paragraph
  )
    throw new Refusal("the second address must be another paragraph of the same story");
  return { ...found, edit, to: paragraphs[0] };
}

/** The paragraphs that no other edit of the request may address. */
function claimsOf({ edit, paragraphs, to }: Target): readonly Node[] {
  if (edit.kind !== "delete-range" || !to) return to ? [...paragraphs, to] : paragraphs;
  const siblings = paragraphsIn(to.parent as Node);
  return siblings.slice(siblings.indexOf(paragraphs[0] as Node), siblings.indexOf(to) + 1);
}
