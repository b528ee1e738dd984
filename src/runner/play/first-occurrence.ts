import type { LawViolation } from "../../laws/blame.js";
import type { Step } from "../../laws/evidence.js";
import type { Document } from "../../oracles/reader.js";
import type { Case, CaseFiles, Origin, Stages } from "../../results/cases/format.js";
import { sketchOf } from "../../results/excerpts/sketch.js";
import { familyOf } from "../../results/findings/ids.js";
import type { LoggedViolation } from "../../results/log/log-format.js";
import type { Filing } from "./filing.js";
import { scenarioOf, sizeOf } from "./scenario.js";

/** The first violation of a finding, with all that led to it. */
export interface FirstOccurrence {
  readonly violation: LoggedViolation;
  readonly breach: LawViolation;
  /** The call that tracked the edits of its round. */
  readonly tracked: Step | undefined;
  /** The other findings and faults up to and in its round, by both sorts of id. */
  readonly alongside: string[];
  readonly source: Document;
  readonly played: Case["played"];
  readonly stages?: Stages;
}

/** Adds those of a round's findings and faults that are new, under both sorts of id. */
export function noteOccurrences(
  occurrences: Map<string, FirstOccurrence>,
  { causes, faults }: Filing,
  context: Omit<FirstOccurrence, "violation" | "breach" | "alongside">,
): void {
  const keyed = [
    ...causes.map((each) => [each.logged.finding, each] as const),
    ...faults.map((each) => [each.logged.fault as string, each] as const),
  ];
  const found = [...new Set([...occurrences.keys(), ...keyed.map(([id]) => id)])];
  for (const [id, { breach, logged: violation }] of keyed) {
    const alongside = found.filter((each) => each !== violation.finding && each !== violation.fault);
    if (!occurrences.has(id)) occurrences.set(id, { ...context, violation, breach, alongside });
  }
}

export function caseOf(
  { violation, breach, tracked, alongside, source, played, stages }: FirstOccurrence,
  origin: Origin,
  { program, alone, probes }: Pick<Case, "program" | "alone" | "probes">,
): CaseFiles {
  const { request, input, revised, reply } = breach.step;
  const plot = { program: { ...program, rounds: program.rounds.slice(0, played.length) }, played, alone, probes };
  const calls = breach.calls ?? [];
  const ids = {
    alongside: alongside.filter((id) => id === familyOf(id)),
    faultsAlongside: alongside.filter((id) => id !== familyOf(id)),
  };
  const compared = calls.length > 0 && {
    calls: calls.map(({ purpose, request, input }) => ({
      during: purpose,
      request,
      input: calls.findIndex(({ output }) => output?.bytes === input.bytes) + 1,
    })),
  };
  const size = sizeOf(scenarioOf({ ...plot, violation, request }, source.bytes), source.view);
  return {
    description: { formatVersion: 1, ...origin, violation, ...ids, size, ...plot, request, ...compared },
    compared: calls[0] && [calls[0].input.bytes, ...calls.map(({ output, input }) => (output ?? input).bytes)],
    source: source.bytes,
    input: input.bytes,
    revised: revised?.bytes,
    output: reply.status === "ok" ? reply.output : undefined,
    sketch: sketchOf(breach, tracked),
    stages,
  };
}
