import { proposalsIn } from "../../oracles/proposals/proposals.js";
import { memoized } from "../../oracles/view/memoized.js";
import type { Revision } from "../../oracles/view/revision.js";
import { type Token, textOf } from "../../oracles/view/token.js";
import type { Story } from "../../oracles/view/view.js";
import { blocksOf, excerptOf } from "../../results/excerpts/excerpt.js";
import { type Line, linesOf } from "../../results/excerpts/lines.js";
import type { Block } from "../../results/excerpts/schema.js";
import { adds, removes } from "./atoms.js";
import { coveredBy, describeChange, describeComment, revisionsOf } from "./changes.js";
import type { Comment } from "./comments.js";
import type { Age } from "./lineage.js";
import { type Spot, spotOf } from "./places.js";
import type { Change } from "./result.js";
import type { Tagged } from "./tagged.js";

/** A new tracked change or comment. */
export interface Proposed {
  readonly change: Change;
  /** The change once for each name on it, with the part that bears that name. */
  readonly signatures: readonly Change[];
  /** The kinds of story that it lies in, and the paragraphs that it touches, as they read without the new changes. */
  readonly stories: readonly string[];
  readonly paragraphs: readonly string[];
  readonly spots: readonly Spot[];
  draw(): Block[];
}

/** For each token, the line that it lies in. */
const linesIn = memoized(({ tokens }: Story): Line[] => linesOf(tokens).flatMap((line) => line.tokens.map(() => line)));

function linesAt(spots: readonly Spot[]): Line[] {
  return [...new Set(spots.flatMap(({ story, at }) => linesIn(story)[at] ?? []))];
}

/** Returns a function that gives the paragraphs at some spots, with only the tokens that `counts` lets through. */
export function paragraphTexts(counts: (token: Token) => boolean): (spots: readonly Spot[]) => string[] {
  const known = new Map<Line, string>();
  const textIn = (line: Line): string =>
    known.get(line) ?? (known.set(line, line.tokens.filter(counts).map(textOf).join("")).get(line) as string);
  return (spots) => {
    const texts = linesAt(spots).map(textIn).filter(Boolean);
    return texts.length > 0 ? texts : [""];
  };
}

export function proposedIn({ view, select }: Tagged<Age>, comments: readonly Comment[]): Proposed[] {
  const fresh = select("new");
  const textsAt = paragraphTexts(
    ({ revisions }) => !revisions.some((each) => (fresh.has(each) ? adds(each) : removes(each))),
  );
  const entry = (change: Change, signatures: Change[], spots: Spot[], isOwn: (token: Token) => boolean): Proposed => {
    const lines = linesAt(spots);
    const draw = (): Block[] => {
      const excerpt = excerptOf(lines, [0, lines.length]);
      for (const atom of excerpt.lines.flatMap(({ atoms }) => atoms))
        atom.differs = atom.token.kind !== "marker" && isOwn(atom.token);
      return blocksOf(excerpt);
    };
    return {
      change,
      signatures,
      spots,
      stories: spots.map(({ story }) => story.kind),
      paragraphs: textsAt(spots),
      draw,
    };
  };

  const changes = proposalsIn(view, fresh).map((proposal) => {
    const revisions = revisionsOf(proposal);
    const change = describeChange(view, revisions);
    const signed = revisions.filter(({ author, kind }) => author || kind !== "tblGridChange");
    const names = [...new Set(signed.map(({ author }) => author))];
    const by = (name: string): Revision[] => signed.filter(({ author }) => author === name);
    const signatures = names.length > 1 ? names.map((name) => describeChange(view, by(name))) : [change];
    const own = new Set(revisions);
    const isOwn = (token: Token): boolean => token.revisions.some((each) => own.has(each));
    // A note goes with its reference, and is no place of its own.
    const covered = coveredBy(view, revisions).filter(
      ({ token, around }) => token.kind !== "close" && !around.some((each) => each.link && isOwn(each)),
    );
    return entry(
      change,
      signatures,
      covered.map((each) => spotOf(view, each)),
      isOwn,
    );
  });
  const remarks = comments.map((comment) => {
    const change = describeComment(comment);
    const isOwn = ({ link }: Token): boolean => link === `comment ${comment.story.id}`;
    return entry(change, [change], comment.spot ? [comment.spot] : [], isOwn);
  });
  return [...changes, ...remarks];
}
