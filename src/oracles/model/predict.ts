import type { Habit } from "../../base/protocol/capabilities.js";
import type { ApplyRequest, Decision, ResolveRequest } from "../../base/protocol/requests.js";
import { differences, firstDifference } from "../diff/diff.js";
import { severityOf } from "../diff/severity.js";
import { type Revision, stampKey } from "../view/revision.js";
import { mapStories, type View } from "../view/view.js";
import { applyEdits, applyVariants } from "./apply.js";
import { withoutEngineDefaults } from "./engine-defaults.js";
import { pendingIn, tableChanges } from "./pending.js";
import {
  type Branch,
  binding,
  type Choices,
  departuresIn,
  explore,
  type Policy,
  policyOf,
  wordsAnswers,
} from "./policy.js";
import { resolve } from "./resolve.js";
import { selectedBy, selectWhere } from "./selection.js";
import { commentsOf, withoutStaleEntries } from "./threads.js";

export interface Comparison {
  readonly expected: View;
  readonly actual: View;
}

/** What the model makes of one request, set beside what the engine made of it. */
export interface Prediction {
  readonly expected: View;
  /** The pairs that must be the same for the engine to be right. */
  readonly comparisons: readonly Comparison[];
  /** Whether they all are. */
  readonly fits: boolean;
  /** A switch whose other answer would fit, had the engine not given this one earlier in the lifecycle. */
  readonly contradicts?: string | undefined;
  /** The harmless ways in which a resolution that fits is not Word's. */
  readonly departures?: readonly string[];
}

/** The revisions of `after` whose author and date no revision of `before` has. */
export function freshRevisions(before: View, after: View): Set<Revision> {
  const earlier = new Set(pendingIn(before).map(({ revision }) => stampKey(revision)));
  const fresh = selectWhere(after, (revision) => !earlier.has(stampKey(revision)));
  // A grid change has neither, and is as fresh as the cells that came or went with it.
  for (const changes of [...new Set(pendingIn(after).map(({ story }) => story))].flatMap(tableChanges)) {
    if (!changes.some((each) => fresh.has(each) && (each.kind === "cellIns" || each.kind === "cellDel"))) continue;
    for (const each of changes) if (each.kind === "tblGridChange") fresh.add(each);
  }
  return fresh;
}

export function perform(view: View, request: ApplyRequest | ResolveRequest, policy: Policy): View {
  if (request.verb === "apply") return applyEdits(view, request, policy);
  return resolve(view, request.decision, selectedBy(view, request.select), policy);
}

/** Follows one lifecycle, and keeps the policies that explain all that the engine has done in it. */
export class Predictor {
  private candidates: readonly Choices[];

  private readonly given: Choices;

  /** Where Word's answer is known, each call is judged by itself. These are the answers that the engine last gave. */
  private latest: Choices = {};

  constructor(habits: readonly Habit[] = []) {
    this.given = habits.includes("strikes-own-insertions") ? {} : { ownInsertion: "vanishes" };
    this.candidates = [this.given];
  }

  get policy(): Policy {
    return policyOf({ ...this.latest, ...this.candidates[0] });
  }

  /** A faulty result can look like an answer to a disputed question, and must not convict a later, sound one. */
  forget(): void {
    this.candidates = [this.given];
  }

  /** The prediction that fits `actual`, or the nearest if none does. */
  predict(before: View, request: ApplyRequest | ResolveRequest, actual: View): Prediction {
    // No later step builds on a direct edit, and `accept-direct` says whether it agrees with the tracked one.
    const isAside = request.verb === "apply" && request.mode === "direct";
    const { candidates } = this;
    if (isAside) this.candidates = [this.given];
    const prediction =
      request.verb === "resolve"
        ? this.predictResolution(before, request, actual)
        : this.predictEdits(before, request, actual);
    if (isAside) this.candidates = candidates;
    return prediction;
  }

  private branches<Value>(fixed: Choices, compute: (policy: Policy) => Value): Branch<Value>[] {
    return this.candidates.flatMap((settled) => [...explore({ ...settled, ...fixed }, compute)]);
  }

  private predictResolution(before: View, request: ResolveRequest, actual: View): Prediction {
    let pairs: Branch<Comparison>[] = [];
    // Most results are Word's, and the other answers are many.
    for (const fixed of [wordsAnswers, binding]) {
      pairs = this.branches(fixed, (policy) => comparisonOf(before, perform(before, request, policy), actual));
      const fitting = pairs
        .filter(({ value }) => !firstDifference(value.expected, value.actual, "after-edit"))
        .map((branch) => ({ ...branch, departures: departuresIn(branch.choices) }))
        .sort((a, b) => a.departures.length - b.departures.length);
      const [best] = fitting;
      if (!best) continue;
      this.keep(fitting);
      if (fixed === binding) this.latest = { ...this.latest, ...best.choices };
      const departures = [...best.departures, ...(leavesParts(before, actual) ? ["removed-part-kept"] : [])];
      return { expected: best.value.expected, comparisons: [best.value], fits: true, departures };
    }
    // Against the nearest, the difference is the fault and not some answer to a disputed question.
    const [nearest] = pairs
      .map(({ value }) => ({ value, distance: distanceBetween(value.expected, value.actual) }))
      .sort((a, b) => a.distance - b.distance)
      .map(({ value }) => value) as [Comparison];
    const contradicts = this.contradiction(before, request, actual);
    return { expected: nearest.expected, comparisons: [nearest], fits: false, contradicts };
  }

