import { differences, type Strictness } from "../oracles/diff/diff.js";
import type { Difference, Mismatch } from "../oracles/diff/difference.js";
import { mostSevere } from "../oracles/diff/severity.js";
import type { View } from "../oracles/view/view.js";
import { causeNamedBy } from "./cause.js";
import type { Evidence, Step } from "./evidence.js";
import type { Fault } from "./faults.js";
import { faultsIn, ofTrackedEdit, ownFault } from "./faults.js";
import type { Priority } from "./priority.js";

export interface Violation {
  readonly status: "violated";
  /** The call whose reply is wrong. */
  readonly step: Step;
  /** The cause, free of positions and text. With the law, it makes the finding's id. */
  readonly signature: string;
  readonly path: readonly string[];
  readonly expected: string;
  readonly actual: string;
  /** The signatures of the lesser differences that the same call made. */
  readonly lesser?: readonly string[];
  /** All that is wrong, the gravest first. */
  readonly faults: readonly Fault[];
  /** The calls that it sets against each other, if not `step` alone. */
  readonly calls?: readonly Step[];
  /** The two documents that were compared, where the law compares documents. */
  readonly views?: { readonly expected: View; readonly actual: View };
}

export type Outcome = { readonly status: "held" } | { readonly status: "skipped"; readonly reason: string } | Violation;

export interface Law {
  readonly id: string;
  readonly statement: string;
  /** Judges one call on its own. It says nothing of a call that is not its concern. */
  readonly checkStep?: (step: Step, strict: boolean) => Outcome[];
  /** Why it is skipped when no call was its concern. */
  readonly unexercised?: string;
  readonly check?: (evidence: Evidence) => Outcome;
  /** Whether `check` sets several calls against each other, any of which may be the one at fault. */
  readonly spansCalls?: true;
  /** How exactly it says what went wrong. Of the laws that one call breaks, the finding goes to the highest. */
  readonly precision: number;
  /** What it finds on a call that broke a more precise law is that law's fault again, and gets no narrow id. */
  readonly echoes?: true;
  /** Where its findings stand in a report, if that does not follow from the difference. */
  readonly priority?: Priority;
}

export const held: Outcome = { status: "held" };

export function skipped(reason: string): Outcome {
  return { status: "skipped", reason };
}

/** For what a law names itself. `a` is what was expected, and `words` tells its faults apart. */
export function violated(step: Step, mismatch: Mismatch, words?: string): Violation {
  const { path, a, b } = mismatch;
  const fault = ownFault(step, mismatch, words);
  return { status: "violated", step, signature: fault.family, path, expected: a, actual: b, faults: [fault] };
}

/** For the differences between two documents. The gravest names the finding. */
export function differing(step: Step, found: readonly Difference[], when?: string): Outcome {
  const gravest = mostSevere(found);
  if (!gravest) return held;
  // The mode and the decision are left out: an engine that gets one wrong nearly always gets its twin wrong too.
  const named = (each: Difference): string => `${step.request.verb}: ${causeNamedBy(each)}`;
  const { path, a, b } = gravest;
  const signature = named(gravest);
  const lesser = [...new Set(found.map(named))].filter((each) => each !== signature).sort();
  const faults = faultsIn(step, found, when);
  const violation = { status: "violated", step, signature, path, expected: a, actual: b, lesser } as const;
  return { ...violation, faults: faults.length > 0 ? faults : [{ ...ownFault(step, gravest), family: signature }] };
}

export function expectSame(step: Step, expected: View, actual: View, strictness: Strictness): Outcome {
  return showing(differing(step, [...differences(expected, actual, strictness)]), { views: { expected, actual } });
}

export function showing(outcome: Outcome, shown: Pick<Violation, "views" | "calls">): Outcome {
  return outcome.status === "violated" ? { ...outcome, ...shown } : outcome;
}

/** The first violation, or held if anything was checked at all. */
export function allOf(outcomes: readonly Outcome[], nothingToCheck: string): Outcome {
  const withStatus = (wanted: Outcome["status"]): Outcome | undefined =>
    outcomes.find(({ status }) => status === wanted);
  return withStatus("violated") ?? withStatus("held") ?? withStatus("skipped") ?? skipped(nothingToCheck);
}

/** A message less its quoted text, paths and numbers, so that one exception is one finding. */
export function gist(reason: string): string {
  return (reason.split("\n")[0] ?? "").replace(/(["'`]).*?\1|[“‘].*?[”’]|\S*[/\\]\S*|\w*\d\w*/g, "…").slice(0, 80);
}

/** Whether a plain save of the step's input does the same harm, which is `roundtrip`'s to report. */
export function madeBySaving({ control }: Step): (difference: Difference) => boolean {
  const damage = control?.output ? [...differences(control.input.view, control.output.view, "after-edit")] : [];
  const families = new Set(damage.map(causeNamedBy));
  const affected = new Set(damage.flatMap((each) => each.details().map(({ what }) => what)));
  return (difference) =>
    families.has(causeNamedBy(difference)) &&
    difference.details().every(({ what, isCause }) => !isCause || affected.has(what));
}

/** Sets a step's output beside the model's. */
export function matchesModel(step: Step): Outcome[] {
  const { fits, contradicts, comparisons = [] } = step.prediction ?? {};
  if (fits) return [held];
  const isExcused = madeBySaving(step);
  const outcomes = comparisons.flatMap((views): Outcome[] => {
    const found = [...differences(views.expected, views.actual, "after-edit")];
    const own = found.filter((each) => !isExcused(each));
    const gravest = mostSevere(own);
    if (!gravest) return found.length > 0 ? [skipped("a plain save changes the document in the same way")] : [];
    if (contradicts)
      return [{ ...violated(step, { ...gravest, signature: `${contradicts} answered both ways` }), views }];
    return [showing(differing(step, own), { views })];
  });
  if (comparisons.length < 2) return outcomes;
  const faultsOn = (side: number): readonly Fault[] =>
    outcomes.flatMap((each) => ("views" in each && each.views === comparisons[side] ? each.faults : []));
  const named = ofTrackedEdit(step, faultsOn(0), faultsOn(1));
  return outcomes.map((each) => ("views" in each ? { ...each, faults: each.faults.map(named) } : each));
}
