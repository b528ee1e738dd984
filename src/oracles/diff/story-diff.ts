import { diffArrays } from "diff";
import { shapeOf, type Token, textOf } from "../view/token.js";
import type { Balance } from "./content-details.js";
import { balanceOf, contentDetails } from "./content-details.js";
import { describeStretch } from "./describe.js";
import type { Detail, Difference, Sort } from "./difference.js";
import { differenceOf } from "./difference.js";
import { containerOf, pathTo } from "./path.js";
import { shapeDetails } from "./shape-details.js";
import { showToken } from "./show.js";

interface Line {
  readonly start: number;
  readonly end: number;
  readonly key: string;
}

/** Past this many changed lines an alignment costs more than it tells. */
const maxEditLength = 400;

/** A line is a paragraph, or one edge of a table, row, cell or other block. */
function linesOf(tokens: readonly Token[]): Line[] {
  const lines: Line[] = [];
  let [start, key] = [0, ""];
  tokens.forEach((each, at) => {
    key += `${shapeOf(each)}\u000e${each.text}`;
    if ((each.level !== "block" || each.kind === "marker") && at < tokens.length - 1) return;
    lines.push({ start, end: at + 1, key });
    [start, key] = [at + 1, ""];
  });
  return lines;
}

export function* diffTokens(a: readonly Token[], b: readonly Token[], story: string): Generator<Difference> {
  let balance: Balance | undefined;
  const [linesA, linesB] = [linesOf(a), linesOf(b)];
  // Where a mark moves, one paragraph's words turn up in the next, and the story as a whole has lost none.
  const sameWording = a.map(textOf).join("") === b.map(textOf).join("");
  const marksAdded = b.filter(isMark).length - a.filter(isMark).length;
  const ofMarks: Sort = { subject: "p", how: marksAdded === 0 ? "moved" : marksAdded > 0 ? "added" : "lost" };
  for (const [fromA, toA, fromB, toB] of hunks(linesA, linesB)) {
    const paired = toA - fromA === toB - fromB;
    for (let offset = 0; offset < (paired ? toA - fromA : 1); offset++) {
      if (paired && linesA[fromA + offset]?.key === linesB[fromB + offset]?.key) continue;
      const [startA, endA] = span(linesA, fromA + offset, paired ? fromA + offset + 1 : toA);
      const [startB, endB] = span(linesB, fromB + offset, paired ? fromB + offset + 1 : toB);
      const [left, right] = [a.slice(startA, endA), b.slice(startB, endB)];
      const { atA, atB, ...difference } = describeStretch(left, right);
      const [tokens, at] = startA + atA < endA ? [a, startA + atA] : [b, startB + atB];
      const details = (): Detail[] => {
        if (left.map(showToken).join("") === right.map(showToken).join("")) return shapeDetails(left, right, true);
        balance ??= balanceOf(a, b);
        return [...contentDetails(left, right, balance), ...shapeDetails(left, right, false)];
      };
      yield differenceOf({
        ...difference,
        ...(sameWording && difference.subject === "text" && ofMarks),
        path: [...pathTo(tokens, at), ...difference.path],
        story,
        container: containerOf(tokens, at),
        details,
        tokens: () => [left[atA], right[atB]],
      });
    }
  }
}

function isMark({ kind }: Token): boolean {
  return kind === "mark";
}

function span(lines: Line[], from: number, to: number): [number, number] {
  const start = lines[from]?.start ?? lines.at(-1)?.end ?? 0;
  return [start, to > from ? (lines[to - 1] as Line).end : start];
}

type Hunk = [fromA: number, toA: number, fromB: number, toB: number];

function hunks(a: Line[], b: Line[]): Hunk[] {
  // With the equal ends set aside, one changed paragraph among many alike is not taken for one added and one lost.
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head]?.key === b[head]?.key) head++;
  while (head + tail < most && a.at(-1 - tail)?.key === b.at(-1 - tail)?.key) tail++;
  const middle = (lines: Line[]): string[] => lines.slice(head, lines.length - tail).map(({ key }) => key);
  const changes = diffArrays(middle(a), middle(b), { maxEditLength });
  if (!changes) return [[head, a.length - tail, head, b.length - tail]];
  const found: Hunk[] = [];
  let [atA, atB] = [head, head];
  for (const { added, removed, count } of changes) {
    const [toA, toB] = [added ? atA : atA + count, removed ? atB : atB + count];
    if (added || removed) {
      const last = found.at(-1);
      if (last && last[1] === atA && last[3] === atB) found[found.length - 1] = [last[0], toA, last[2], toB];
      else found.push([atA, toA, atB, toB]);
    }
    [atA, atB] = [toA, toB];
  }
  return found;
}
