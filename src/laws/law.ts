import { differences, type Strictness } from "../oracles/diff/diff.js";
import type { Difference } from "../oracles/diff/difference.js";
import { mostSevere } from "../oracles/diff/severity.js";
import type { View } from "../oracles/view/view.js";
import { causeNamedBy } from "./cause.js";
import type { Evidence, Step } from "./evidence.js";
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
  /** Where its findings stand in a report, if that does not follow from the difference. */
  readonly priority?: Priority;
}

export const held: Outcome = { status: "held" };

export function skipped(reason: string): Outcome {
  return { status: "skipped", reason };
}

/** `a` is what was expected. */
export function violated(step: Step, { signature, path, a, b }: Difference): Violation {
  // The mode and the decision are left out: an engine that gets one wrong nearly always gets its twin wrong too.
  const { verb } = step.request;
  return {
    status: "violated",
    step,
    signature: `${verb}: ${causeNamedBy({ signature, path })}`,
    path,
    expected: a,
    actual: b,
  };
}

/** For a call that writes a whole document anew, and so may damage it in many ways at once. */
export function withLesser(violation: Violation, all: readonly Difference[]): Violation {
  const signatures = new Set(all.map((each) => violated(violation.step, each).signature));
  return { ...violation, lesser: [...signatures].filter((each) => each !== violation.signature).sort() };
}

export function expectSame(step: Step, expected: View, actual: View, strictness: Strictness): Outcome {
  const difference = mostSevere(differences(expected, actual, strictness));
  return difference ? { ...violated(step, difference), views: { expected, actual } } : held;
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

/** The sorts of difference that a plain save of the step's input shows too. They are `roundtrip`'s to report. */
export function madeBySaving({ control }: Step): Set<string> {
  const damage = control?.output ? differences(control.input.view, control.output.view, "after-edit") : [];
  return new Set([...damage].map(causeNamedBy));
}

/** Sets a step's output beside the model's. */
export function matchesModel(step: Step): Outcome[] {
  if (step.prediction?.fits) return [held];
  const excused = madeBySaving(step);
  const contradicted = step.prediction?.contradicts;
  const named = (difference: Difference): Difference =>
    contradicted ? { ...difference, signature: `${contradicted} answered both ways` } : difference;
  return (step.prediction?.comparisons ?? []).flatMap((views) => {
    const found = [...differences(views.expected, views.actual, "after-edit")];
    const difference = mostSevere(found.filter((each) => !excused.has(causeNamedBy(each))));
    if (difference) return [{ ...violated(step, named(difference)), views }];
    return found.length > 0 ? [skipped("a plain save changes the document in the same way")] : [];
  });
}
