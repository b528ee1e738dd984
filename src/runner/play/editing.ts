import type { Edit } from "../../base/protocol/edits.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import type { Step } from "../../laws/evidence.js";
import { isCommentEdit } from "../../oracles/model/comment-edits.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { isLocated } from "../../oracles/model/target.js";
import { commentsOf } from "../../oracles/model/threads.js";
import { stampOfComment } from "../../oracles/model/untracked.js";
import type { Document } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import type { Session } from "./session.js";

export interface Editing {
  /** Every call, whatever came of it. */
  readonly calls: readonly Step<ApplyRequest>[];
  /** The calls that gave an output, each starting from the last, as if they had been one. */
  readonly whole: Step<ApplyRequest> | undefined;
}

/** A date that no pending revision or comment has, so that a call's own can be told from all others. */
export function unusedDate(view: View, wanted: string): string {
  const stamps = [...pendingIn(view).map(({ revision }) => revision), ...commentsOf(view).map(stampOfComment)];
  const used = new Set(stamps.map(({ date }) => date));
  let date = wanted;
  while (used.has(date)) date = new Date(Date.parse(date) + 60_000).toISOString().replace(".000Z", "Z");
  return date;
}

/** The same edit, unless `view` has another author for the comment that it names, as a save that removes names leaves. */
export function withCommentAsIn(view: View, edit: Edit): Edit {
  if (!("comment" in edit)) return edit;
  const story = commentsOf(view).find(({ id }) => id === edit.comment.id);
  const { author } = story ? stampOfComment(story) : edit.comment;
  return author === edit.comment.author ? edit : { ...edit, comment: { ...edit.comment, author } };
}

/** From the end of the document back, so that no edit moves the address of one that is still to come. */
export function backwards(edits: readonly Edit[]): Edit[] {
  const rank = ({ at: { story } }: Edit): number => Number(story === "body") - Number(story === "text-box");
  return edits.toSorted((a, b) => rank(a) - rank(b) || b.at.paragraph - a.at.paragraph);
}

/**
 * Sends edits in one call, or in one call each. Nothing is built on a call that broke a law. A comment keeps its date
 * when all is accepted, so it gets the one that it had in the `tracked` calls.
 */
export async function sendEdits(
  session: Session,
  purpose: string,
  input: Document,
  request: ApplyRequest,
  isSound: (step: Step) => boolean,
  tracked: readonly Step<ApplyRequest>[] = [],
): Promise<Editing> {
  const batches = session.capabilities.batch ? [request.edits] : backwards(request.edits).map((edit) => [edit]);
  const calls: Step<ApplyRequest>[] = [];
  let current = input;
  for (const edits of batches) {
    const { view } = current;
    const isPossible = (edit: Edit): boolean => isLocated(view, edit) && withCommentAsIn(view, edit) === edit;
    if (!session.can("apply") || !edits.every(isPossible)) continue;
    const twin = tracked.find((call) => call.request.edits.some((edit) => isCommentEdit(edit) && edits.includes(edit)));
    const date = twin?.request.date ?? unusedDate(view, request.date);
    const step = await session.call(purpose, current, { ...request, date, edits });
    calls.push(step);
    if (step.output && !isSound(step)) break;
    current = step.output ?? current;
  }
  const parts = calls.filter(({ output }) => output);
  const last = parts.at(-1);
  if (!last || parts.length === 1) return { calls, whole: last };
  const edits = parts.flatMap((part) => part.request.edits);
  return { calls, whole: { ...last, input, request: { ...last.request, edits }, parts } };
}
