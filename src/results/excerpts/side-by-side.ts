import { normalize } from "../../oracles/diff/normalize.js";
import { pathTo } from "../../oracles/diff/path.js";
import { memoized } from "../../oracles/view/memoized.js";
import { textSections } from "../../oracles/view/sections.js";
import type { Token } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { blocksOf, type Excerpt, excerptOf, markDifferences } from "./excerpt.js";
import { across, type Hunk, hunksOf, type Line, linesOf, type Range } from "./lines.js";
import type { Panel, Sketch } from "./schema.js";

export interface Side extends Omit<Panel, "blocks"> {
  readonly view: View;
}

export const noSketch: Sketch = { formatVersion: 1, story: "", panels: [] };

const linesOfTokens = memoized(linesOf);

function tokensIn(view: View, story: string): readonly Token[] {
  const section = textSections(view).get(story);
  return section ? normalize(section.story, view).tokens : [];
}

export function linesIn(view: View, story: string): Line[] {
  return linesOfTokens(tokensIn(view, story));
}

export function changesIn(story: string, a: View, b: View): Hunk[] {
  const keys = (view: View): string[] => linesIn(view, story).map(({ key }) => key);
  return hunksOf(keys(a), keys(b));
}

/** Two documents around the difference at `path`, with that difference marked, after the same stretch of `earlier` ones. */
export function sketchDifference(path: readonly string[], a: Side, b: Side, earlier: readonly Side[] = []): Sketch {
  const [story = ""] = path;
  const hunk = nearest(path, a.view, b.view);
  if (!hunk) return noSketch;
  const [left, right] = [excerptOf(linesIn(a.view, story), hunk[0]), excerptOf(linesIn(b.view, story), hunk[1])];
  markDifferences(left, right);
  const { panels } = sketchStretch(story, a.view, hunk[0], earlier);
  return { ...noSketch, story, panels: [...panels, panelOf(a, left), panelOf(b, right)] };
}

/** Each side at the place where `guide` has the lines of `range`. */
export function sketchStretch(story: string, guide: View, range: Range, sides: readonly Side[]): Sketch {
  const panels = sides.map((side) =>
    panelOf(side, excerptOf(linesIn(side.view, story), across(range, changesIn(story, guide, side.view)))),
  );
  return { ...noSketch, story, panels };
}

function panelOf({ name, note }: Side, excerpt: Excerpt): Panel {
  return { name, ...(note ? { note } : {}), blocks: blocksOf(excerpt) };
}

/** Naming a place takes a walk through the story, so only so many are tried. */
const mostTried = 500;

/** The change whose place has most steps in common with `path`. */
function nearest([story = "", ...steps]: readonly string[], a: View, b: View): Hunk | undefined {
  const hunks = changesIn(story, a, b).flatMap(lineByLine).slice(0, mostTried);
  const shared = (view: View, [from, to]: Range): number => {
    const line = linesIn(view, story)[from];
    if (!line || from === to) return 0;
    const place = pathTo(tokensIn(view, story), line.start + line.tokens.length - 1);
    const parting = place.findIndex((step, at) => step !== steps[at]);
    return parting < 0 ? place.length : parting;
  };
  const scores = hunks.map(([left, right]) => (left[0] < left[1] ? shared(a, left) : shared(b, right)));
  return hunks[scores.indexOf(Math.max(...scores))];
}

function lineByLine(hunk: Hunk): Hunk[] {
  const [[fromA, toA], [fromB, toB]] = hunk;
  if (toA - fromA !== toB - fromB) return [hunk];
  const one = (at: number): Range => [at, at + 1];
  return Array.from({ length: toA - fromA }, (_, offset) => [one(fromA + offset), one(fromB + offset)]);
}
