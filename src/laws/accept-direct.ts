import { differences } from "../oracles/diff/diff.js";
import { perform } from "../oracles/model/predict.js";
import { type Law, type Outcome, skipped } from "./law.js";
import { leadsTo } from "./undoing.js";

function keptOnlyBookmarks(outcome: Outcome): boolean {
  if (outcome.status !== "violated" || !outcome.views) return false;
  const found = [...differences(outcome.views.expected, outcome.views.actual, "after-edit")];
  return found.every((each) =>
    each.details().every(({ what, how, isCause }) => (what === "bookmark" && how === "added") || !isCause),
  );
}

export const acceptDirect: Law = {
  id: "accept-direct",
  precision: 0,
  statement: "Tracking an edit and accepting it equals making it directly.",
  spansCalls: true,
  check: (evidence) => {
    const { tracked, direct, accepting, policy } = evidence;
    if (!tracked) return skipped("the round made no edit");
    const outcome = leadsTo(evidence, "accept", accepting, direct?.output, () =>
      perform(tracked.input.view, { ...tracked.request, mode: "direct" }, policy),
    );
    const deletesParagraph = tracked.request.edits.some(({ kind }) => kind === "delete-paragraph");
    return deletesParagraph && keptOnlyBookmarks(outcome)
      ? skipped("the direct deletion took the paragraph's bookmarks, which no revision can mark")
      : outcome;
  },
};
