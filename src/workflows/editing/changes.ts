// The pending changes of a document, and the request that resolves some of them.
import { z } from "zod";
import type { Decision, ResolveRequest } from "../../base/protocol/requests.js";
import { InputError } from "../../base/system/input-error.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { selectorFor } from "../../oracles/model/selection.js";
import { proposalsIn } from "../../oracles/proposals/proposals.js";
import { memoized } from "../../oracles/view/memoized.js";
import type { Revision } from "../../oracles/view/revision.js";
import type { View } from "../../oracles/view/view.js";
import { removes } from "../audit/atoms.js";
import { coveredBy, describeChange, describeComment, revisionsOf } from "../audit/changes.js";
import { commentsIn } from "../audit/comments.js";
import { contains } from "../audit/gates/phrases.js";
import { spotOf } from "../audit/places.js";
import { paragraphTexts } from "../audit/proposed.js";
import { type Change, changeKinds } from "../audit/result.js";

export const filterSchema = z.object({
  author: z.string().optional(),
  kind: z.enum(changeKinds).optional(),
  text: z.string().optional().describe("A phrase that the change inserts, deletes or is about"),
  paragraph: z.string().optional().describe("A phrase in the paragraph of the change"),
  numbers: z.array(z.number().int()).optional().describe("As revisions lists them. They shift after each edit"),
});
export type Filter = z.infer<typeof filterSchema>;

export interface Listed {
  readonly number: number;
  readonly change: Change;
  readonly paragraphs: readonly string[];
  /** A comment has none. */
  readonly revisions: readonly Revision[];
}

const listedIn = memoized((view: View): Listed[] => {
  const textsAt = paragraphTexts(({ revisions }) => !revisions.some(removes));
  const changes = proposalsIn(view)
    .map(revisionsOf)
    .map((revisions) => ({
      change: describeChange(view, revisions),
      paragraphs: textsAt(coveredBy(view, revisions).map((each) => spotOf(view, each))),
      revisions,
    }));
  const comments = commentsIn(view).map((each) => ({
    change: describeComment(each),
    paragraphs: textsAt(each.spot ? [each.spot] : []),
    revisions: [],
  }));
  return [...changes, ...comments].map((each, at) => ({ number: at + 1, ...each }));
});

export function changesIn(view: View, { author, kind, text, paragraph, numbers }: Filter = {}): Listed[] {
  return listedIn(view).filter(
    ({ number, change, paragraphs }) =>
      (author ?? change.author) === change.author &&
      (kind ?? change.kind) === change.kind &&
      (numbers?.includes(number) ?? true) &&
      [change.deleted, change.inserted, change.about].some((each) => contains(each, text)) &&
      paragraphs.some((each) => contains(each, paragraph)),
  );
}

/** It selects in the simplest way that gives just these, since many engines know only that. */
export function resolving(
  view: View,
  decision: Decision,
  filter: Filter,
): { request: ResolveRequest; chosen: Listed[] } {
  const chosen = changesIn(view, filter).filter(({ revisions }) => revisions.length > 0);
  if (chosen.length === 0) throw new InputError("No pending change fits. List them with revisions.");
  const selection = new Set(chosen.flatMap(({ revisions }) => revisions));
  const select = selection.size === pendingIn(view).length ? { all: true as const } : selectorFor(view, selection);
  return { request: { verb: "resolve", decision, select }, chosen };
}
