import type { Selection } from "../model/resolve.js";
import { selectWhere } from "../model/selection.js";
import { isChange, type Revision } from "../view/revision.js";
import type { Token } from "../view/token.js";
import type { View } from "../view/view.js";
import { align, lineEnd, type Unit } from "./align.js";
import { type Outcome, outcomesIn } from "./outcomes.js";
import { type Proposal, proposalsIn } from "./proposals.js";
import { streamsOf } from "./streams.js";

export interface Redline {
  readonly view: View;
  /** The revisions that count. By default, all. */
  readonly selection?: Selection;
}

export interface Verdict {
  readonly proposal: Proposal;
  readonly isReproduced: boolean;
}

/** A unit of the before-document, by its index on each side. */
type Post = readonly [original: number, replay: number];

interface Course {
  readonly original: readonly Outcome[];
  readonly replay: readonly Outcome[];
  /** In order, with one before the start and one after the end. */
  readonly posts: readonly Post[];
}

/**
 * Judges each proposal of `original` against another redline of the same before-document. It is reproduced if, in some
 * stretch of the before-document around it, the replay proposes something, and accepting that gives what accepting the
 * original gives: this proposal alone, or all that the stretch holds. So it does not matter how finely either is marked.
 * With `wordingOnly`, formats count only for a proposal that changes one.
 */
export function judgeProposals(original: Redline, replay: Redline, { wordingOnly = false } = {}): Verdict[] {
  const outcomesOf = ({ view, selection = selectWhere(view, () => true) }: Redline): ((stream: string) => Outcome[]) =>
    outcomesIn(view, selection);
  const proposals = proposalsIn(original.view, original.selection);
  if (proposals.length === 0) return [];
  const owners = new Map<Revision, Proposal>(
    proposals.flatMap((proposal) => proposal.map(({ revision }) => [revision, proposal] as const)),
  );
  const [left, right] = [outcomesOf(original), outcomesOf(replay)];
  const results = new Map<Proposal, boolean>();
  for (const [name, placed] of streamsOf(original.view)) {
    if (!placed.some(({ token }) => token.revisions.some((each) => owners.has(each)))) continue;
    const course = courseOf(left(name), right(name));
    for (const [proposal, places] of placesOf(course, owners)) {
      const formats = !wordingOnly || proposal.some(({ revision }) => isChange(revision.kind));
      const isOwn = ({ revisions }: Outcome): boolean => revisions.some((each) => owners.get(each) === proposal);
      const isMet = places.every((place) =>
        stretchesAround(course, place).some((stretch) => agreeIn(course, stretch, isOwn, formats)),
      );
      results.set(proposal, isMet && (results.get(proposal) ?? true));
    }
  }
  return proposals.map((proposal) => ({ proposal, isReproduced: results.get(proposal) ?? false }));
}

function courseOf(original: readonly Outcome[], replay: readonly Outcome[]): Course {
  const [a, b] = [original, replay].map((outcomes) =>
    outcomes.flatMap(({ rejected }, at) => (rejected ? [at] : [])),
  ) as [number[], number[]];
  const unitsOf = (outcomes: readonly Outcome[], indices: number[]): Unit[] =>
    indices.map((at) => ({
      what: (outcomes[at] as Outcome).what,
      pending: "",
      inserters: [],
      isOptional: false,
      isEdge: true,
    }));
  const partners = align(unitsOf(original, a), unitsOf(replay, b));
  const paired = a.flatMap((at, index): Post[] => {
    const partner = b[partners[index] as number];
    return partner === undefined ? [] : [[at, partner]];
  });
  return { original, replay, posts: [[-1, -1], ...paired, [original.length, replay.length]] };
}

/** All that lies strictly between two posts. */
type Stretch = [from: number, to: number];

/** A move has two places, and most proposals one. */
function placesOf({ original, posts }: Course, owners: ReadonlyMap<Revision, Proposal>): Map<Proposal, Stretch[]> {
  const places = new Map<Proposal, Stretch[]>();
  let next = 1;
  original.forEach(({ revisions }, at) => {
    while ((posts[next] as Post)[0] < at) next++;
    const [from, to] = [next - 1, (posts[next] as Post)[0] === at ? next + 1 : next];
    for (const revision of revisions) {
      const proposal = owners.get(revision) as Proposal;
      const own = places.get(proposal) ?? [];
      const last = own.at(-1);
      if (last && from < last[1]) last[1] = to;
      else own.push([from, to]);
      places.set(proposal, own);
    }
  });
  return places;
}

/** The place itself, and then wider on either side: by a word, by three, to its paragraph, and by one paragraph more. */
function stretchesAround({ original, posts }: Course, [from, to]: Stretch): Stretch[] {
  const stops = (start: number, step: 1 | -1): number[] => {
    const found = new Set([start]);
    let [at, spaces, marks] = [start, 0, 0];
    for (; at > 0 && at < posts.length - 1; at += step) {
      const { what } = original[(posts[at] as Post)[0]] as Outcome;
      if (what === " " && [1, 2, 4].includes(++spaces)) found.add(at);
      if (what !== lineEnd) continue;
      found.add(at).add(at + step);
      if (++marks === 2) break;
    }
    return [...found.add(at)];
  };
  const ends = stops(to, 1);
  return stops(from, -1).flatMap((start) => ends.map((end): Stretch => [start, end]));
}

function agreeIn(course: Course, [from, to]: Stretch, isOwn: (outcome: Outcome) => boolean, formats: boolean): boolean {
  const [start, end] = [course.posts[from] as Post, course.posts[to] as Post];
  const replay = course.replay.slice(start[1] + 1, end[1]);
  if (!replay.some(({ revisions }) => revisions.length > 0)) return false;
  const made = replay.filter(({ accepted }) => accepted);
  const original = course.original.slice(start[0] + 1, end[0]);
  const gives = (result: (outcome: Outcome) => Token | undefined): boolean => {
    const wanted = original.filter(result);
    return (
      wanted.length === made.length &&
      wanted.every((each, at) => {
        const [x, y] = [result(each) as Token, made[at]?.accepted as Token];
        return (
          each.what === made[at]?.what && x.element.key === y.element.key && (!formats || x.format.key === y.format.key)
        );
      })
    );
  };
  return gives(({ accepted }) => accepted) || gives((each) => (isOwn(each) ? each.accepted : each.rejected));
}
