// What rejecting a move does beyond its two halves.
import { memoized } from "../view/memoized.js";
import type { Revision } from "../view/revision.js";
import type { Token } from "../view/token.js";
import { hasRevisions, type View } from "../view/view.js";
import type { Policy } from "./policy.js";

type Selection = ReadonlySet<Revision>;

const sourcesIn = memoized((view: View): ReadonlySet<string | undefined> => {
  const stories = view.parts.flatMap((part) => part.stories.filter(hasRevisions));
  const revisions = stories.flatMap(({ tokens }) => tokens.flatMap((each) => each.revisions));
  return new Set(revisions.filter(({ kind }) => kind === "moveFromRange").map(({ move }) => move));
});

/** The revisions within the ranges of the selected destinations that have a source, or of those that have none. */
function inDestinations(view: View, tokens: readonly Token[], selection: Selection, hasSource: boolean): Revision[] {
  const open = new Map<Revision, Revision[]>();
  const found: Revision[] = [];
  for (const { element, revisions } of tokens) {
    for (const each of revisions) {
      if (each.kind !== "moveToRange") for (const inside of open.values()) inside.push(each);
      else if (element.name.endsWith("End")) {
        for (const inside of open.get(each) ?? []) found.push(inside);
        open.delete(each);
      } else if (selection.has(each) && sourcesIn(view).has(each.move) === hasSource) open.set(each, []);
    }
  }
  return found;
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
