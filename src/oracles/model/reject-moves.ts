// What rejecting a move does beyond its two halves.
import { memoized } from "../view/memoized.js";
import type { Revision } from "../view/revision.js";
import { closeOf, opens, type Token } from "../view/token.js";
import { hasRevisions, type View } from "../view/view.js";
import type { Policy } from "./policy.js";

type Selection = ReadonlySet<Revision>;

const sourcesIn = memoized((view: View): ReadonlySet<string | undefined> => {
  const stories = view.parts.flatMap((part) => part.stories.filter(hasRevisions));
  const revisions = stories.flatMap(({ tokens }) => tokens.flatMap((each) => each.revisions));
  return new Set(revisions.filter(({ kind }) => kind === "moveFromRange").map(({ move }) => move));
});

/** The indices within the ranges of the selected destinations that have a source, or of those that have none. */
function insideDestinations(view: View, tokens: readonly Token[], selection: Selection, hasSource: boolean): number[] {
  const starts = new Map<Revision, number>();
  const found: number[] = [];
  for (const [at, { element, revisions }] of tokens.entries()) {
    for (const each of revisions) {
      if (each.kind !== "moveToRange") continue;
      if (element.name.endsWith("End"))
        for (let inside = starts.get(each) ?? at; inside < at; inside++) found.push(inside);
      else if (selection.has(each) && sourcesIn(view).has(each.move) === hasSource) starts.set(each, at + 1);
    }
  }
  return found;
}

function inDestinations(view: View, tokens: readonly Token[], selection: Selection, hasSource: boolean): Revision[] {
  return insideDestinations(view, tokens, selection, hasSource).flatMap((at) => (tokens[at] as Token).revisions);
}

/** The indices at which links open that lie wholly in a destination, and have nothing left once it is rejected. */
export function linksLeftEmpty(
  view: View,
  tokens: readonly Token[],
  selection: Selection,
  draft: readonly (Token | undefined)[],
): number[] {
  const inside = new Set(insideDestinations(view, tokens, selection, true));
  return [...inside].filter((at) => {
    const end = opens(tokens[at] as Token, "w:hyperlink") ? closeOf(tokens, at) : -1;
    return inside.has(end) && draft.slice(at + 1, end).every((each) => !each || each.fate || each.kind === "marker");
  });
}

/** What was typed into a destination is rejected with the move. */
export function withTypedInMoves(
  view: View,
  tokens: readonly Token[],
  selection: Selection,
  policy: Policy,
): Selection {
  const typed = inDestinations(view, tokens, selection, true).filter(
    (each) => ((each.kind === "ins" && !each.of) || each.kind === "customXmlInsRange") && !selection.has(each),
  );
  return typed.length > 0 && policy("typedInMove") === "removed" ? new Set([...selection, ...typed]) : selection;
}

/** Text that has no source to go back to stays where it is. */
export function movedFromNowhere(
  view: View,
  tokens: readonly Token[],
  selection: Selection,
  policy: Policy,
): Selection {
  const moved = inDestinations(view, tokens, selection, false).filter(
    (each) => each.kind === "moveTo" && selection.has(each),
  );
  return new Set(moved.length > 0 && policy("moveWithoutSource") === "kept" ? moved : []);
}
