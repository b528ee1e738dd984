import type { Edit } from "../../base/protocol/edits.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import { outlineOf } from "../view/outline.js";
import type { Token } from "../view/token.js";
import type { Story, View } from "../view/view.js";
import { withCommentEdits } from "./comment-edits.js";
import { withNote } from "./new-note.js";
import type { Policy } from "./policy.js";
import { RevisionWriter } from "./revision-writer.js";
import { rewriteFor } from "./rewrites.js";
import { sweep } from "./sweep.js";
import { isLocated, locate, type Target } from "./target.js";

export { locate } from "./target.js";

interface Splice {
  readonly story: Story;
  readonly first: number;
  readonly last: number;
  readonly tokens: readonly Token[];
}

/** Each way of making an edit. In a text box, each is made in its copies too, and then in the box alone. */
function* waysOf(view: View, edit: Edit, target: Target, writer: RevisionWriter): Generator<Splice[]> {
  const copies = (target.story.box?.copies ?? []).flatMap((story) => {
    const paragraph = outlineOf(story)[edit.at.paragraph];
    return paragraph ? [{ ...target, story, paragraph }] : [];
  });
  for (const targets of copies.length > 0 ? [[target, ...copies], [target]] : [[target]]) {
    const rewrites = targets.map((each) => ({ ...rewriteFor(view, each, edit, writer), story: each.story }));
    for (;;) {
      const splices = rewrites.map(({ story, first, last, variants }): Splice => {
        const shift = story.box?.open ?? 0;
        return {
          story: story.box?.host ?? story,
          first: first + shift,
          last: last + shift,
          tokens: variants.next().value,
        };
      });
      if (!splices.every(({ tokens }) => tokens)) break;
      yield splices;
    }
  }
}

interface Made {
  readonly edit: Edit;
  readonly writer: RevisionWriter;
  readonly ways: Generator<Splice[]>;
  way: Splice[] | undefined;
}

/**
 * Applies disjoint edits. `picks` says which variant each takes. It then goes on through the later variants of the
 * edit with the index `varied`.
 */
export function* applyVariants(
  view: View,
  request: ApplyRequest,
  policy: Policy,
  picks: readonly number[],
  varied: number,
): Generator<View> {
  const made = request.edits.map((edit, index): Made => {
    const target = isLocated(view, edit) && locate(view, edit.at);
    if (!target) throw new Error(`the model cannot find paragraph ${edit.at.paragraph} of ${edit.at.part}`);
    const writer = new RevisionWriter(
      request,
      policy,
      view.markupRules,
      target.part.references,
      `new ${request.date} ${index}`,
    );
    const ways = waysOf(view, edit, target, writer);
    for (let skipped = 0; skipped < (picks[index] ?? 0); skipped++) ways.next();
    return { edit, writer, ways, way: ways.next().value };
  });
  while (made.every(({ way }) => way)) {
    yield spliced(view, request, policy, made);
    const each = made[varied];
    if (!each) return;
    each.way = each.ways.next().value;
  }
}

function spliced(view: View, request: ApplyRequest, policy: Policy, made: readonly Made[]): View {
  const splices = made.flatMap(({ way = [] }) => way).sort((a, b) => b.first - a.first);
  const swept = sweep(view, policy, (story) =>
    splices
      .filter((splice) => splice.story === story)
      .reduce((all, { first, last, tokens }) => all.slice(0, first).concat(tokens, all.slice(last + 1)), story.tokens),
  );
  const noted = made.reduce(
    (all, { edit, writer }) => (edit.kind === "insert-note" ? withNote(all, edit, writer) : all),
    swept,
  );
  return withCommentEdits(noted, view, request, made);
}

export function applyEdits(view: View, request: ApplyRequest, policy: Policy): View {
  return applyVariants(view, request, policy, [], 0).next().value;
}
