import { isDeepStrictEqual } from "node:util";
import { needsCounterparty } from "../../laws/handover.js";
import { lawIds } from "../../laws/laws.js";
import { verbOf } from "../../laws/signature.js";
import { type Case, type CaseFiles, originOf } from "../../results/cases/format.js";
import { familyOf, faultsOf, shownFault } from "../../results/findings/ids.js";
import type { LoggedViolation } from "../../results/log/log-format.js";
import { caseOf } from "./first-occurrence.js";
import type { PlayContext, PlayOptions } from "./history.js";
import { playScenario, type ScenarioResult } from "./play-scenario.js";
import { programOf, scenarioOf } from "./scenario.js";

export interface ReplayTask {
  readonly description: Case;
  readonly source: Uint8Array;
  readonly timeoutMs: number;
}

export type Replay = {
  /** Violations that do not decide the outcome. */
  readonly others: LoggedViolation[];
  readonly engineCalls: number;
} & (
  | { readonly outcome: "reproduced" | "other-violation"; readonly files: CaseFiles }
  | { readonly outcome: "fixed" }
  | { readonly outcome: "not-exercised"; readonly reason: string }
);

const triesWhenFlaky = 10;

export function rulesOf(
  { laws, strict, violation, generatorVersion: generator }: Case,
  timeoutMs: number,
): PlayOptions {
  return {
    laws: laws ?? lawIds,
    strict,
    generator,
    consumerSample: 1,
    timeoutMs,
    handsOver: needsCounterparty(violation),
  };
}

/** Plays a saved case again, and says whether its fault is still there. */
export async function replay({ description, source, timeoutMs }: ReplayTask, context: PlayContext): Promise<Replay> {
  const { violation, flaky } = description;
  const own = violation.fault ?? violation.finding;
  const probes = description.probes ?? (description.laws ? undefined : [...lawIds]);
  const scenario = { ...scenarioOf(description, source), probes };
  let engineCalls = 0;
  const play = async (rules: PlayOptions): Promise<ScenarioResult> => {
    const result = await playScenario(scenario, rules, context);
    engineCalls += result.engineCalls;
    return result;
  };
  const isSeen = ({ occurrences }: ScenarioResult): boolean => occurrences.has(own);

  let rules = rulesOf(description, timeoutMs);
  let result = await play(rules);
  for (let tries = 1; flaky && tries < triesWhenFlaky && !isSeen(result); tries++) result = await play(rules);
  const successorsIn = ({ rounds }: ScenarioResult): LoggedViolation[] =>
    rounds.at(-1)?.violated.filter((each) => takesItsPlace(each, description)) ?? [];
  const isRenamed = (each: LoggedViolation): boolean => isSameFault(each, description);
  if (!description.laws && !isSeen(result) && result.occurrences.size > 0 && !successorsIn(result).some(isRenamed)) {
    // The first release filed a fault under every law that it broke.
    rules = { ...rules, laws: [violation.law] };
    result = await play(rules);
  }

  const occurrences = [...result.occurrences].flatMap(([id, each]) => (id === familyOf(id) ? [each] : []));
  const successors = successorsIn(result);
  const renamed = successors.find(isRenamed);
  const successor = renamed ?? successors.find(({ during }) => during === violation.during) ?? successors[0];
  const unfamiliar =
    successor && !renamed && description.faultsAlongside ? newFaultIn(successor, description) : undefined;
  const ofItsLaw =
    renamed?.law === violation.law
      ? undefined
      : renamed?.details?.find(({ id }) => id.startsWith(`${violation.law}-`))?.id;
  const decisive =
    result.occurrences.get(own) ?? result.occurrences.get(unfamiliar ?? ofItsLaw ?? successor?.finding ?? "");
  const others = occurrences
    .filter((each) => each.violation.finding !== decisive?.violation.finding)
    .map((each) => each.violation);
  if (decisive) {
    const origin = { ...originOf(description), laws: [...rules.laws] };
    const files = caseOf(decisive, origin, { program: programOf(scenario), alone: scenario.alone, probes });
    return { outcome: isSeen(result) || renamed ? "reproduced" : "other-violation", files, others, engineCalls };
  }
  const reason = unexercised(result, description);
  return reason ? { outcome: "not-exercised", reason, others, engineCalls } : { outcome: "fixed", others, engineCalls };
}

/** A later release may give one violation another id. */
function isSameFault(now: LoggedViolation, { violation: then, laws }: Case): boolean {
  if (now.during !== then.during) return false;
  if (then.fault && shownFault(now).what !== shownFault(then).what) return false;
  if (!laws) return now.law === then.law || now.alsoBreaks?.includes(then.law) === true;
  return isDeepStrictEqual([now.path, now.expected, now.actual], [then.path, then.expected, then.actual]);
}

function newFaultIn(violation: LoggedViolation, { faultsAlongside = [] }: Case): string | undefined {
  return faultsOf(violation).find(({ id }) => !faultsAlongside.includes(id))?.id;
}

/** A fault is not fixed by turning it into another. What was wrong before, or with any plain save, is another matter. */
function takesItsPlace(violation: LoggedViolation, description: Case): boolean {
  if (
    description.faultsAlongside
      ? !newFaultIn(violation, description)
      : description.alongside?.includes(violation.finding)
  )
    return false;
  const isOfSave = ({ signature }: LoggedViolation): boolean => verbOf({ signature }) === "save";
  return isOfSave(description.violation) || !isOfSave(violation);
}

/** Why the want of a violation says nothing, if it does not. */
export function unexercised(
  { obstacle, rounds }: ScenarioResult,
  { violation: { law, signature }, request: { verb } }: Pick<Case, "violation" | "request">,
): string | undefined {
  const round = rounds.at(-1);
  if (!round) return obstacle;
  if (verb === "save" && round.replies?.save?.ok && round.held.includes(law)) return undefined;
  if (obstacle) return obstacle;
  const way = round.handover?.[signature.includes("resolves") ? "resolve" : "save"] ?? "there is no counterparty";
  if (needsCounterparty({ signature }) && way !== "held") return `${law} was skipped: ${way}`;
  const unsent = round.edits.find(({ status }) => status === "undeclared");
  if (unsent) return `the engine does not declare ${unsent.kind} there`;
  // To refuse what it used to crash on is one way to mend a crash.
  const declined = round.declined?.find((each) => law !== "totality" || !each.startsWith(`${verb} refused`));
  const isDeclined = round.edits.some(({ status }) => status !== "applied") || declined?.startsWith(verb);
  if (declined && (isDeclined || law in round.skipped)) return `the engine declined (${declined})`;
  const answered = round.replies?.[verb] ?? {};
  if (answered.error) return `the engine fails to ${verb} for another reason`;
  // A law can be left with nothing to check by the very fix, such as attribution when no revision stays pending.
  const reason = round.skipped[law];
  return reason && !(law === "attribution" && answered.ok) ? `${law} was skipped: ${reason}` : undefined;
}
