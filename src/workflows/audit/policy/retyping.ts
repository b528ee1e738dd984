// Text that is deleted and typed again. That hides the real change from a reviewer, and loses what the text carried.
import { counted } from "../../../base/text.js";
import type { Placed } from "../../../oracles/proposals/streams.js";
import { textOf } from "../../../oracles/view/token.js";
import { adds, removes } from "../atoms.js";
import { excerptsOf } from "../excerpts.js";
import { listText, quoted } from "../sentences.js";
import { type Look, lookIn } from "./looks.js";
import { flowsIn, type Previews } from "./previews.js";
import { type Side, sideOf, type Word } from "./retyped-words.js";
import type { Breach } from "./schema.js";

/** New deletions and insertions with no unmarked word between them. */
interface Stretch {
  readonly removed: Placed[];
  readonly added: Placed[];
}

function stretchesIn(flow: readonly Placed[], { fresh }: Previews): Stretch[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  let between: Placed[] = [];
  for (const placed of flow) {
    const { token, around } = placed;
    const marks = [...around, token]
      .flatMap(({ revisions }) => revisions)
      .filter((each) => adds(each) || removes(each));
    const own = marks.filter((each) => fresh.has(each));
    const isAside = marks.some((each) => (fresh.has(each) ? each.kind.startsWith("move") : removes(each)));
    if (isAside || (own.some(adds) && own.some(removes))) continue;
    if (own.length > 0) {
      if (!open) stretches.push({ removed: [], added: [] });
      open = stretches.at(-1) as Stretch;
      for (const each of between) for (const side of [open.removed, open.added]) side.push(each);
      between = [];
      (own.some(adds) ? open.added : open.removed).push(placed);
    } else if (/[\p{L}\p{N}]/u.test(textOf(token))) [open, between] = [undefined, []];
    else if (open) between.push(placed);
  }
  return stretches;
}

/** Words in a row that are no coincidence. */
const phrase = 3;

/** For each added word that was there before, the removed word, or null if it could be one of several. */
function counterparts(removed: readonly Word[], added: readonly Word[]): Map<Word, Word | null> {
  const phraseAt = (words: readonly Word[], at: number): string =>
    words
      .slice(at, at + phrase)
      .map(({ text }) => text)
      .join(" ");
  const starts = new Map<string, number>();
  for (let at = 0; at + phrase <= removed.length; at++)
    starts.set(phraseAt(removed, at), starts.has(phraseAt(removed, at)) ? -1 : at);
  const found = new Map<Word, Word | null>();
  for (let at = 0; at + phrase <= added.length; at++) {
    const start = starts.get(phraseAt(added, at));
    for (let step = 0; start !== undefined && step < phrase; step++) {
      const word = added[at + step] as Word;
      found.set(word, found.get(word) ?? (start < 0 ? null : (removed[start + step] as Word)));
    }
  }
  let room = Math.min(removed.length, added.length);
  for (const [first, step] of [
    [0, 1],
    [-1, -1],
  ] as const)
    for (let at: number = first; room > 0 && removed.at(at)?.text === added.at(at)?.text; at += step, room--)
      found.set(added.at(at) as Word, removed.at(at) as Word);
  return found;
}

/** A reviewer would rather read a rewritten sentence whole, so the more is changed, the more may be typed again. */
function isExcessive(kept: number, changed: number): boolean {
  return (kept >= 5 && kept >= 4 * changed) || (kept >= 20 && kept >= changed) || kept >= 60;
}

function lossesIn(
  was: Side,
  is: Side,
  kept: ReadonlyMap<Word, Word | null>,
  { accepted, rejected }: Previews,
): string[] {
  const starts = new Map<string, number[]>();
  for (const [at, { text }] of is.words.entries()) if (!starts.get(text)?.push(at)) starts.set(text, [at]);
  /** Each place at which these words are typed again. */
  const copiesOf = (words: readonly Word[]): Word[][] =>
    (starts.get(words[0]?.text ?? "") ?? [])
      .filter((start) => words.every(({ text }, at) => is.words[start + at]?.text === text))
      .map((start) => is.words.slice(start, start + words.length));
  const shown = (words: readonly Word[]): string => quoted(was.text.slice(words[0]?.from, words.at(-1)?.to));
  const losses = new Set<string>();

  for (const { noun, words } of was.live) {
    const copies = copiesOf(words);
    if (copies.length > 0 && copies.flat().every(({ isLive }) => !isLive))
      losses.add(`The ${noun} ${shown(words)} was typed again as plain text, and accepting would lose it.`);
  }
  const retyped = new Set(kept.values());
  if (is.notes.length < was.notes.length && was.notes.some((beside) => beside.some((word) => retyped.has(word))))
    losses.add("Text was typed again without its note, and accepting would lose the note.");

  const emphasesOf = (view: Previews["accepted"], { token }: Word): Look["emphases"] =>
    lookIn(view, token)?.emphases ?? [];
  const bare = new Map([...kept].flatMap(([now, old]) => (old ? [[old, now] as const] : [])));
  for (const emphasis of new Set(was.words.flatMap((word) => emphasesOf(rejected, word)))) {
    const lacks = (word: Word | undefined): boolean =>
      word !== undefined && !emphasesOf(accepted, word).includes(emphasis);
    const spans = runsOf(was.words, (word) => emphasesOf(rejected, word).includes(emphasis)).flatMap((span) => {
      const copies = copiesOf(span);
      // One word that two sentences start with may be a coincidence, unless it is all that had the format.
      const lost = span.filter((word) => lacks(bare.get(word)));
      if (lost.length >= Math.min(phrase, span.length)) return shown(lost);
      return copies.length > 0 && copies.flat().every(lacks) ? shown(span) : [];
    });
    const named = spans.length > 4 ? [...spans.slice(0, 3), `${spans.length - 3} more`] : spans;
    if (named.length > 0)
      losses.add(`Accepting would lose the ${emphasis} of ${listText(named)}, typed again without it.`);
  }
  return [...losses];
}

function runsOf(words: readonly Word[], test: (word: Word) => boolean): Word[][] {
  const runs: Word[][] = [[]];
  for (const word of words) {
    if (test(word)) runs.at(-1)?.push(word);
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs.filter(({ length }) => length > 0);
}

export function retypingBreaches(previews: Previews): Breach[] {
  return flowsIn(previews.pending)
    .flatMap((flow) => stretchesIn(flow, previews))
    .flatMap(({ removed, added }): Breach[] => {
      const [was, is] = [sideOf(removed), sideOf(added)];
      const [first] = was.words;
      if (!first || is.words.length === 0) return [];
      const kept = counterparts(was.words, is.words);
      const same = Math.min(kept.size, was.words.length);
      const changed = Math.max(was.words.length, is.words.length) - same;
      const breach = (rule: Breach["rule"], message: string): Breach => ({
        rule,
        message,
        ...previews.where(first.token),
      });
      const message = `${counted(same, "word")} are deleted and typed again, to change ${changed || "none"}.`;
      return [
        ...(isExcessive(same, changed)
          ? [{ ...breach("retyping", message), ...excerptsOf(was.text, is.text)[0] }]
          : []),
        ...lossesIn(was, is, kept, previews).map((each) => breach("lost-by-retyping", each)),
      ];
    });
}
