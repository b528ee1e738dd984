import type { Document } from "../../oracles/reader.js";
import { authorshipProblems } from "./authorship.js";
import { boundDataProblems } from "./bound-data.js";
import { commentsIn, pairComments } from "./comments.js";
import { earlierComments } from "./earlier-comments.js";
import { type EarlierWork, earlierRevisions } from "./earlier-revisions.js";
import { type Lineage, traceLineage } from "./lineage.js";
import { type Permissions, Reviewers } from "./permissions.js";
import { type Proposed, proposedIn } from "./proposed.js";
import { untrackedChanges } from "./untracked.js";

/** All that can be said of one round of editing from the two files alone. */
export interface Episode extends EarlierWork {
  readonly lineage: Lineage;
  readonly proposed: readonly Proposed[];
}

export function judgeEpisode(before: Document, after: Document, permissions: Permissions): Episode {
  const reviewers = new Reviewers(before.view, permissions);
  const pairs = pairComments(before.view, after.view);
  const lineage = traceLineage(before.view, after.view, pairs, reviewers, permissions.ignoresFormatting);
  const untracked = untrackedChanges(lineage, permissions.ignoresFormatting);
  const old = new Set([...pairs.values()].map(({ story }) => story.id));
  const proposed = proposedIn(
    lineage.after,
    commentsIn(lineage.after.view).filter(({ story }) => !old.has(story.id)),
  );
  const revisions = earlierRevisions(
    lineage,
    proposed.map(({ change }) => change),
    reviewers,
    permissions,
  );
  const comments = earlierComments(before.view, pairs, untracked, reviewers, permissions);
  // The comparison of the whole sees a changed date too, and has less to say of it.
  const told = new Set(revisions.problems.map(({ place }) => place.join()));
  const isRetold = ({ topic, place }: Episode["problems"][number]): boolean =>
    topic === "earlier-work" && place.some((_, at) => told.has(place.slice(0, at + 1).join()));
  return {
    lineage,
    proposed,
    problems: [
      ...untracked.problems.filter((each) => !isRetold(each)),
      ...unreadTextProblems(before, after),
      ...boundDataProblems(before, after),
      ...revisions.problems,
      ...comments.problems,
      ...authorshipProblems(
        proposed.flatMap(({ change, signatures }) => (revisions.retold.has(change) ? [] : signatures)),
        reviewers,
        permissions,
      ),
    ],
    notes: [...untracked.notes, ...revisions.notes, ...comments.notes],
    resolved: [...revisions.resolved, ...comments.resolved],
    items: [...revisions.items, ...comments.items],
  };
}

/** The view holds only the branch of `mc:AlternateContent` that Word reads. */
function unreadTextProblems(before: Document, after: Document): Episode["problems"] {
  const earlier = new Set(before.unreadText);
  return after.unreadText
    .filter((text) => !earlier.has(text))
    .map((text) => ({
      topic: "wording",
      message: "Text was added that Word does not show, and other programs may.",
      place: [],
      before: "",
      after: text,
    }));
}
