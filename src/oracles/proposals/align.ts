import { diffArrays } from "diff";

/** A character, or a token that is no text. */
export interface Unit {
  /** Only units that agree in this can be paired. A paragraph mark is `lineEnd`. */
  readonly what: string;
  /** What is pending on it. Pairs that agree in this are preferred. */
  readonly pending: string;
  /** Who inserted it. A unit cannot gain one of these, since no edit turns standing text into an insertion. */
  readonly inserters: readonly string[];
  /** Its having no partner needs no untracked change to explain it. */
  readonly isOptional: boolean;
  /** A revision starts or ends just before it, so that a gap is likely to. */
  readonly isEdge: boolean;
}

export const lineEnd = "\u0000¶";

type Span = readonly [fromA: number, toA: number, fromB: number, toB: number];

const [mostCells, mostChangedLines, anchorLength] = [1_500_000, 3000, 16];
/** In units: how far apart a long stretch is cut, and how much is aligned at a time where it cannot be cut. */
const [cutEvery, windowLength] = [48, 240];

/** For each unit of `a`, the index of its partner in `b`, or -1. Stretches of `a` that do not `matter` may stay unpaired. */
export function align(
  a: readonly Unit[],
  b: readonly Unit[],
  matters: (unit: Unit) => boolean = () => true,
): Int32Array {
  const partners = new Int32Array(a.length).fill(-1);
  const pair = (span: Span): void => {
    const [fromA, toA, fromB, toB] = span;
    if (fromB === toB || !a.slice(fromA, toA).some(matters)) return;
    const cuts = cellsIn(span) > mostCells ? cutsIn(a, b, span) : [];
    if (cuts.length === 0) {
      pairByWindows(a, b, span, partners);
      return;
    }
    let [doneA, doneB] = [fromA, fromB];
    for (const [atA, atB] of [...cuts, [toA, toB] as const]) {
      pair([doneA, atA, doneB, atB]);
      [doneA, doneB] = [atA, atB];
    }
  };

  const [left, right] = [linesOf(a), linesOf(b)];
  const changes = diffArrays(left.keys, right.keys, { maxEditLength: mostChangedLines }) ?? [];
  let [lineA, lineB, doneA, doneB] = [0, 0, 0, 0];
  for (const { added, removed, count } of changes) {
    const [fromA, fromB] = [left.starts[lineA] as number, right.starts[lineB] as number];
    if (!added) lineA += count;
    if (!removed) lineB += count;
    // A few empty paragraphs are alike by chance, and say nothing of where their neighbours belong.
    if (added || removed || (left.starts[lineA] as number) - fromA < anchorLength) continue;
    pair([doneA, fromA, doneB, fromB]);
    [doneA, doneB] = [left.starts[lineA] as number, right.starts[lineB] as number];
    for (let at = fromA; at < doneA; at++) partners[at] = fromB + at - fromA;
  }
  pair([doneA, a.length, doneB, b.length]);
  return partners;
}

function linesOf(units: readonly Unit[]): { keys: string[]; starts: number[] } {
  const [keys, starts]: [string[], number[]] = [[], [0]];
  let [key, pending] = ["", ""];
  units.forEach((unit, at) => {
    key += unit.pending === pending ? unit.what : `\u0001${unit.pending}\u0002${unit.what}`;
    pending = unit.pending;
    if (unit.what !== lineEnd && at < units.length - 1) return;
    keys.push(key);
    starts.push(at + 1);
    [key, pending] = ["", ""];
  });
  return { keys, starts };
}

function cellsIn([fromA, toA, fromB, toB]: Span): number {
  return (toA - fromA) * (toB - fromB);
}

type Cut = readonly [atA: number, atB: number];

/** Places at which to cut a long stretch: the middles of phrases that each side has just once, and in one order. */
function cutsIn(a: readonly Unit[], b: readonly Unit[], [fromA, toA, fromB, toB]: Span): Cut[] {
  const phrases = (units: readonly Unit[], from: number, to: number): Map<string, number> => {
    const found = new Map<string, number>();
    const text = units
      .slice(from, to)
      .map(({ what }) => (what.length > 1 ? what.slice(-1) : what))
      .join("");
    for (let at = 0; at + anchorLength <= text.length; at++) {
      const phrase = text.slice(at, at + anchorLength);
      found.set(phrase, found.has(phrase) ? -1 : from + at + anchorLength / 2);
    }
    return found;
  };
  const right = phrases(b, fromB, toB);
  const shared = [...phrases(a, fromA, toA)].flatMap(([phrase, atA]): Cut[] => {
    const atB = right.get(phrase) ?? -1;
    return atA >= 0 && atB >= 0 && canPair(a[atA] as Unit, b[atB] as Unit) ? [[atA, atB]] : [];
  });
  const cuts: Cut[] = [];
  for (const cut of longestRising(shared)) if (cut[0] >= (cuts.at(-1)?.[0] ?? -cutEvery) + cutEvery) cuts.push(cut);
  return cuts;
}

