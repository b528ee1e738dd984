import type { ApplyRequest } from "../../base/protocol/requests.js";
import { memoized } from "../view/memoized.js";
import { closeOf, opens } from "../view/token.js";
import { mapStories, type Story, type View } from "../view/view.js";
import { isCommentEdit } from "./comment-edits.js";
import { commentsOf, threadFrom, threadsOf, withoutComments, withThreads } from "./threads.js";

export function stampOfComment({ tokens: [open] }: Story): { author: string; date: string } {
  return { author: open?.element.attributes["w:author"] ?? "", date: open?.element.attributes["w:date"] ?? "" };
}

/**
 * A view less the comments that a request adds or deletes, which no rejection undoes. They are known by author and
 * date, since a save may hand out other ids.
 */
export function withoutUntracked(view: View, before: View, { edits, author, date }: ApplyRequest): View {
  if (!edits.some(isCommentEdit)) return view;
  const deleted = edits.flatMap((edit) =>
    edit.kind === "delete-comment" ? [...threadFrom(threadsOf(before), edit.comment.id)] : [],
  );
  const stamps = commentsOf(before)
    .filter(({ id }) => deleted.includes(id))
    .map(stampOfComment);
  const isUntracked = (comment: Story): boolean => {
    const own = stampOfComment(comment);
    // An engine that takes one edit at a time is sent a later date with each.
    const isNew = own.author === author && own.date.slice(0, 10) === date.slice(0, 10) && !wasThere(own);
    return isNew || stamps.some((each) => each.author === own.author && each.date === own.date);
  };
  const wasThere = (stamp: { author: string; date: string }): boolean =>
    commentsOf(before)
      .map(stampOfComment)
      .some((each) => each.author === stamp.author && each.date === stamp.date);
  const ids = new Set(
    commentsOf(view)
      .filter(isUntracked)
      .map(({ id }) => id),
  );
  return withThreads(withoutComments(view, ids), threadsOf(view));
}

/** Only the text of a link can be tracked, and Word keeps the element when that goes. `resolution` judges the element. */
export function withoutEmptyLinks(view: View): View {
  return mapStories(view, withoutEmptyLinksIn);
}

const withoutEmptyLinksIn = memoized((story: Story): Story => {
  const empty = new Set<number>();
  story.tokens.forEach((each, at) => {
    if (!opens(each, "w:hyperlink")) return;
    const end = closeOf(story.tokens, at);
    if (story.tokens.slice(at + 1, end).every(({ kind }) => kind === "marker")) empty.add(at).add(end);
  });
  return empty.size === 0 ? story : { ...story, tokens: story.tokens.filter((_, at) => !empty.has(at)) };
});
