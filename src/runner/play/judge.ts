import { sha256 } from "../../base/hash.js";
import type { Capabilities } from "../../base/protocol/capabilities.js";
import type { Request } from "../../base/protocol/requests.js";
import type { LawViolation } from "../../laws/blame.js";
import type { Step } from "../../laws/evidence.js";
import { allOf, gist, type Law, type Outcome } from "../../laws/law.js";
import { boundariesFired } from "../../oracles/diff/diff.js";
import { defectsAdded } from "../../oracles/validity/defects.js";
import type { LoggedRound } from "../../results/log/log-format.js";
import { recordOf } from "./counterparty/handover.js";
import { declaresEdit } from "./declared.js";
import type { Filing } from "./filing.js";
import { damageIn, fileViolations } from "./filing.js";
import type { PlayedRound, RoundPlan } from "./round.js";

export interface Judged extends Filing {
  readonly logged: LoggedRound;
  /** The calls that broke a law. */
  readonly broken: ReadonlySet<Step>;
}

const editStatus = { ok: "applied", refused: "refused", unsupported: "unsupported", error: "failed" } as const;

/** Checks the laws, and puts what they say into the log's form. */
export class Judge {
  private readonly outcomes = new WeakMap<Step, ReadonlyMap<Law, readonly Outcome[]>>();

  constructor(
    private readonly laws: readonly Law[],
    private readonly strict: boolean,
    private readonly capabilities: Capabilities,
  ) {}

  isSound(step: Step): boolean {
    return [...this.outcomesOf(step).values()].flat().every(({ status }) => status !== "violated");
  }

  judgeRound({ start, twin }: Pick<RoundPlan, "start" | "twin">, played: PlayedRound): Judged {
    const { steps, consumer, handover } = played.evidence;
    const warnings = steps
      .flatMap(({ input, output }) => defectsAdded(input.defects, output?.defects ?? []))
      .filter(({ severity }) => severity === "warning")
      .map(({ rule }): string => rule)
      .concat(steps.flatMap(({ prediction }) => prediction?.departures ?? []));
    const logged: LoggedRound = {
      requests: this.hashOf(steps.map(({ request }) => request)),
      edits: this.editsOf(played),
      held: [],
      skipped: {},
      violated: [],
      boundaries: boundariesFired(start.view, twin.view),
      warnings: [...new Set(warnings)].sort(),
      excluded: played.placement.excluded,
      ...dealingsOf(played),
      ...(handover && { handover: recordOf(handover) }),
    };
    if (!("absent" in consumer)) {
      const { consumption } = consumer;
      logged.consumer = consumption.class === "limitation" ? `limitation ${consumption.name}` : consumption.class;
    }

    const breaches: LawViolation[] = [];
    for (const law of this.laws) {
      const outcomes = steps.flatMap((step) => this.outcomesOf(step).get(law) ?? []);
      const ofRound = law.check?.(played.evidence);
      const outcome = allOf([...outcomes, ...(ofRound ? [ofRound] : [])], law.unexercised ?? "");
      if (outcome.status === "held") logged.held.push(law.id);
      else if (outcome.status === "skipped") logged.skipped[law.id] = outcome.reason;
      for (const each of outcomes)
        if (each.status === "violated")
          breaches.push({ ...each, law: law.id, precision: law.precision, echoes: law.echoes });
      if (ofRound?.status === "violated") {
        const step = steps.find(({ reply }) => reply === ofRound.step.reply) ?? ofRound.step;
        breaches.push({
          ...ofRound,
          step,
          law: law.id,
          precision: law.precision,
          echoes: law.echoes,
          spansCalls: law.spansCalls === true,
        });
      }
    }

    const filing = fileViolations(breaches, played.evidence);
    logged.violated = filing.causes.map((cause) => cause.logged);
    if (breaches.length > 0) logged.damage = damageIn(breaches, steps);
    const broken = new Set(breaches.filter(({ spansCalls }) => !spansCalls).map(({ step }) => step));
    return { logged, ...filing, broken };
  }

  private outcomesOf(step: Step): ReadonlyMap<Law, readonly Outcome[]> {
    let outcomes = this.outcomes.get(step);
    if (!outcomes) {
      outcomes = new Map(this.laws.map((law) => [law, law.checkStep?.(step, this.strict) ?? []]));
      this.outcomes.set(step, outcomes);
    }
    return outcomes;
  }

  /** An engine that goes by its own clock may well draw its ids by lot. */
  private hashOf(requests: readonly Request[]): string {
    const isChance = (key: string): boolean => key === "id" && !this.capabilities.dates;
    return sha256(JSON.stringify(requests, (key, value) => (isChance(key) ? undefined : value))).slice(0, 16);
  }

  /** An edit that was declared and not sent came after one that broke a law, and is left out. */
  private editsOf({ placement, editCalls }: PlayedRound): LoggedRound["edits"] {
    return placement.edits.flatMap(({ edit, places }) => {
      const call = editCalls.find(({ request }) => request.edits.includes(edit));
      const status = call ? editStatus[call.reply.status] : !declaresEdit(this.capabilities, edit) && "undeclared";
      return status ? [{ kind: edit.kind, places: [...places], status }] : [];
    });
  }
}

/** What the engine made of the possible requests, and what the model did in its place. */
function dealingsOf({ evidence, moves }: PlayedRound): Pick<LoggedRound, "replies" | "declined" | "standIns"> {
  const replies: NonNullable<LoggedRound["replies"]> = {};
  const declined: string[] = [];
  for (const { request, reply } of evidence.steps.filter(({ possible }) => possible)) {
    const tally = replies[request.verb] ?? {};
    replies[request.verb] = { ...tally, [reply.status]: (tally[reply.status] ?? 0) + 1 };
    if (reply.status === "refused" || reply.status === "unsupported")
      declined.push(`${request.verb} ${reply.status}: ${gist(reply.reason)}`);
  }
  const { accepting, rejecting, direct, tracked } = evidence;
  const standIns = new Set([
    ...moves
      .filter(({ step }) => step.isStandIn)
      .map(({ step }) => (step === tracked ? "tracked edits" : "selections")),
    ...(accepting && !direct ? ["direct edits"] : []),
    ...([accepting, rejecting].some((resolved) => resolved && !resolved.all) ? ["resolving all"] : []),
  ]);
  return {
    replies,
    ...(declined.length > 0 ? { declined } : {}),
    ...(standIns.size > 0 ? { standIns: [...standIns] } : {}),
  };
}
