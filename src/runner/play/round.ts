import type { ApplyRequest, Request } from "../../base/protocol/requests.js";
import type { Placement } from "../../generators/programs/place-edits.js";
import { resolveRequest } from "../../generators/programs/place-resolutions.js";
import type { Absent, Evidence, Step } from "../../laws/evidence.js";
import type { Consumption } from "../../oracles/consumer/consumer.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import { inWholeUnits } from "../../oracles/model/selection.js";
import type { Document } from "../../oracles/reader.js";
import { defectsAdded } from "../../oracles/validity/defects.js";
import { declaresEdit, inDeclaredSelector, withLiteralText } from "./declared.js";
import { type Editing, sendEdits, unusedDate } from "./editing.js";
import { probeAgain, probeDecision, probeOrders, probeRefusal } from "./probes.js";
import { type Move, playRespelledRound } from "./respelled-round.js";
import type { RoundScript } from "./script.js";
import type { Session } from "./session.js";
import { standIn } from "./stand-in.js";

export interface RoundPlan {
  readonly script: RoundScript;
  readonly start: Document;
  /** The same document in the other spelling. */
  readonly twin: Document;
  readonly twinIsForeign: boolean;
  readonly wants: (law: string) => boolean;
  /** Whether a call broke none of the laws that can be judged on it alone. */
  readonly isSound: (step: Step) => boolean;
  readonly triesOrders: boolean;
  readonly consume: ((saved: Document) => Promise<Consumption>) | Absent;
  readonly standAside?: (<Value>(awaited: Promise<Value>) => Promise<Value>) | undefined;
}

export interface PlayedRound {
  readonly evidence: Evidence;
  /** The round's own steps, each starting from the last. Only the last may have broken a law. */
  readonly moves: readonly Move[];
  /** The round's own requests, whatever came of them. */
  readonly requests: readonly Request[];
  readonly placement: Placement;
  /** The calls that carried the edits. */
  readonly editCalls: readonly Step<ApplyRequest>[];
  /** Spent waiting for LibreOffice with nothing else to do. */
  readonly idleMs: number;
}

const notDue: Absent = { absent: "checked in another round of the lifecycle" };

/** Plays one author's turn, and makes the further calls that the laws need. */
export async function playRound(session: Session, plan: RoundPlan): Promise<PlayedRound> {
  const { script, start, wants, isSound } = plan;
  const save = session.can("save") ? await session.call("saving", start, { verb: "save" }) : undefined;
  if (save?.output && wants("roundtrip")) await session.call("saving a second time", save.output, { verb: "save" });
  // What a plain save damages is one finding, and is not held against each edit again.
  const saved = save?.output;
  const isDamaged = saved !== undefined && firstDifference(start.view, saved.view, "exact") !== undefined;
  const isUsable =
    isDamaged && defectsAdded(start.defects, saved.defects).every(({ severity }) => severity !== "error");

  const { moves, requests } = await playResolutions(session, plan, isUsable ? saved : start);
  const current = moves.at(-1)?.step.output ?? (isUsable ? saved : start);
  const { placement, request, tracking } = await playEdits(session, plan, current);
  const tracked = tracking.whole;
  if (request.edits.length > 0) requests.push(request);
  if (tracked) moves.push(...(tracked.parts ?? [tracked]).map((step) => ({ step })));

  const savedBy = moves.findLast(({ step }) => !step.isStandIn)?.step ?? save;
  // LibreOffice loads while the calls below are made. A failure is raised where it is awaited.
  const loading = savedBy?.output && !("absent" in plan.consume) ? plan.consume(savedBy.output) : undefined;
  loading?.catch(() => {});

  const directly = await playDirectly(session, plan, tracked, current);
  const direct = directly?.whole?.request.edits.length === tracked?.request.edits.length ? directly?.whole : undefined;
  const resolves = ["resolution", "fixpoint"].some(wants);
  const comparable = tracked?.isStandIn ? undefined : direct;
  const accepting =
    tracked && wants("accept-direct") ? await probeDecision(session, "accept", tracked, comparable?.output) : undefined;
  const rejecting =
    tracked && (resolves || wants("reject-identity"))
      ? await probeDecision(session, "reject", tracked, current)
      : undefined;
  const resolutions = [
    ...moves.map(({ step }) => step),
    accepting?.all,
    accepting?.own,
    rejecting?.all,
    rejecting?.own,
  ];
  const again = wants("fixpoint") ? await probeAgain(session, resolutions, script.seed) : undefined;
  const orders =
    plan.triesOrders && wants("commutation")
      ? await probeOrders(session, moves.at(-1)?.step.output ?? current, script.seed)
      : notDue;
  const witness = [save, savedBy].find((step) => step?.output && isSound(step));
  const refusal =
    script.refusal && wants("refusal")
      ? await probeRefusal(session, current, witness, script.refusal, request)
      : notDue;
  const twins =
    isDamaged || !wants("counterparty")
      ? { absent: "a plain save already changes the document" }
      : await playRespelledRound(session, moves, plan.twin, plan.twinIsForeign);

  const unsent = "absent" in plan.consume ? plan.consume : { absent: "the engine saved nothing" };
  const idleSince = performance.now();
  const consumer =
    loading && savedBy ? { step: savedBy, consumption: await (plan.standAside?.(loading) ?? loading) } : unsent;
  const probed = { accepting, rejecting, again, orders, refusal, twins, consumer };
  return {
    evidence: { steps: session.takeSteps(), policy: session.predictor.policy, tracked, direct: comparable, ...probed },
    moves,
    requests,
    placement,
    editCalls: tracked?.isStandIn ? (directly?.calls ?? []) : tracking.calls,
    idleMs: performance.now() - idleSince,
  };
}

