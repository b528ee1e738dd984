import type { DefectRule } from "../oracles/validity/defects.js";
import type { Step } from "./evidence.js";
import type { Fault } from "./faults.js";
import type { Violation } from "./law.js";
import { causeOf } from "./signature.js";

export interface LawViolation extends Violation {
  readonly law: string;
  readonly precision: number;
  readonly echoes?: true | undefined;
  /** It sets several calls against each other, so a fault in any call of the round can explain it. */
  readonly spansCalls?: boolean;
}

const structural = new Set<string>([
  "empty-table",
  "cell-without-final-paragraph",
  "misplaced-element",
  "comment-range-without-reference",
  "missing-note",
  "missing-comment",
  "deleted-text-outside-deletion",
] satisfies DefectRule[]);

/** Of two answers to one disputed question, the wrong one may be the earlier. */
function spans({ spansCalls, step, law }: LawViolation): boolean {
  return spansCalls === true || (step.prediction?.contradicts !== undefined && law !== "validity");
}

function modeOf({ step: { request } }: LawViolation): string | undefined {
  return request.verb === "apply" ? request.mode : undefined;
}

/** One fault breaks many laws. Gives each breach of a round the breach that caused it, which may be itself. */
export function causesOf(breaches: readonly LawViolation[], steps: readonly Step[]): Map<LawViolation, LawViolation> {
  const ofOneCall = breaches.filter((breach) => !spans(breach)).sort((a, b) => b.precision - a.precision);
  const on = (step: Step | undefined): LawViolation[] => ofOneCall.filter((breach) => breach.step === step);
  const unqualified = ({ law, signature }: LawViolation): string => `${law} ${causeOf({ signature })}`;

  /** A damaging save is no excuse for what follows, which is judged against that save. */
  const inherited = (step: Step): LawViolation | undefined => {
    const earlier = steps.slice(0, steps.indexOf(step));
    const parent = earlier.find(
      ({ input, output }) => output?.bytes === step.input.bytes && output.bytes !== input.bytes,
    );
    return parent && parent.request.verb !== "save" ? (on(parent)[0] ?? inherited(parent)) : undefined;
  };

  /** The direct edit is made by the same code as the tracked one. */
  const whenTracked = (breach: LawViolation): LawViolation | undefined =>
    modeOf(breach) === "direct"
      ? ofOneCall.find((other) => modeOf(other) === "tracked" && other.law === breach.law)
      : undefined;

  /** One exception is one fault, whichever request met it. */
  const sameException = (breach: LawViolation): LawViolation | undefined =>
    breach.law === "totality" ? ofOneCall.find((other) => unqualified(other) === unqualified(breach)) : undefined;

  /** A broken structure cannot but differ from the model's. Lost wording is still told apart. */
  const brokenStructure = ({ step, law, signature }: LawViolation): LawViolation | undefined =>
    law === "validity" || law === "refusal" || causeOf({ signature }) === "text lost"
      ? undefined
      : on(step).find((other) => other.law === "validity" && structural.has(causeOf(other)));

  const rootOf = (breach: LawViolation): LawViolation => {
    const { step, law } = breach;
    const [first] = on(step);
    // A file can be both wrong and malformed, for two reasons, and knowing of one must not hide the other.
    const standsAlone = law === "validity" && step.possible;
    const earlier = spans(breach)
      ? (first ??
        ofOneCall.find((other) => other.law !== "refusal") ??
        breaches.find((other) => other.spansCalls) ??
        breaches.find(spans))
      : (inherited(step) ??
        on(step.control).find((other) => unqualified(other) === unqualified(breach)) ??
        whenTracked(breach) ??
        sameException(breach) ??
        brokenStructure(breach) ??
        (standsAlone ? undefined : first));
    return earlier && earlier !== breach ? rootOf(earlier) : breach;
  };
  return new Map(breaches.map((breach) => [breach, rootOf(breach)]));
}

/** The faults of a violation that the one under which it is filed does not explain. */
export function ownFaults(breach: LawViolation, cause: LawViolation): Fault[] {
  const faults = breach.faults.filter(({ isCause }) => isCause);
  if (breach === cause) return faults;
  const isDirectTwin = modeOf(breach) === "direct" && modeOf(cause) === "tracked";
  const isBeside = breach.step === cause.step || breach.step.control === cause.step || isDirectTwin;
  if (!isBeside || spans(breach) || breach.echoes || !breach.step.possible) return [];
  const untold = faults.filter(({ words }) => !cause.faults.some((each) => each.words === words));
  // A broken structure explains all but a revision that is left or lost.
  return cause.law === "validity" && breach.law !== "validity"
    ? untold.filter(({ isOfRevision }) => isOfRevision)
    : untold;
}
