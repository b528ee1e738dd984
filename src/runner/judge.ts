import { sha256 } from "../corpus/census.js";
import type { Step } from "../laws/evidence.js";
import type { Law, Violation } from "../laws/law.js";
import { boundariesFired } from "../oracles/diff/diff.js";
import { defectsAdded } from "../oracles/validity/defects.js";
import type { LoggedRound, LoggedViolation } from "./log-format.js";
import type { PlayedRound, RoundPlan } from "./round.js";

export interface Judged {
  readonly logged: LoggedRound;
  readonly violations: readonly { readonly step: Step; readonly logged: LoggedViolation }[];
}

function logViolation(law: string, { step, signature, path, expected, actual }: Violation): LoggedViolation {
  return {
    finding: `${law}-${sha256(signature).slice(0, 6)}`,
    law,
    signature,
    during: step.purpose,
    path: [...path],
    expected,
    actual,
  };
}

const editStatus = { ok: "applied", refused: "refused", unsupported: "unsupported", error: "failed" } as const;

/** Checks the laws on one round, and puts what they say into the log's form. */
export function judgeRound(
  laws: readonly Law[],
  { start, twin }: RoundPlan,
  { evidence, placement }: PlayedRound,
): Judged {
  const { steps, tracked, consumer } = evidence;
  const warnings = steps
    .flatMap(({ input, output }) => defectsAdded(input.defects, output?.defects ?? []))
    .filter(({ severity }) => severity === "warning");
  const logged: LoggedRound = {
    requests: sha256(JSON.stringify(steps.map(({ request }) => request))).slice(0, 16),
    edits: placement.edits.map(({ edit, places }) => ({
      kind: edit.kind,
      places: [...places],
      status: editStatus[tracked?.reply.status ?? "error"],
    })),
    held: [],
    skipped: {},
    violated: [],
    boundaries: boundariesFired(start.view, twin.view),
    warnings: [...new Set(warnings.map(({ rule }) => rule))].sort(),
    excluded: placement.excluded,
  };
  if (!("absent" in consumer)) {
    const { consumption } = consumer;
    logged.consumer = consumption.class === "limitation" ? `limitation ${consumption.name}` : consumption.class;
  }

  const violations: Judged["violations"][number][] = [];
  for (const { id, check } of laws) {
    const outcome = check(evidence);
    if (outcome.status === "held") logged.held.push(id);
    else if (outcome.status === "skipped") logged.skipped[id] = outcome.reason;
    else violations.push({ step: outcome.step, logged: logViolation(id, outcome) });
  }
  logged.violated = violations.map((violation) => violation.logged);
  return { logged, violations };
}
