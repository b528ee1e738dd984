import { judgeProposals } from "../../oracles/proposals/reproduced.js";
import type { Document } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import { authorshipProblems } from "./authorship.js";
import { boundDataProblems } from "./bound-data.js";
import { describeChange, revisionsOf } from "./changes.js";
import { commentsIn, pairComments } from "./comments.js";
import { earlierComments } from "./earlier-comments.js";
import { type EarlierWork, earlierRevisions } from "./earlier-revisions.js";
import { type Lineage, traceLineage } from "./lineage.js";
import { type Permissions, Reviewers } from "./permissions.js";
import { type Proposed, proposedIn } from "./proposed.js";
import type { DocumentAudit } from "./result.js";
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
        proposed.flatMap(({ signatures }) => signatures),
        reviewers,
        permissions,
      ),
    ],
    notes: [...untracked.notes, ...revisions.notes, ...comments.notes],
    resolved: [...revisions.resolved, ...comments.resolved],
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

/** How many of the reference's new proposals the audited file reproduces. With no such file, it is none. */
export function scoreAgainst(
  reference: Episode,
  audited: Episode | undefined,
  before: View,
  wordingOnly: boolean,
): NonNullable<DocumentAudit["against"]> {
  const redline = ({ lineage: { after } }: Episode): Parameters<typeof judgeProposals>[0] => ({
    view: after.view,
    selection: after.select("new"),
  });
  const verdicts = judgeProposals(
    redline(reference),
    audited ? redline(audited) : { view: before, selection: new Set() },
    { wordingOnly },
  );
  const missed = verdicts.filter(({ isReproduced }) => !isReproduced);
  return {
    proposals: verdicts.length,
    reproduced: verdicts.length - missed.length,
    missed: missed.map(({ proposal }) => describeChange(reference.lineage.after.view, revisionsOf(proposal))),
  };
}