async function playResolutions(
  session: Session,
  { script, isSound }: RoundPlan,
  start: Document,
): Promise<{ moves: Move[]; requests: Request[] }> {
  const moves: Move[] = [];
  const requests: Request[] = [];
  for (const resolution of script.resolutions) {
    const current = moves.at(-1)?.step.output ?? start;
    const groups = inWholeUnits(current.view, resolution.groupsIn(current.view), session.capabilities.resolveUnit);
    if (groups.length === 0 && resolution.by !== "all") continue;
    const purpose = `${resolution.decision}ing ${resolution.by === "all" ? "all" : "others'"} revisions`;
    const wanted = resolveRequest(current.view, resolution, groups);
    const declared = inDeclaredSelector(session.capabilities, current.view, wanted);
    const step = await (declared
      ? session.call(purpose, current, declared)
      : standIn(session.reader, purpose, current, wanted));
    requests.push(declared ?? wanted);
    if (step?.output && (step.isStandIn || isSound(step))) moves.push({ step, resolution, groups });
  }
  return { moves, requests };
}

async function playEdits(
  session: Session,
  { script, isSound }: RoundPlan,
  current: Document,
): Promise<{ placement: Placement; request: ApplyRequest; tracking: Editing }> {
  const { capabilities } = session;
  const placed = script.place(current.view);
  const placement = {
    ...placed,
    edits: placed.edits.map((each) => ({ ...each, edit: withLiteralText(capabilities, each.edit) })),
  };
  const request: ApplyRequest = {
    verb: "apply",
    mode: "tracked",
    author: script.author,
    date: unusedDate(current.view, script.date),
    edits: placement.edits
      .map(({ edit }) => edit)
      .filter((edit) => !session.can("apply") || declaresEdit(capabilities, edit)),
  };
  const purpose = "tracking the edits";
  if (request.edits.length === 0) return { placement, request, tracking: { calls: [], whole: undefined } };
  const tracking =
    session.can("apply") && capabilities.modes.includes("tracked")
      ? await sendEdits(session, purpose, current, request, isSound)
      : { calls: [], whole: await standIn(session.reader, purpose, current, request) };
  return { placement, request, tracking };
}

async function playDirectly(
  session: Session,
  { wants, isSound }: RoundPlan,
  tracked: Step<ApplyRequest> | undefined,
  current: Document,
): Promise<Editing | undefined> {
  const isDeclared = session.can("apply") && session.capabilities.modes.includes("direct");
  if (!tracked || !isDeclared || !(wants("accept-direct") || wants("effect"))) return undefined;
  return sendEdits(
    session,
    "making the edits directly",
    current,
    { ...tracked.request, mode: "direct" },
    isSound,
    tracked.parts,
  );
}
