import { clipped } from "../../base/text.js";
import { pathTo } from "../../oracles/diff/path.js";
import { type Placed, streamsOf } from "../../oracles/proposals/streams.js";
import { named, valueNamed } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { isDeletion } from "../../oracles/view/revision.js";
import { type Token, textOf } from "../../oracles/view/token.js";
import type { Story, View } from "../../oracles/view/view.js";
import { type ClauseNumber, clauseNumbering } from "./clause-numbers.js";
import type { Where } from "./result.js";

/** One token of one story. Naming its place takes a walk, so that is put off until it is reported. */
export interface Spot {
  readonly view: View;
  readonly label: string;
  readonly story: Story;
  readonly at: number;
}

export function spotOf(view: View, { label, section, at }: Placed): Spot {
  return { view, label, story: section.story, at };
}

type Landmarks = Omit<Where, "place">;

/** For each token, the nearest heading and clause number above it. Only the body has clauses. */
function landmarksOf(view: View, { kind, tokens }: Story): Landmarks[] {
  const landmarks: Landmarks[] = [];
  const [numberOf, cite] = [clauseNumbering(view), citations()];
  let [text, heading, clause, isUnderHeading] = ["", "", "", false];
  for (const [at, each] of tokens.entries()) {
    if (!each.revisions.some(isDeletion)) text += textOf(each);
    if (each.kind !== "mark" && at < tokens.length - 1) continue;
    const number = kind === "body" && each.kind === "mark" ? numberOf(each) : undefined;
    if (isHeading(each) && text.trim()) [heading, clause] = [clipped(text.trim().replace(/\s+/g, " "), 60), ""];
    // Text under a numbered heading belongs to it. What follows another numbered paragraph may not.
    if (number) [clause, isUnderHeading] = [cite(number), isHeading(each)];
    const own = {
      ...(clause && { section: number || isUnderHeading ? clause : `after ${clause}` }),
      ...(heading && { heading }),
    };
    while (landmarks.length <= at) landmarks.push(own);
    text = "";
  }
  return landmarks;
}

/** Returns a function that cites each number in turn with those above it, so that `(c)` becomes `Section 5(c)`. */
function citations(): (number: ClauseNumber) => string {
  const open: { rank: number; citation: string }[] = [];
  return ({ label, depth }) => {
    const bare = label.replace(/^\(|[.):]+$/g, "");
    const isNamed = /^(§|\p{L}{3,}\s)/u.test(label);
    // Contracts often take (a), (b) and (c) from a list of their own, which starts at the top level.
    const rank = depth + (label.endsWith(")") ? 10 : 0);
    while ((open.at(-1)?.rank ?? -1) >= rank) open.pop();
    const parent = isNamed || bare.includes(".") ? undefined : open.at(-1)?.citation;
    const citation = parent ? `${parent}(${bare})` : isNamed ? bare : `Section ${label.replace(/[.:]$/, "")}`;
    open.push({ rank, citation });
    return citation;
  };
}

const landmarksIn = memoized((view: View) => {
  const known = new Map<Story, Landmarks[]>();
  return (story: Story): Landmarks[] =>
    known.get(story) ?? (known.set(story, landmarksOf(view, story)).get(story) as Landmarks[]);
});

export function isHeading({ format: { pPr } }: Token): boolean {
  const level = named(pPr, "w:outlineLvl");
  return level ? level.attributes["w:val"] !== "9" : /heading ?\d$/i.test(valueNamed(pPr, "w:pStyle") ?? "");
}

export function whereIs({ view, label, story, at }: Spot): Where {
  return { place: [label, ...pathTo(story.tokens, at)], ...landmarksIn(view)(story)[at] };
}

export function whereOf({ place, section, heading }: Where): Where {
  return { place, ...(section && { section }), ...(heading && { heading }) };
}

const marksIn = memoized((view: View): ReadonlyMap<string, Spot> => {
  const marks = [...streamsOf(view).values()].flat().filter(({ token }) => token.kind === "mark");
  return new Map(
    marks.map((each) => [[each.label, ...pathTo(each.section.story.tokens, each.at)].join(), spotOf(view, each)]),
  );
});

/** The same, for a place that is known only by its steps. */
export function whereAt(view: View, place: string[]): Where {
  const paragraph = place.slice(0, place.findLastIndex((step) => /^paragraph \d+$/.test(step)) + 1);
  const spot = paragraph.length > 0 ? marksIn(view).get(paragraph.join()) : undefined;
  return { ...(spot && whereIs(spot)), place };
}
