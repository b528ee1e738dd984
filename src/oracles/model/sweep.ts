import { isText } from "../view/sections.js";
import type { Token } from "../view/token.js";
import { mapStories, type Part, type Story, type View } from "../view/view.js";
import type { Policy } from "./policy.js";
import { removeContent } from "./remove-content.js";
import { removeFieldRemains } from "./remove-fields.js";
import { removeMarkers } from "./remove-markers.js";
import { removeMarks } from "./remove-marks.js";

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

    const remaining = removeContent(removeFieldRemains(drafted, policy), policy);
    const stillLinked = new Set(referenceLinks(remaining));
    const lost = new Set(referenceLinks(drafted).filter((link) => !stillLinked.has(link)));
    if (story.kind !== "other") for (const link of lost) lostLinks.add(link);
    return { ...story, tokens: removeMarks(removeMarkers(remaining, lost, policy), policy) };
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
  const left = mapStories(view, (story) => {
    const isLost = lostLinks.has(`${story.kind} ${story.id}`);
    if (!isLost || (story.kind === "comment" && policy("unanchoredComment") !== "removed")) return story;
    for (const link of story.kind === "comment" ? [] : referenceLinks(story.tokens))
      if (!link.startsWith("comment")) inside.add(link);
    return undefined;
  });
  return withoutUnreferenced(left, inside, policy);
}

function referenceLinks(tokens: readonly Token[]): string[] {
  return tokens.filter(({ kind, link }) => kind === "object" && link).map(({ link }) => link as string);
}
