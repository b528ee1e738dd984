import { isText } from "../view/sections.js";
import type { Token } from "../view/token.js";
import { mapStories, type Part, type Story, type View } from "../view/view.js";
import type { Policy } from "./policy.js";
import { removeContent } from "./remove-content.js";
import { removeFieldRemains } from "./remove-fields.js";
import { removeEmptiedRanges, removeMarkers } from "./remove-markers.js";
import { removeMarks } from "./remove-marks.js";
import { withoutThreads } from "./threads.js";

export function removed(original: Token): Token {
  return { ...original, fate: "removed" };
}

/**
 * Gives each story the tokens that `draft` returns for it, and carries out the removals marked in them, with all
 * that follows. A direct deletion and an accepted one both end here.
 */
export function sweep(view: View, policy: Policy, draft: (story: Story, part: Part) => readonly Token[]): View {
  const lostLinks = new Set<string>();
  const swept = mapStories(view, (story, part) => {
    const drafted = draft(story, part);
    if (drafted === story.tokens) return story;
    if (!drafted.some(({ fate }) => fate)) return { ...story, tokens: drafted };

    const lostBy = (tokens: readonly Token[]): Set<string> => {
      const stillLinked = new Set(referenceLinks(tokens));
      return new Set(referenceLinks(drafted).filter((link) => !stillLinked.has(link)));
    };
    const remaining = removeContent(removeFieldRemains(drafted, policy), view, policy);
    // A comment that goes takes its reference along, which may be all that a paragraph still holds.
    const unjoined = removeEmptiedRanges(drafted, removeMarkers(remaining, lostBy(remaining), policy), policy);
    const joined = removeMarks(unjoined, policy);
    const tokens = removeEmptiedRanges(drafted, joined, policy);
    if (story.kind !== "other") for (const link of lostBy(tokens)) lostLinks.add(link);
    return { ...story, tokens };
  });
  return withoutUnreferenced(swept, lostLinks, policy);
}

/** A note can refer to another, which then goes with it. */
function withoutUnreferenced(view: View, lostLinks: Set<string>, policy: Policy): View {
  if (lostLinks.size === 0) return view;
  for (const story of view.parts.flatMap(({ stories }) => stories.filter(isText))) {
    for (const link of referenceLinks(story.tokens)) lostLinks.delete(link);
  }
  const inside = new Set<string>();
  const comments: string[] = [];
  const left = mapStories(view, (story) => {
    if (!lostLinks.has(`${story.kind} ${story.id}`)) return story;
    if (story.kind === "comment") {
      comments.push(story.id);
      return story;
    }
    for (const link of referenceLinks(story.tokens)) inside.add(link);
    return undefined;
  });
  const goes = comments.length > 0 && policy("unanchoredComment") === "removed";
  return withoutUnreferenced(goes ? withoutThreads(left, comments) : left, inside, policy);
}

function referenceLinks(tokens: readonly Token[]): string[] {
  return tokens.filter(({ kind, link }) => kind === "object" && link).map(({ link }) => link as string);
}
