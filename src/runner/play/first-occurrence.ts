import type { LawViolation } from "../../laws/blame.js";
import type { Step } from "../../laws/evidence.js";
import type { Document } from "../../oracles/reader.js";
import type { Case, CaseFiles, Origin, Stages } from "../../results/cases/format.js";
import { sketchOf } from "../../results/excerpts/sketch.js";
import type { LoggedViolation } from "../../results/log/log-format.js";
import { scenarioOf, sizeOf } from "./scenario.js";

/** The first violation of a finding, with all that led to it. */
export interface FirstOccurrence {
  readonly violation: LoggedViolation;
  readonly breach: LawViolation;
  /** The call that tracked the edits of its round. */
  readonly tracked: Step | undefined;
  /** The other findings up to and in its round. */
  readonly alongside: string[];
  readonly source: Document;
  readonly played: Case["played"];
  readonly stages?: Stages;
}

export function caseOf(
  { violation, breach, tracked, alongside, source, played, stages }: FirstOccurrence,
  origin: Origin,
  { program, alone, probes }: Pick<Case, "program" | "alone" | "probes">,
): CaseFiles {
  const { request, input, revised, reply } = breach.step;
  const plot = { program: { ...program, rounds: program.rounds.slice(0, played.length) }, played, alone, probes };
  const size = sizeOf(scenarioOf({ ...plot, violation, request }, source.bytes), source.view);
  return {
    description: { formatVersion: 1, ...origin, violation, alongside, size, ...plot, request },
    source: source.bytes,
    input: input.bytes,
    revised: revised?.bytes,
    output: reply.status === "ok" ? reply.output : undefined,
    sketch: sketchOf(breach, tracked),
    stages,
  };
}
