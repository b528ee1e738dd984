import { clipped } from "../../base/text.js";
import { hunksOf } from "../../results/excerpts/lines.js";

/** An amount such as 1,250.00 is one word. */
export function wordsOf(text: string): string[] {
  return text.match(/\p{N}+(?:[.,]\p{N}+)+|[\p{L}\p{N}\p{M}]+|./gsu) ?? [];
}

/** The words in which two texts differ, with those that only a space keeps apart taken together. */
export function differingWords(before: string, after: string): [was: string, is: string][] {
  const [a, b] = [wordsOf(before), wordsOf(after)];
  const shown = (words: string[]): string => words.join("").trim() || words.join("");
  return clustersOf(a, b, 1).map(([fromA, toA, fromB, toB]) => [
    shown(a.slice(fromA, toA)),
    shown(b.slice(fromB, toB)),
  ]);
}

function clustersOf(a: string[], b: string[], gap: number): [fromA: number, toA: number, fromB: number, toB: number][] {
  const clusters: [number, number, number, number][] = [];
  for (const [[fromA, toA], [fromB, toB]] of hunksOf(a, b)) {
    const last = clusters.at(-1);
    if (last && fromA - last[1] <= gap) [last[1], last[3]] = [toA, toB];
    else clusters.push([fromA, toA, fromB, toB]);
  }
  return clusters;
}

/** Words and spaces shown on each side of a change. */
const context = 16;
const longest = 2000;

/** Each place at which two texts differ, with a little around it. */
export function excerptsOf(before: string, after: string): { before: string; after: string }[] {
  const sides = [wordsOf(before), wordsOf(after)] as const;
  const cut = (words: string[], from: number, to: number): string => {
    const [start, end] = [Math.max(0, from - context), to + context];
    const [lead, tail] = [words.slice(start, from).join(""), words.slice(to, end).join("")];
    return [
      start > 0 ? `…${lead.replace(/^\S* /, "")}` : lead,
      clipped(words.slice(from, to).join(""), longest),
      end < words.length ? `${tail.replace(/ \S*$/, "")}…` : tail,
    ].join("");
  };
  return clustersOf(...sides, 2 * context).map(([fromA, toA, fromB, toB]) => ({
    before: cut(sides[0], fromA, toA),
    after: cut(sides[1], fromB, toB),
  }));
}
