import type { DocumentMapper, Target, XmlElement } from "@adeu/core";
import { type Character, project, textOf } from "./paragraphs.ts";

// The engine finds a site by searching its markdown view for a quote, so a range is widened until it is found there.

/** In the order in which they are searched: with pending changes marked up, and with them accepted. */
export type Views = readonly [raw: DocumentMapper, clean: DocumentMapper];

export interface Range {
  readonly start: number;
  readonly end: number;
  /** The neighbours that have to be quoted with it. */
  readonly needs?: "previous" | "next" | "both";
  readonly withMark?: boolean;
  /** Nothing may be quoted with it. */
  readonly isBare?: boolean;
}

export interface Quote {
  readonly target: Target;
  /** The context within the target, which the new text has to repeat. */
  readonly before: string;
  readonly after: string;
}

const widths = [0, 6, 12, 24, 48, 96, Number.POSITIVE_INFINITY];
const readAsMarkdown = /[*_#|\\[\]{}\n]/;
export const blockMarker = /^\s*(#+ |[*-] |1\.\s)/;

export function search(views: Views, text: string): { view: DocumentMapper; matches: [number, number][] } | undefined {
  for (const view of views) {
    const matches = view.drop_virtual_only_matches(view.find_all_match_indices(text));
    if (matches.length > 0) return { view, matches };
  }
  return undefined;
}

function touch(left: Character | undefined, right: Character | undefined): boolean {
  return left !== undefined && left.end === right?.start;
}

/** Context stays clear of markup: repeating it or leaving it out would each ask for a further change. */
function room(characters: readonly Character[], { start, end, needs }: Range): [from: number, to: number] {
  const joined = (at: number): boolean => touch(characters[at - 1], characters[at]);
  const plain = (at: number): boolean => !readAsMarkdown.test(characters[at]?.text ?? "*");
  let [from, to] = [start, end];
  for (let at = start + 1; at < end; at++) if (!joined(at)) return [from, to];
  const free = (side: Range["needs"], at: number): boolean => start === end && at === start && needs === side;
  while (plain(from - 1) && (joined(from) || free("previous", from))) from--;
  while (plain(to) && (joined(to) || free("next", to))) to++;
  return [from, to];
}

/**
 * Unless it only appends, the engine deletes and retypes whole words. That is the edit asked for only if the
 * letters that it takes along are of one format, and are not someone's pending insertion.
 */
function retypesHarmlessly(characters: readonly Character[], range: Range, from: number, to: number): boolean {
  if (range.start === to) return true;
  let { start, end } = range;
  while (start > from && characters[start - 1]?.text !== " ") start--;
  while (end < to && characters[end]?.text !== " ") end++;
  const along = [...characters.slice(start, range.start), ...characters.slice(range.end, end)];
  const formats = characters.slice(start, end).map(({ run }) => run.getElementsByTagName("w:rPr")[0]?.toString());
  return along.length === 0 || (new Set(formats).size === 1 && !along.some(({ inserted }) => inserted));
}

export function quote(views: Views, paragraph: XmlElement, range: Range): Quote | undefined {
  const { start, end, needs, withMark } = range;
  const { characters } = project(views[0], paragraph);
  const [least, most] = range.isBare ? [start, end] : room(characters, range);
  const oneSided = widths.map((width) => (needs === "next" ? [0, width] : [width, 0]));
  for (const [left = 0, right = 0] of [...oneSided, ...widths.map((width) => [width, width])]) {
    const [from, to] = [Math.max(least, start - left), Math.min(most, end + right)];
    if ((needs && needs !== "next" && from === start) || (needs && needs !== "previous" && to === end)) continue;
    const words = textOf(characters.slice(from, to));
    if (words.trim() === "" || blockMarker.test(words) || !retypesHarmlessly(characters, range, from, to)) continue;
    const target_text = withMark ? `${words}\n\n` : words;
    const found = search(views, target_text);
    if (!found) continue;
    const [[at, length] = [-1, 0], ...others] = found.matches;
    const shown = project(found.view, paragraph);
    const last = withMark ? shown.separator : shown.characters[to - 1];
    if (at !== shown.characters[from]?.start || at + length !== last?.end) continue;
    return {
      target: { target_text, match_mode: others.length > 0 ? "first" : "strict" },
      before: textOf(characters.slice(from, start)),
      after: textOf(characters.slice(end, to)),
    };
  }
  return undefined;
}