/** The most cuts that rise on both sides, by patience sorting. They rise on the first side already. */
function longestRising(cuts: readonly Cut[]): Cut[] {
  type Chain = { readonly cut: Cut; readonly previous: Chain | undefined };
  const ends: Chain[] = [];
  for (const cut of cuts) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as Chain).cut[1] < cut[1]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { cut, previous: ends[low - 1] };
  }
  const rising: Cut[] = [];
  for (let chain = ends.at(-1); chain; chain = chain.previous) rising.push(chain.cut);
  return rising.reverse();
}

/** While a stretch is long, aligns its start and keeps the first half of that, since the end of a window is only a guess. */
function pairByWindows(a: readonly Unit[], b: readonly Unit[], [fromA, toA, fromB, toB]: Span, into: Int32Array): void {
  let [atA, atB] = [fromA, fromB];
  while (cellsIn([atA, toA, atB, toB]) > mostCells) {
    const [endA, endB] = [Math.min(toA, atA + windowLength), Math.min(toB, atB + windowLength)];
    pairCheapest(a, b, [atA, endA, atB, endB], into, true);
    const half = (atA + endA + 1) >> 1;
    into.fill(-1, half, endA);
    atB = into.subarray(atA, half).reduce((last, partner) => Math.max(last, partner + 1), atB);
    atA = half;
  }
  pairCheapest(a, b, [atA, toA, atB, toB], into);
}

function canPair(x: Unit, y: Unit): boolean {
  return x.what === y.what && (x.pending === y.pending || y.inserters.every((name) => x.inserters.includes(name)));
}

const costs = { resolved: 1, optional: 2, unexplained: 12, edge: 1, midway: 9, never: 1e9 };

/**
 * Gotoh's alignment. Its three states are: just paired, in a gap of `a`, and in a gap of `b`. If it `isOpen`, the end of
 * `b` may be left over at no cost.
 */
function pairCheapest(
  a: readonly Unit[],
  b: readonly Unit[],
  [fromA, toA, fromB, toB]: Span,
  into: Int32Array,
  isOpen = false,
): void {
  const [height, width] = [toA - fromA + 1, toB - fromB + 1];
  const turning = (unit: Unit | undefined): number => (!unit || unit.isEdge ? costs.edge : costs.midway);
  const skipping = ({ isOptional }: Unit): number => (isOptional ? costs.optional : costs.unexplained);
  // For each cell: the best state with all gaps closed, and whether each gap goes on from an earlier cell.
  const steps = new Uint8Array(height * width);
  const [closed, gapsOfA] = [new Float64Array(width), new Float64Array(width).fill(costs.never)];
  for (let i = 0; i < height; i++) {
    const x = a[fromA + i - 1] as Unit;
    let [diagonal, gapOfB] = [0, costs.never];
    for (let j = 0; j < width; j++) {
      const y = b[fromB + j - 1] as Unit;
      let [best, step] = [i + j === 0 ? 0 : costs.never, 0];
      if (i > 0 && j > 0 && canPair(x, y)) best = diagonal + (x.pending === y.pending ? 0 : costs.resolved);
      diagonal = closed[j] as number;
      if (i > 0) {
        const opened = diagonal + turning(x);
        if ((gapsOfA[j] as number) <= opened) step |= 4;
        gapsOfA[j] = Math.min(gapsOfA[j] as number, opened) + skipping(x);
        const total = (gapsOfA[j] as number) + turning(a[fromA + i]);
        if (total < best) [best, step] = [total, step | 1];
      }
      if (j > 0) {
        const opened = (closed[j - 1] as number) + turning(y);
        if (gapOfB <= opened) step |= 8;
        gapOfB = Math.min(gapOfB, opened) + skipping(y);
        const total = gapOfB + turning(b[fromB + j]);
        if (total < best) [best, step] = [total, (step & 12) | 2];
      }
      closed[j] = best;
      steps[i * width + j] = step;
    }
  }
  const last = isOpen ? closed.indexOf(Math.min(...closed)) : width - 1;
  for (let [i, j, gap] = [height - 1, last, 0]; i > 0 && j > 0; ) {
    const step = steps[i * width + j] as number;
    const state: number = gap || step & 3;
    if (state !== 2) i--;
    if (state !== 1) j--;
    if (state === 0) into[fromA + i] = fromB + j;
    gap = step & (state * 4) ? state : 0;
  }
}
