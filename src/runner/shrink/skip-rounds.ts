import type { Request } from "../../base/protocol/requests.js";
import { laws } from "../../laws/laws.js";
import type { CaseFiles } from "../../results/cases/format.js";
import { type Scenario, scenarioOf, type Turn } from "../play/scenario.js";

/**
 * Engines keep no state, so a document that the case went through can stand for all that came before it.
 * These are the scenarios that may do, the shortest first.
 */
export function shortcutScenarios({ description, source, input, stages }: CaseFiles): Scenario[] {
  const { violation, request, alone } = description;
  if (alone) return [];
  const whole = scenarioOf(description, source);
  const last = whole.rounds.at(-1) as Turn;
  const isOfRefusal = violation.law === "refusal" || /impossible request|after a refusal/.test(violation.during);
  const probes = [violation.law, ...(isOfRefusal ? ["refusal"] : [])];
  const from = (bytes: Uint8Array, requests: readonly Request[]): Scenario => ({
    source: bytes,
    rounds: [{ ...last, requests }],
    probes,
  });

  const isOfOneCall = laws.some(({ id, checkStep }) => id === violation.law && checkStep);
  const turn = { ...last, requests: [request], refusal: undefined, triesOrders: false };
  const call: Scenario[] =
    isOfOneCall && !violation.during.includes("impossible request")
      ? [{ source: input, rounds: [turn], alone: true }]
      : [];
  if (!stages) return call;

  const { inherited, opened, earlier, beforeEdits, finished } = stages;
  const editing = last.requests.filter(({ verb }) => verb === "apply");
  const wholeRounds = [...new Set([opened, inherited])].map((bytes) => from(bytes, last.requests));
  return [
    ...call,
    ...(isOfRefusal ? [from(beforeEdits, [])] : []),
    ...(violation.law === "commutation" ? [from(finished, [])] : []),
    ...(violation.law === "fixpoint" ? [from(finished, [request])] : []),
    ...(violation.law === "consumer" ? [from(input, request.verb === "save" ? [] : [request])] : []),
    ...(editing.length > 0 && editing.length < last.requests.length ? [from(beforeEdits, editing)] : []),
    ...wholeRounds,
    ...wholeRounds.map((scenario) => ({ ...scenario, probes: description.probes })),
    ...earlier
      .map((bytes, number) => ({ ...whole, source: bytes, rounds: whole.rounds.slice(number) }))
      .slice(1)
      .reverse(),
  ];
}
