import type { EditOf } from "../../base/protocol/edits.js";
import type { Archive, PartName } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { ensurePart, findPart } from "../ooxml/parts.js";
import { wordNames } from "../ooxml/vocabulary.js";
import { nthInline } from "./address.js";
import { ensureKey, forgetThreads, threadUnder, withReplies } from "./comment-threads.js";
import type { Editor } from "./editor.js";
import { newRun, textRuns } from "./new-content.js";
import { Refusal } from "./refusal.js";
import type { Surroundings } from "./surroundings.js";
import { removeAnchor } from "./sweep.js";
import { beside, pointAt, put } from "./text-edits.js";

const anchors = wordNames("commentRangeStart commentRangeEnd commentReference");

/** Writes a comment into its part, and returns it with the anchors that are still to be placed. */
async function newComment(
  near: Node,
  text: string,
  editor: Editor,
  archive: Archive,
): Promise<Record<"comment" | "start" | "end" | "reference", Node>> {
  const comments = await archive.edit(await ensurePart(archive, "comments"));
  const runs = [newRun(comments, undefined, comments.create("annotationRef")), ...textRuns(comments, text, undefined)];
  const comment = editor.record(comments, "comment", comments.create("p", {}, ...runs));
  comments.append(comment);
  ensureKey(comment, editor.fresh);
  const id = { id: comment.get("id") as string };
  return {
    comment,
    start: near.create("commentRangeStart", id),
    end: near.create("commentRangeEnd", id),
    reference: newRun(near, undefined, near.create("commentReference", id)),
  };
}

async function findComment(
  paragraph: Node,
  { index, comment: { id, author } }: EditOf<"reply-comment" | "delete-comment">,
  archive: Archive,
): Promise<{ comment: Node; reference: Node }> {
  const reference = nthInline(paragraph, index, "comment", ({ name }) => name === "w:commentReference");
  const part = await findPart(archive, "comments");
  const comment = part && (await archive.edit(part)).elements.find((each) => each.get("id") === id);
  if (!comment || reference.get("id") !== id || (comment.get("author") ?? "") !== author)
    throw new Refusal(`comment ${index} of the paragraph is not the one with the id ${id} by ${author}`);
  return { comment, reference };
}

export async function addComment(
  paragraph: Node,
  { at, text }: EditOf<"add-comment">,
  editor: Editor,
  { archive }: Surroundings,
): Promise<void> {
  if (at.start === at.end) throw new Refusal("the range is empty");
  if (at.story === "header" || at.story === "footer") throw new Refusal(`a ${at.story} cannot hold a comment`);
  const { start, end, reference } = await newComment(paragraph, text, editor, archive);
  put(pointAt(paragraph, at.start, "next", editor), [start]);
  put(pointAt(paragraph, at.end, "previous", editor), [end, reference]);
}

export async function replyComment(
  paragraph: Node,
  edit: EditOf<"reply-comment">,
  editor: Editor,
  { archive, root }: Surroundings,
): Promise<void> {
  const parent = await findComment(paragraph, edit, archive);
  const { comment, start, end, reference } = await newComment(paragraph, edit.text, editor, archive);
  const parentStart = root
    .descendants()
    .find((node) => node.name === "w:commentRangeStart" && node.get("id") === edit.comment.id);
  if (parentStart) put(beside(parentStart, "previous", editor), [start]);
  editor.cutAfter(parent.reference);
  put(beside(parent.reference.parent as Node, "previous", editor), parentStart ? [end, reference] : [reference]);
  await threadUnder(archive, parent.comment, comment, editor.fresh);
}

export async function deleteComment(
  paragraph: Node,
  edit: EditOf<"delete-comment">,
  { archive, deletedComments }: Surroundings,
): Promise<void> {
  deletedComments.add((await findComment(paragraph, edit, archive)).comment);
}

/** Removes comments and their replies, with every trace of them in the stories. */
export async function removeComments(
  archive: Archive,
  stories: readonly PartName[],
  deleted: ReadonlySet<Node>,
): Promise<void> {
  if (deleted.size === 0) return;
  const comments = await withReplies(archive, deleted);
  const ids = new Set(comments.map((comment) => comment.get("id")));
  await forgetThreads(archive, comments);
  for (const comment of comments) comment.remove();
  for (const { name } of stories) {
    for (const node of (await archive.edit(name)).descendants()) {
      if (anchors.has(node.name) && ids.has(node.get("id"))) removeAnchor(node);
    }
  }
}
