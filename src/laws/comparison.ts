import { differences } from "../oracles/diff/diff.js";
import type { Difference } from "../oracles/diff/difference.js";
import { contextOf } from "../oracles/diff/normalize.js";
import { mostSevere } from "../oracles/diff/severity.js";
import { pendingIn } from "../oracles/model/pending.js";
import { explore, type Policy } from "../oracles/model/policy.js";
import { isProducerDefault, mayPlaceMarkers, withoutInheritedNumbering } from "../oracles/model/redline-tolerances.js";
import { resolve } from "../oracles/model/resolve.js";
import { selectWhere } from "../oracles/model/selection.js";
import type { Document } from "../oracles/reader.js";
import { inScope } from "../oracles/token-rules/scope.js";
import type { Revision } from "../oracles/view/revision.js";
import { textSections } from "../oracles/view/sections.js";
import type { Token } from "../oracles/view/token.js";
import { mapStories, type Story, type View } from "../oracles/view/view.js";
import { causeNamedBy } from "./cause.js";
import type { Step } from "./evidence.js";
import type { Violation } from "./law.js";
import { differing, held, type Law, madeBySaving, type Outcome, skipped, violated } from "./law.js";

interface Side {
  readonly expected: View;
  readonly actual: View;
  readonly found: readonly Difference[];
}

const marksOf = ({ tokens }: Story): Token[] => tokens.filter(({ kind }) => kind === "mark");

function sideOf(expected: View, actual: View): Side {
  const found = [...differences(expected, actual, "after-edit")];
  return { expected, actual, found: found.filter((each) => !isProducerDefault(each, expected, actual)) };
}

/**
 * The accepted redline beside the revised document. The marks that the comparison inserted stay pending, and their
 * counterparts are flagged alike, so that the boundaries of that scope can tell them from all others.
 */
function acceptedInScope(redline: View, revised: View, author: string, policy: Policy): Side {
  const stories = [...textSections(redline).values()].map(({ story }) => story);
  const made = new Set<Revision>(
    stories.flatMap(marksOf).flatMap(({ revisions }) => revisions.filter(({ kind, of }) => kind === "ins" && !of)),
  );
  const others = selectWhere(redline, (each) => !made.has(each));
  const accepted = resolve(redline, "accept", others, policy);
  const labels = new Map([...textSections(revised)].map(([label, { story }]) => [story, label]));
  const flagged = mapStories(revised, (story) => {
    const twin = textSections(accepted).get(labels.get(story) ?? "")?.story;
    const marks = twin ? marksOf(twin) : [];
    const flag = (each: Token): Token => ({ ...each, revisions: marks.shift()?.revisions ?? [] });
    return twin ? { ...story, tokens: story.tokens.map((each) => (each.kind === "mark" ? flag(each) : each)) } : story;
  });
  const scope = { "comparison-paragraphs": author };
  return sideOf(inScope(flagged, scope), inScope(accepted, scope));
}

function sidesOf(original: View, revised: View, redline: View, author: string, policy: Policy): Side[] {
  const all = selectWhere(redline, () => true);
  const accepted = sideOf(revised, resolve(redline, "accept", all, policy));
  const scoped = accepted.found.length > 0 ? acceptedInScope(redline, revised, author, policy) : accepted;
  const sides = [
    sideOf(original, resolve(redline, "reject", all, policy)),
    scoped.found.length < accepted.found.length ? { ...accepted, found: scoped.found } : accepted,
  ];
  return sides.map((side) => {
    const others = side.found.filter((each) => causeNamedBy(each) !== "marker lost or moved");
    const isFree = others.length < side.found.length && mayPlaceMarkers(original, revised, side.actual);
    return isFree ? { ...side, found: others } : side;
  });
}

function leadsBothWays(step: Step): Outcome[] {
  const { request, input, revised, output } = step;
  if (request.verb !== "compare") return [];
  if (!revised || !output) return [skipped("the engine gave no redline")];
  const renumbers = pendingIn(output.view).some(({ revision }) => revision.kind === "numberingChange");
  const viewOf = ({ view }: Document): View => (renumbers ? withoutInheritedNumbering(view) : view);
  const [original, wanted, redline] = [viewOf(input), viewOf(revised), viewOf(output)];
  const distance = (sides: Side[]): number => sides.reduce((sum, { found }) => sum + found.length, 0);
  let nearest: Side[] | undefined;
  for (const { value } of explore({}, (policy) => sidesOf(original, wanted, redline, request.author, policy))) {
    if (!nearest || distance(value) < distance(nearest)) nearest = value;
    if (distance(value) === 0) break;
  }
  const sides = nearest ?? [];

  const isExcused = madeBySaving(step);
  const all = sides.flatMap(({ found }) => found).filter((each) => !isExcused(each));
  const difference = mostSevere(all);
  const side = sides.find(({ found }) => difference && found.includes(difference));
  if (difference && side) {
    const expected = side === sides[0] ? "rejected, as in the original" : "accepted, as in the revised";
    const violation = differing(step, all) as Violation;
    const views = { expected: side.expected, actual: side.actual };
    return [{ ...violation, expected: `${violation.expected} (${expected})`, views }];
  }

  const isMasked = contextOf(redline).masks.some(({ field }) => field === "author");
  const stranger = pendingIn(redline).find(({ revision }) => revision.author && revision.author !== request.author);
  if (stranger && !isMasked) {
    const { kind, author } = stranger.revision;
    return [violated(step, { signature: "wrong author", path: [kind, "author"], a: request.author, b: author })];
  }
  return [distance(sides) > 0 ? skipped("a plain save changes the document in the same way") : held];
}

export const comparison: Law = {
  id: "comparison",
  precision: 50,
  statement: "Rejecting the redline of two documents gives the first, and accepting it gives the second.",
  unexercised: "the engine does not compare",
  checkStep: leadsBothWays,
};
