import { firstDifference, type Strictness } from "../oracles/diff/diff.js";
import type { Difference } from "../oracles/diff/difference.js";
import type { View } from "../oracles/view/view.js";
import type { Evidence, Step } from "./evidence.js";

export interface Violation {
  readonly status: "violated";
  /** The call whose reply is wrong. */
  readonly step: Step;
  /** The cause, free of positions and text. With the law, it makes the finding's id. */
  readonly signature: string;
  readonly path: readonly string[];
  readonly expected: string;
  readonly actual: string;
}

export type Outcome = { readonly status: "held" } | { readonly status: "skipped"; readonly reason: string } | Violation;

export interface Law {
  readonly id: string;
  readonly statement: string;
  readonly check: (evidence: Evidence) => Outcome;
}

export const held: Outcome = { status: "held" };

export function skipped(reason: string): Outcome {
  return { status: "skipped", reason };
}

/** `a` is what was expected. */
export function violated(step: Step, { signature, path, a, b }: Difference): Violation {
  const { request } = step;
  const verb = request.verb === "apply" ? request.mode : request.verb === "resolve" ? request.decision : request.verb;
  return { status: "violated", step, signature: `${verb}: ${signature}`, path, expected: a, actual: b };
}

export function expectSame(step: Step, expected: View, actual: View, strictness: Strictness): Outcome {
  const difference = firstDifference(expected, actual, strictness);
  return difference ? violated(step, difference) : held;
}

/** The first violation, or held if anything was checked at all. */
export function allOf(outcomes: readonly Outcome[], nothingToCheck: string): Outcome {
  const withStatus = (wanted: Outcome["status"]): Outcome | undefined =>
    outcomes.find(({ status }) => status === wanted);
  return withStatus("violated") ?? withStatus("held") ?? skipped(nothingToCheck);
}

/** Sets a step's output beside the model's. */
export function matchesModel(step: Step): Outcome[] {
  return (step.prediction?.comparisons ?? []).map(({ expected, actual }) =>
    expectSame(step, expected, actual, "after-edit"),
  );
}
