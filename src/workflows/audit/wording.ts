import { clipped, counted } from "../../base/text.js";
import { hunksOf } from "../../results/excerpts/lines.js";
import { excerptsOf, wordsOf } from "./excerpts.js";
import type { Thing } from "./objects.js";
import type { Passage } from "./passages.js";
import { type Spot, whereIs } from "./places.js";
import type { Findings, Topic } from "./result.js";

/** A paragraph with words in it, and all that stands between it and the last such. */
interface Entry extends Omit<Passage, "things"> {
  readonly things: readonly (Thing & { readonly spot: Spot })[];
}

const mostChangedParagraphs = 3000;

function entriesOf(passages: readonly Passage[], isLoose: boolean): { entries: Entry[]; rest: Entry["things"] } {
  const entries: Entry[] = [];
  let things: Entry["things"][number][] = [];
  for (const passage of passages) {
    const { spot, wording } = passage;
    things.push(...passage.things.map((thing) => ({ ...thing, spot })));
    if (wording) {
      entries.push({ ...passage, things });
      things = [];
    } else if (!isLoose && passage.things.length === 0) things.push({ noun: "empty paragraph", detail: "", spot });
  }
  return { entries, rest: things };
}

/** Compares two runs of paragraphs by their words, and then by the things in them. */
export function comparePassages(before: readonly Passage[], after: readonly Passage[], isLoose: boolean): Findings {
  const found: Findings = { problems: [], notes: [] };
  const [left, right] = [entriesOf(before, isLoose), entriesOf(after, isLoose)];
  const [a, b] = [left.entries, right.entries];
  const wordings = (entries: readonly Entry[]): string[] => entries.map(({ wording }) => wording);
  const thingsOf = (entries: readonly Entry[]): Entry["things"] => entries.flatMap(({ things }) => things);
  let [atA, atB] = [0, 0];
  const passUntil = (end: number): void => {
    while (atA < end) compareTwins(a[atA++] as Entry, b[atB++] as Entry, found);
  };
  let [lost, added]: [Entry["things"], Entry["things"]] = [[], []];
  for (const [[fromA, toA], [fromB, toB]] of hunksOf(wordings(a), wordings(b), mostChangedParagraphs)) {
    passUntil(fromA);
    compareStretch(a.slice(fromA, toA), b.slice(fromB, toB), found);
    // What stood before a paragraph that came or went now belongs to the next.
    const [nextA, nextB] = [a[toA], b[toB]];
    [lost, added] = [thingsOf(a.slice(fromA, toA)), thingsOf(b.slice(fromB, toB))];
    if (nextA && nextB) {
      a[toA] = { ...nextA, things: [...lost, ...nextA.things] };
      b[toB] = { ...nextB, things: [...added, ...nextB.things] };
      [lost, added] = [[], []];
    }
    [atA, atB] = [toA, toB];
  }
  passUntil(a.length);
  compareThings([...lost, ...left.rest], [...added, ...right.rest], found);
  // One number that changes takes all the later ones along.
  const later = new Set(
    found.problems
      .filter(({ before, after }) => [before, after].every((each) => each?.startsWith("clause number")))
      .slice(1),
  );
  return { ...found, problems: found.problems.filter((each) => !later.has(each)) };
}

function report(found: Findings, topic: Topic, message: string, spot: Spot, before: string, after: string): void {
  found.problems.push({ topic, message, ...whereIs(spot), before, after });
}

function compareTwins(a: Entry, b: Entry, found: Findings): void {
  compareThings(a.things, b.things, found);
  const text = clipped(a.wording, 200);
  if (a.pending !== b.pending)
    report(found, "earlier-work", "An earlier tracked change no longer covers the same words.", a.spot, text, text);
  a.recomputed.forEach((before, at) => {
    const after = b.recomputed[at] ?? "";
    if (before !== after)
      found.notes.push({ message: "A field was worked out anew.", ...whereIs(a.spot), before, after });
  });
}

function compareStretch(a: readonly Entry[], b: readonly Entry[], found: Findings): void {
  const joined = (entries: readonly Entry[]): string => entries.map(({ wording }) => wording).join(" ¶ ");
  const letters = (entries: readonly Entry[]): string =>
    entries.map(({ wording }) => wording.replace(/\s/g, "")).join("");
  if (a[0] && b[0] && a.length !== b.length && letters(a) === letters(b)) {
    const message = `${a.length < b.length ? "A paragraph was split" : "Paragraphs were joined"} without tracking.`;
    for (const { before, after } of excerptsOf(joined(a), joined(b)))
      report(found, "structure", message, a[0].spot, before, after);
    return;
  }
  for (const [x, y] of paired(a, b)) {
    if (x && y) {
      for (const { before, after } of excerptsOf(x.wording, y.wording))
        report(found, "wording", "The wording was changed without tracking.", x.spot, before, after);
    } else if (x) report(found, "wording", "Text was removed without tracking.", x.spot, x.wording, "");
    else if (y) report(found, "wording", "Text was added without tracking.", y.spot, "", y.wording);
  }
}

const lookahead = 30;

/** Pairs paragraphs that share half their words, and then those left over where they are as many on each side. */
function paired(a: readonly Entry[], b: readonly Entry[]): [Entry | undefined, Entry | undefined][] {
  const vocabulary = ({ wording }: Entry): Set<string> => new Set(wordsOf(wording).filter((word) => word !== " "));
  const later = b.map(vocabulary);
  const pairs: [Entry | undefined, Entry | undefined][] = [];
  let [doneA, doneB] = [0, 0];
  const flush = (toA: number, toB: number): void => {
    if (toA - doneA === toB - doneB) while (doneA < toA) pairs.push([a[doneA++], b[doneB++]]);
    while (doneA < toA) pairs.push([a[doneA++], undefined]);
    while (doneB < toB) pairs.push([undefined, b[doneB++]]);
  };
  a.forEach((entry, at) => {
    const words = [...vocabulary(entry)];
    const shares = later
      .slice(doneB, doneB + lookahead)
      .map((other) => words.filter((word) => other.has(word)).length / Math.max(words.length, other.size));
    const best = Math.max(...shares);
    if (!(best >= 0.5)) return;
    const partner = doneB + shares.indexOf(best);
    flush(at, partner);
    flush(at + 1, partner + 1);
  });
  flush(a.length, b.length);
  return pairs;
}

function compareThings(a: Entry["things"], b: Entry["things"], found: Findings): void {
  const added = [...b];
  const lost = a.filter(({ noun, detail }) => {
    const at = added.findIndex((each) => each.noun === noun && each.detail === detail);
    if (at >= 0) added.splice(at, 1);
    return at < 0;
  });
  for (const noun of new Set([...lost, ...added].map((each) => each.noun))) {
    const [was, is] = [lost, added].map((things) => things.filter((each) => each.noun === noun)) as [
      typeof lost,
      typeof lost,
    ];
    const verb = was.length === 0 ? "added" : is.length === 0 ? "removed" : "changed";
    const count = Math.max(was.length, is.length);
    const subject = count > 1 ? `${counted(count, noun)} were` : `${/^[aeiou]/.test(noun) ? "An" : "A"} ${noun} was`;
    const shown = (things: typeof lost): string =>
      [...new Set(things.map(({ detail }) => `${noun} ${detail}`.trim()))].join(", ");
    report(
      found,
      "structure",
      `${subject} ${verb} without tracking.`,
      (was[0] ?? is[0])?.spot as Spot,
      shown(was),
      shown(is),
    );
  }
}
