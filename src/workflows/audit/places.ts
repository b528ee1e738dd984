import { clipped } from "../../base/text.js";
import { pathTo } from "../../oracles/diff/path.js";
import type { Placed } from "../../oracles/proposals/streams.js";
import { named, valueNamed } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { isDeletion } from "../../oracles/view/revision.js";
import { type Token, textOf } from "../../oracles/view/token.js";
import type { Story } from "../../oracles/view/view.js";
import type { Where } from "./result.js";

/** One token of one story. Naming its place takes a walk, so that is put off until it is reported. */
export interface Spot {
  readonly label: string;
  readonly story: Story;
  readonly at: number;
}

export function spotOf({ label, section, at }: Placed): Spot {
  return { label, story: section.story, at };
}

const headingsIn = memoized(({ tokens }: Story): { from: number; text: string }[] => {
  const headings: { from: number; text: string }[] = [];
  let [from, text] = [0, ""];
  tokens.forEach((each, at) => {
    if (!each.revisions.some(isDeletion)) text += textOf(each);
    if (each.kind !== "mark") return;
    if (isHeading(each) && text.trim()) headings.push({ from, text: clipped(text.trim().replace(/\s+/g, " "), 60) });
    [from, text] = [at + 1, ""];
  });
  return headings;
});

function isHeading({ format: { pPr } }: Token): boolean {
  const level = named(pPr, "w:outlineLvl");
  return level ? level.attributes["w:val"] !== "9" : /heading ?\d$/i.test(valueNamed(pPr, "w:pStyle") ?? "");
}

export function whereIs({ label, story, at }: Spot): Where {
  const heading = headingsIn(story).findLast(({ from }) => from <= at)?.text;
  return { place: [label, ...pathTo(story.tokens, at)], ...(heading && { heading }) };
}
