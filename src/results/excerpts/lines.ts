import { diffArrays } from "diff";
import { shapeOf, type Token } from "../../oracles/view/token.js";

/** A paragraph with its text boxes, or one edge of a table or other block. */
export interface Line {
  /** The index of its first token in the story. */
  readonly start: number;
  readonly tokens: readonly Token[];
  readonly key: string;
  readonly isParagraph: boolean;
  /** The tokens that open the outermost table, row and cell around it. */
  readonly within: readonly Token[];
}

/** From one line up to another, which is left out. */
export type Range = readonly [from: number, to: number];
export type Hunk = readonly [a: Range, b: Range];

const tableLevels = new Set(["w:tbl", "w:tr", "w:tc"]);

export function linesOf(tokens: readonly Token[]): Line[] {
  const lines: Line[] = [];
  const open: Token[] = [];
  let [start, inRuns] = [0, 0];
  for (const [at, token] of tokens.entries()) {
    const { kind, level, element } = token;
    if (level !== "block") inRuns += Number(kind === "open") - Number(kind === "close");
    if (inRuns > 0 || level !== "block" || kind === "marker") continue;
    if (kind === "open" && tableLevels.has(element.name)) open.push(token);
    const own = tokens.slice(start, at + 1);
    const key = own.map((each) => `${shapeOf(each)}\u000e${each.text}`).join("");
    lines.push({ start, tokens: own, key, isParagraph: kind === "mark", within: open.slice(0, 3) });
    if (kind === "close" && tableLevels.has(element.name)) open.pop();
    start = at + 1;
  }
  return lines;
}

/** Where two lists differ. Past `maxEditLength` changes, that is all between their common start and end. */
export function hunksOf(a: readonly string[], b: readonly string[], maxEditLength = 400): Hunk[] {
  const changes = diffArrays([...a], [...b], { maxEditLength });
  if (!changes) {
    let [head, tail] = [0, 0];
    const shorter = Math.min(a.length, b.length);
    while (head < shorter && a[head] === b[head]) head++;
    while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
    const middle = ({ length }: readonly string[]): Range => [head, length - tail];
    return [[middle(a), middle(b)]];
  }
  const hunks: Hunk[] = [];
  let [atA, atB, follows] = [0, 0, false];
  for (const { added, removed, count } of changes) {
    const changed = added || removed;
    const [[fromA], [fromB]] = changed && follows ? (hunks.pop() as Hunk) : [[atA], [atB]];
    [atA, atB, follows] = [added ? atA : atA + count, removed ? atB : atB + count, changed];
    if (changed)
      hunks.push([
        [fromA, atA],
        [fromB, atB],
      ]);
  }
  return hunks;
}

/** The range of the second list that stands where `range` does in the first. */
export function across([from, to]: Range, hunks: readonly Hunk[]): Range {
  let [start, end] = [from, to];
  for (const [[fromA, toA], [fromB, toB]] of hunks) {
    const isPaired = toA - fromA === toB - fromB;
    if (from >= toA && from > fromA) start = from + toB - toA;
    else if (from >= fromA && !isPaired) start = fromB;
    if (to >= toA) end = to + toB - toA;
    else if (to > fromA && !isPaired) end = toB;
  }
  return [start, Math.max(start, end)];
}
