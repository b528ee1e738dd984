import { proposalsIn } from "../../oracles/proposals/proposals.js";
import type { Revision } from "../../oracles/view/revision.js";
import { adds, removes } from "./atoms.js";
import { authorOf, coveredBy, describeChange, revisionsOf, textCoveredBy } from "./changes.js";
import type { Fate } from "./fates.js";
import { isFormatting, type Lineage } from "./lineage.js";
import type { Permissions, Reviewers } from "./permissions.js";
import { type Spot, spotOf, whereOf } from "./places.js";
import type { Change, Findings, Problem, Resolved } from "./result.js";
import { changeText, nounOf, whose } from "./sentences.js";
import type { Tagged } from "./tagged.js";

/** An earlier change or comment, and what became of it, with permission or without. */
export interface EarlierItem {
  readonly change: Change;
  readonly state: Resolved["decision"] | "pending";
  readonly spots: readonly Spot[];
}

export interface EarlierWork extends Findings {
  readonly resolved: Resolved[];
  readonly items: EarlierItem[];
}

function piecesBySource<Tag>({ pieces }: Tagged<Tag>): Map<Revision, Revision[]> {
  const bySource = new Map<Revision, Revision[]>();
  for (const [piece, { source }] of pieces) if (!bySource.get(source)?.push(piece)) bySource.set(source, [piece]);
  return bySource;
}

/** What became of the revisions that were pending before. `proposed` are the new ones. */
export function earlierRevisions(
  lineage: Lineage,
  proposed: readonly Change[],
  reviewers: Reviewers,
  permissions: Permissions,
): EarlierWork & { readonly retold: ReadonlySet<Change> } {
  const { before, after, heirs } = lineage;
  const work: EarlierWork = { problems: [], notes: [], resolved: [], items: [] };
  const retold = new Set<Change>();
  const byWords = new Map<string, Change[]>();
  for (const each of proposed) if (!byWords.get(wordsOf(each))?.push(each)) byWords.set(wordsOf(each), [each]);
  const record = (change: Change, state: EarlierItem["state"], revisions: readonly Revision[]): void =>
    void work.items.push({
      change,
      state,
      spots: coveredBy(before.view, revisions)
        .filter(({ token }) => token.kind !== "close")
        .map((each) => spotOf(before.view, each)),
    });
  const fateOf = (piece: Revision): Fate => before.pieces.get(piece)?.tag ?? "kept";
  const blame = (change: Change, what: string, texts: Pick<Problem, "before" | "after">): void => {
    work.problems.push({
      topic: "earlier-work",
      message: `${whose(change.author)} ${nounOf(change)} ${what}.`,
      ...whereOf(change),
      ...texts,
    });
  };

  const later = piecesBySource(after);
  const altered = new Set<Revision>();
  for (const [source, pieces] of piecesBySource(before)) {
    const successors = [...(heirs.get(source) ?? [])];
    const now = successors.flatMap((each) => later.get(each) ?? []);
    const isCut = new Set(pieces.map(fateOf).filter((fate) => fate !== "gone")).size > 1;
    const isOwn = source.author === permissions.author && reviewers.mayResolve(source.author);
    // Dropping "not" from another's insertion is no decision on it: what is left says what they never said.
    if (isCut && !isOwn && (adds(source) || removes(source))) {
      for (const piece of pieces) altered.add(piece);
      const texts = { before: textCoveredBy(before.view, pieces), after: textCoveredBy(after.view, now) };
      blame(describeChange(before.view, pieces), "was altered: only a part of it is as it was", texts);
    }
    const redated = successors.find(({ date }) => !reviewers.keepsDate(source.date, date));
    if (redated)
      blame(describeChange(before.view, pieces), "was given another date", {
        before: source.date,
        after: redated.date,
      });
  }

  for (const revisions of proposalsIn(before.view, before.select("kept")).map(revisionsOf))
    record(describeChange(before.view, revisions), "pending", revisions);
  const disturbed = before.select("accepted", "rejected", "superseded", "gone");
  for (const proposal of proposalsIn(before.view, disturbed)) {
    const revisions = revisionsOf(proposal).filter((each) => !altered.has(each));
    const fates = new Set(revisions.map(fateOf));
    if (fates.size > 1) fates.delete("gone");
    for (const decision of fates as Set<Exclude<Fate, "kept">>) {
      const decided = revisions.filter((each) => fateOf(each) === decision);
      const change = {
        ...describeChange(before.view, decided),
        author: authorOf(decided) || authorOf(revisionsOf(proposal)),
      };
      record(change, decision, decided);
      const halves =
        change.kind === "move"
          ? halvesOf(change).flatMap(
              (each) => byWords.get(wordsOf(each))?.find(({ author }) => author === change.author) ?? [],
            )
          : [];
      if (halves.length > 0) {
        for (const each of halves) retold.add(each);
        if (halves.length === 2)
          blame(change, "became a deletion and an insertion", {
            before: asPending(change),
            after: halves.map(asPending).join(" "),
          });
        else
          blame(change, "is no longer shown as a move", {
            before: asPending(change),
            after: halves.map(asPending).join(" "),
          });
        continue;
      }
      const authors = new Set([change.author, ...decided.flatMap(({ author }) => author || [])]);
      const needsNoPermission = decision === "superseded" || decision === "gone";
      if (needsNoPermission || [...authors].every((each) => reviewers.mayResolve(each)))
        work.resolved.push({ ...change, decision });
      else if (permissions.ignoresFormatting && decided.every(isFormatting)) {
        work.notes.push({
          message: `${whose(change.author)} ${nounOf(change)} is no longer pending.`,
          ...whereOf(change),
        });
      } else {
        const usurper =
          decision === "rejected" && byWords.get(wordsOf(change))?.find(({ author }) => author !== change.author);
        if (usurper)
          blame(change, `is now shown as ${whose(usurper.author)}`, {
            before: asPending(change),
            after: asPending(usurper),
          });
        else {
          const left = change.about || (decision === "accepted" ? change.inserted : change.deleted);
          blame(change, `was ${decision} without permission`, { before: asPending(change), after: left });
        }
      }
    }
  }
  return { ...work, retold };
}

/** Equal for two changes that say the same in one story. */
function wordsOf({ place, kind, deleted, inserted, about }: Change): string {
  return JSON.stringify([place[0], kind, deleted, inserted, about]);
}

function halvesOf(move: Change): Change[] {
  return [
    { ...move, kind: "deletion", inserted: "" },
    { ...move, kind: "insertion", deleted: "" },
  ];
}

function asPending(change: Change): string {
  return `(pending) ${changeText(change)}`;
}
