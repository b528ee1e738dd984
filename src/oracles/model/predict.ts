import type { Habit } from "../../base/protocol/capabilities.js";
import type { ApplyRequest, Decision, ResolveRequest } from "../../base/protocol/requests.js";
import { differences, firstDifference } from "../diff/diff.js";
import { severityOf } from "../diff/severity.js";
import { type Revision, stampKey } from "../view/revision.js";
import { mapStories, type View } from "../view/view.js";
import { applyEdits, applyVariants } from "./apply.js";
import { withoutEngineDefaults } from "./engine-defaults.js";
import { pendingIn, tableChanges } from "./pending.js";
import { type Choices, explore, type Policy, policyOf } from "./policy.js";
import { resolve } from "./resolve.js";
import { selectedBy, selectWhere } from "./selection.js";
import { withoutRescuedAnchors } from "./threads.js";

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

  constructor(habits: readonly Habit[] = []) {
    this.given = habits.includes("strikes-own-insertions") ? {} : { ownInsertion: "vanishes" };
    this.candidates = [this.given];
  }

  get policy(): Policy {
    return policyOf(this.candidates[0]);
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
    const prediction = this.predictUnderCandidates(before, request, actual);
    if (isAside) this.candidates = candidates;
    return prediction;
  }

  private predictUnderCandidates(before: View, request: ApplyRequest | ResolveRequest, actual: View): Prediction {
    const branches = this.candidates.flatMap((settled) => [
      ...explore(settled, (policy) => perform(before, request, policy)),
    ]);
    const exact = branches.filter(({ value }) => !firstDifference(value, actual, "after-edit"));
    if (exact[0]) {
      this.keep(exact);
      return { expected: exact[0].value, comparisons: [{ expected: exact[0].value, actual }], fits: true };
    }
    if (request.verb === "resolve") {
      const rescues = branches
        .filter(({ choices }) => choices.commentInRemovedText !== "removed")
        .map((branch) => ({ ...branch, actual: withoutRescuedAnchors(actual, before, branch.value) }))
        .filter((each) => each.actual !== actual && !firstDifference(each.value, each.actual, "after-edit"));
      if (rescues[0]) {
        this.keep(rescues);
        const { value: expected } = rescues[0];
        return { expected, comparisons: [{ expected, actual: rescues[0].actual }], fits: true };
      }
      // Against the nearest, the difference is the fault and not some answer to a disputed question.
      const [{ expected }] = branches
        .map(({ value }) => ({ expected: value, distance: distanceBetween(value, actual) }))
        .sort((a, b) => a.distance - b.distance) as [{ expected: View; distance: number }];
      return {
        expected,
        comparisons: [{ expected, actual }],
        fits: false,
        contradicts: this.contradiction(before, request, actual),
      };
    }
    const near = this.candidates.flatMap((settled) => [
      ...explore(settled, (policy) => nearestEdit(before, request, actual, policy)),
    ]);
    const fitting = near.filter(({ value }) => value.distance === 0);
    if (fitting.length > 0) this.keep(fitting);
    return ((fitting[0] ?? near.toSorted((a, b) => a.value.distance - b.value.distance)[0]) as { value: Prediction })
      .value;
  }

  private contradiction(before: View, request: ResolveRequest, actual: View): string | undefined {
    const settled: Record<string, string> = this.candidates[0] ?? {};
    if (Object.keys(settled).length === Object.keys(this.given).length) return undefined;
    for (const { choices, value } of explore(this.given, (policy) => perform(before, request, policy))) {
      if (firstDifference(value, actual, "after-edit")) continue;
      return Object.entries(choices).find(([name, answer]) => (settled[name] ?? answer) !== answer)?.[0];
    }
    return undefined;
  }

  private keep(fitting: readonly { choices: Choices }[]): void {
    this.candidates = fitting.map(({ choices }) => choices);
  }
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
    for (let pick = 1; best.distance > 0; pick++) {
      const expected = applyVariants(before, request, policy, picks.with(index, pick));
      if (!expected) break;
      const candidate = measure(expected);
      if (candidate.distance < best.distance) [best, picks] = [candidate, picks.with(index, pick)];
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
