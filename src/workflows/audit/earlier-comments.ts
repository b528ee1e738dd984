import { normalize } from "../../oracles/diff/normalize.js";
import { diffTokens } from "../../oracles/diff/story-diff.js";
import { streamsOf } from "../../oracles/proposals/streams.js";
import type { Token } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { describeComment } from "./changes.js";
import { type Comment, commentsIn, within } from "./comments.js";
import type { EarlierItem, EarlierWork } from "./earlier-revisions.js";
import { type Passage, passagesOf } from "./passages.js";
import type { Permissions, Reviewers } from "./permissions.js";
import { whereOf } from "./places.js";
import { inPlainWords } from "./remainder.js";
import type { Resolved } from "./result.js";
import { nounOf, whose } from "./sentences.js";
import type { Twins, Untracked } from "./untracked.js";
import { comparePassages } from "./wording.js";

const keeping = { commentInRemovedText: "kept", commentAroundRemoval: "kept", unanchoredComment: "stays" } as const;

/** What became of the comments of the earlier file. */
export function earlierComments(
  before: View,
  pairs: ReadonlyMap<Comment, Comment>,
  untracked: Untracked,
  reviewers: Reviewers,
  permissions: Permissions,
): EarlierWork {
  const work: EarlierWork = { problems: [], notes: [], resolved: [], items: [] };
  const comments = commentsIn(before).filter((each) => each.spot || pairs.get(each)?.spot);
  if (comments.length === 0) return work;
  const twins = untracked.twins(keeping);
  const swept = untracked.twins({ commentInRemovedText: "removed", commentAroundRemoval: "removed" }).expected;
  const collapsed = untracked.twins({ ...keeping, tornRange: "collapses-to-a-point" }).expected;
  // Beside an untracked change of wording, it is not the comment that moved.
  const isReworded = untracked.problems.some(({ topic }) => topic === "wording");
  const laterIds = new Map([...pairs].map(([was, is]) => [was.story.id, is.story.id]));

  for (const was of comments) {
    const is = pairs.get(was);
    const change = describeComment(was);
    const remark = (what: string, ...[before, after]: string[]): EarlierWork["notes"][number] => ({
      message: `${whose(was.author)} ${nounOf(change)} ${what}.`,
      ...whereOf(change),
      before,
      after,
    });
    const blame = (what: string, ...texts: string[]): void =>
      void work.problems.push({ topic: "earlier-work", ...remark(what, ...texts) });
    const record = (state: EarlierItem["state"]): void =>
      void work.items.push({ change, state, spots: was.spot ? [was.spot] : [] });
    const decide = (decision: Resolved["decision"], after: string): void => {
      record(decision);
      if (reviewers.mayResolve(was.author)) work.resolved.push({ ...change, decision });
      else blame(`was ${decision} without permission`, was.text, after);
    };

    if (!is?.spot) {
      if (within(swept, was)?.spot) decide("removed", "");
      else {
        record("gone");
        work.resolved.push({ ...change, decision: "gone" });
      }
      continue;
    }
    if (!reviewers.keepsName(was.author, is.author))
      blame(`is now shown as ${whose(is.author)}`, `${was.author}: ${was.text}`, `${is.author}: ${is.text}`);
    else if (!reviewers.keepsDate(was.date, is.date)) blame("was given another date", was.date, is.date);
    if (was.isClosed !== is.isClosed) decide(is.isClosed ? "closed" : "reopened", is.text);
    else record("pending");
    if (laterIds.get(was.parent ?? "") !== is.parent && (is.parent || laterIds.has(was.parent ?? ""))) {
      if (permissions.ignoresFormatting && !is.parent) work.notes.push(remark("is no longer shown as a reply"));
      else blame("no longer answers the same comment", was.text, is.text);
    }

    const [x = was, y = is] = [within(twins.expected, was), within(twins.undone, is)];
    const isAt = (other: Comment | undefined): boolean =>
      other?.lead === y.lead && other.about.replace(/\s/g, "") === y.about.replace(/\s/g, "");
    if (!isAt(x) && !isAt(within(collapsed, was)) && !isReworded)
      blame("was moved to other text", x.shown || `after ${x.lead}`, y.shown || `after ${y.lead}`);
    const { problems, notes } = compareComments(twins, x, y, permissions.ignoresFormatting);
    work.problems.push(
      ...problems.map((each) => ({ ...each, message: `In ${whose(was.author)} ${nounOf(change)}: ${each.message}` })),
    );
    work.notes.push(...notes);
  }
  return work;
}

function compareComments(
  { expected, undone }: Twins,
  x: Comment,
  y: Comment,
  isLoose: boolean,
): Pick<EarlierWork, "problems" | "notes"> {
  const passages = (view: View, { label }: Comment): Passage[] =>
    passagesOf(view, streamsOf(view).get(label) ?? [], isLoose);
  const found = comparePassages(passages(expected, x), passages(undone, y), isLoose);
  if (isLoose || found.problems.length > 0) return found;
  const content = (view: View, { story }: Comment): readonly Token[] => normalize(story, view).tokens.slice(1, -1);
  const others = [...diffTokens(content(expected, x), content(undone, y), "comment")];
  return { ...found, problems: others.map((each) => inPlainWords({ ...each, path: [x.label, ...each.path] })) };
}
