import { inOneLine } from "../../../base/text.js";
import type { View } from "../../../oracles/view/view.js";
import { removes } from "../atoms.js";
import type { EarlierItem } from "../earlier-revisions.js";
import type { Episode } from "../episode.js";
import { whereOf } from "../places.js";
import { type Proposed, paragraphTexts } from "../proposed.js";
import type { GateOutcome, Problem } from "../result.js";
import { changeText } from "../sentences.js";
import { compareViews } from "../untracked.js";
import { changesFormat } from "./format-patterns.js";
import { contains } from "./phrases.js";
import type { ChangePattern, Condition, Gates, SameAs } from "./schema.js";
import { allResolved, type Match, matchesInText } from "./texts.js";

type Candidate = Pick<Proposed, "change" | "paragraphs" | "stories">;

/** A change that reaches beyond the paragraph is not what was asked for, and one that touches it is what was forbidden. */
function fitting(wanted: ChangePattern, { level, story }: Condition): (candidate: Candidate) => boolean {
  const isBan = level === "must-not";
  const holds = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
    isBan ? items.some(test) : items.every(test);
  // One paragraph can hold thousands of changes.
  const known = new Map<string, boolean>();
  const isParagraph = (text: string): boolean =>
    known.get(text) ?? (known.set(text, contains(text, wanted.paragraph)).get(text) as boolean);
  return ({ change, paragraphs, stories }) =>
    (wanted.kind ?? change.kind) === change.kind &&
    (wanted.author ?? change.author).normalize() === change.author.normalize() &&
    contains(change.deleted, wanted.deletes) &&
    contains(change.inserted, wanted.inserts) &&
    contains(change.about, wanted.about) &&
    contains(change.replyTo, wanted.replyTo) &&
    (!wanted.format || changesFormat(change.formats ?? [], wanted.format, isBan)) &&
    holds(stories, (each) => each === (story ?? each)) &&
    holds(paragraphs, isParagraph);
}

/** What one condition found, and what to show if that is not enough. */
interface Found {
  readonly matches: readonly Match[];
  readonly lacking?: readonly Match[];
}

function differencesFrom(reference: View, after: View, { once, ignore }: SameAs): Match[] {
  return (once ? [once] : (["accepted", "rejected"] as const)).flatMap((state) =>
    compareViews(allResolved[state](reference), allResolved[state](after), ignore !== undefined).problems.map(
      (each) => () => ({
        ...whereOf(each),
        before: each.before,
        after: each.after,
      }),
    ),
  );
}

const decisions: readonly EarlierItem["state"][] = ["accepted", "rejected", "removed", "closed", "reopened"];

/** `referenceOf` reads a file that a condition names. */
export function checkConditions(
  gates: Gates,
  after: View,
  { proposed, items }: Episode,
  referenceOf: (file: string) => View,
): { gates: GateOutcome[]; problems: Problem[] } {
  const textsAt = paragraphTexts(({ revisions }) => !revisions.some(removes));
  const earlierWork = items.map((each) => ({
    ...each,
    paragraphs: textsAt(each.spots),
    stories: each.spots.map(({ story }) => story.kind),
  }));
  // What a must-not matches counts as called for, since it is reported already.
  const called = new Set<Candidate>();
  const matchOf =
    ({ change, state }: Candidate & { state?: string }): Match =>
    () => ({
      ...whereOf(change),
      after: `${state ? `(${state}) ` : ""}${changeText(change)}`,
    });
  const calling = (matching: readonly Candidate[]): Match[] => {
    for (const each of matching) called.add(each);
    return matching.map(matchOf);
  };

  const search = (condition: Condition): Found => {
    const { change, earlier, sameAs, level } = condition;
    if (change) {
      const isSeen = (each: Candidate): boolean => !each.change.hidden || level === "must-not";
      return { matches: calling(proposed.filter(isSeen).filter(fitting(change, condition))) };
    }
    if (earlier) {
      const meant = earlierWork.filter(fitting(earlier, condition));
      const isSo = ({ state }: EarlierItem): boolean => [earlier.is].flat().includes(state);
      return { matches: calling(meant.filter(isSo)), lacking: meant.filter((each) => !isSo(each)).map(matchOf) };
    }
    if (!sameAs) return { matches: matchesInText(after, condition) };
    const lacking = differencesFrom(referenceOf(sameAs.file), after, sameAs);
    return { matches: lacking.length === 0 ? [() => ({ place: [] })] : [], lacking };
  };

  const problems: Problem[] = [];
  const outcomes = gates.conditions.map((condition): GateOutcome => {
    const { level, description } = condition;
    const line = inOneLine(description);
    const { matches: found, lacking = [] } = search(condition);
    const matches = found.length;
    const count = condition.count === "all" ? matches + lacking.length : condition.count;
    const passed = { must: count ? matches === count : matches > 0, may: true, "must-not": matches === 0 }[level];
    const tally = count ? ` (found ${matches}, wanted ${count})` : "";
    const message = level === "must" ? `Required, but not met${tally}: ${line}` : `Forbidden, but found: ${line}`;
    const shown = (level === "must" ? lacking[0] : undefined) ?? found[0];
    if (!passed) problems.push({ topic: "gates", message, place: [], ...shown?.() });
    return { level, description, matches, passed };
  });
  const forbid = (candidates: readonly Candidate[], noun: string): void => {
    for (const each of candidates)
      if (!called.has(each))
        problems.push({ topic: "gates", message: `The task does not call for this ${noun}.`, ...matchOf(each)() });
  };
  if (gates.otherChanges === "forbidden") forbid(proposed, "change");
  if (gates.otherDecisions === "forbidden")
    forbid(
      earlierWork.filter(({ state }) => decisions.includes(state)),
      "decision",
    );
  return { gates: outcomes, problems };
}