  private predictEdits(before: View, request: ApplyRequest, actual: View): Prediction {
    let near: Branch<Prediction & { distance: number }>[] = [];
    for (const fixed of [wordsAnswers, {}]) {
      const exact = this.branches(fixed, (policy) => perform(before, request, policy)).filter(
        ({ value }) => !firstDifference(value, actual, "after-edit"),
      );
      if (exact[0]) {
        this.keep(exact);
        return { expected: exact[0].value, comparisons: [{ expected: exact[0].value, actual }], fits: true };
      }
      near = this.branches(fixed, (policy) => nearestEdit(before, request, actual, policy));
      const fitting = near.filter(({ value }) => value.distance === 0);
      if (!fitting[0]) continue;
      this.keep(fitting);
      return fitting[0].value;
    }
    return (near.toSorted((a, b) => a.value.distance - b.value.distance)[0] as Branch<Prediction>).value;
  }

  private contradiction(before: View, request: ResolveRequest, actual: View): string | undefined {
    const settled: Record<string, string> = this.candidates[0] ?? {};
    if (Object.keys(settled).length === Object.keys(this.given).length) return undefined;
    for (const { choices, value } of explore({ ...this.given, ...binding }, (policy) =>
      perform(before, request, policy),
    )) {
      if (firstDifference(value, actual, "after-edit")) continue;
      return Object.entries(choices).find(([name, answer]) => (settled[name] ?? answer) !== answer)?.[0];
    }
    return undefined;
  }

  private keep(fitting: readonly { choices: Choices }[]): void {
    const open = fitting.map(({ choices }) =>
      Object.entries(choices)
        .filter(([name]) => !(name in wordsAnswers))
        .sort(),
    );
    this.candidates = [...new Map(open.map((each) => [each.join(), Object.fromEntries(each)])).values()];
  }
}

/** Nobody recorded whether a removed comment's entries in other parts go with it. */
function comparisonOf(before: View, expected: View, actual: View): Comparison {
  return commentsOf(expected).length < commentsOf(before).length
    ? { expected: withoutStaleEntries(expected), actual: withoutStaleEntries(actual) }
    : { expected, actual };
}

/** Word saves no picture or header that nothing refers to any more. */
function leavesParts(before: View, after: View): boolean {
  // A leftover is named by its content, which changes if it has revisions of its own. So they are counted.
  const count = ({ leftovers }: View): number =>
    leftovers.filter((each) => /^(part|relationship to (image|header|footer)) /.test(each)).length;
  return count(after) > count(before);
}

/** Of two results that differ in as many places, the one with the lesser differences shows the fault and no liberty. */
function distanceBetween(expected: View, actual: View): number {
  return [...differences(expected, actual, "after-edit")].reduce((sum, each) => sum + 100 - severityOf(each), 0);
}

/** Tries each edit's variants in turn, and keeps the nearest. The edits are disjoint, so one pass is enough. */
function nearestEdit(
  before: View,
  request: ApplyRequest,
  actual: View,
  policy: Policy,
): Prediction & { distance: number } {
  const sides = (view: View): View[] =>
    (request.mode === "direct" ? [view] : bothWays(before, view, policy)).map((side) =>
      withoutEngineDefaults(side, before, request),
    );
  const actualSides = sides(actual);
  const measure = (expected: View): Prediction & { distance: number } => {
    const comparisons = sides(expected).map((side, index) => ({ expected: side, actual: actualSides[index] as View }));
    const distance = comparisons.reduce((sum, pair) => sum + distanceBetween(pair.expected, pair.actual), 0);
    return { expected, comparisons, distance, fits: distance === 0 };
  };

  let picks = request.edits.map(() => 0);
  let best = measure(applyEdits(before, request, policy));
  for (const index of picks.keys()) {
    if (best.fits) break;
    let pick = 0;
    for (const expected of applyVariants(before, request, policy, picks.with(index, 1), index)) {
      const candidate = measure(expected);
      pick++;
      if (candidate.distance < best.distance) [best, picks] = [candidate, picks.with(index, pick)];
      if (best.fits) break;
    }
  }
  return best;
}

/**
 * A view with its fresh revisions accepted, and with them rejected. Two redlines that agree both ways differ only
 * in how finely they mark a change, and in which order.
 */
function bothWays(before: View, after: View, policy: Policy): View[] {
  const fresh = freshRevisions(before, after);
  const isFreshInsertion = (each: Revision): boolean => each.kind === "ins" && !each.of && fresh.has(each);
  // An insertion nested in an earlier one is not part of it.
  const unnested = mapStories(after, (story) => {
    const isNested = (revisions: readonly Revision[]): boolean =>
      revisions.some(isFreshInsertion) && revisions.some(isOuter);
    const isOuter = (each: Revision): boolean =>
      (each.kind === "ins" || each.kind === "moveTo") && !each.of && !fresh.has(each);
    if (!story.tokens.some(({ revisions }) => isNested(revisions))) return story;
    const tokens = story.tokens.map((each) =>
      isNested(each.revisions) ? { ...each, revisions: each.revisions.filter((one) => !isOuter(one)) } : each,
    );
    return { ...story, tokens };
  });
  return (["accept", "reject"] satisfies Decision[]).map((decision) => resolve(unnested, decision, fresh, policy));
}
