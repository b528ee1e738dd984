import { type Placement, placeEdits } from "../generators/place-edits.js";
import { chooseGroups, resolveRequest } from "../generators/place-resolutions.js";
import type { Impossibility, Round } from "../generators/program.js";
import type { Absent, Evidence } from "../laws/evidence.js";
import type { Consumption } from "../oracles/consumer/consumer.js";
import { firstDifference } from "../oracles/diff/diff.js";
import { pendingIn } from "../oracles/model/pending.js";
import type { Document } from "../oracles/reader.js";
import type { View } from "../oracles/view/view.js";
import type { ApplyRequest } from "../protocol/requests.js";
import { probeAgain, probeDecision, probeOrders, probeRefusal } from "./probes.js";
import type { Session } from "./session.js";
import { type Move, playTwin } from "./twin.js";

export interface RoundPlan {
  readonly round: Round;
  readonly start: Document;
  /** The same document in the other spelling. */
  readonly twin: Document;
  readonly twinIsForeign: boolean;
  readonly wants: (law: string) => boolean;
  readonly strict: boolean;
  readonly refusal: Impossibility | undefined;
  readonly triesOrders: boolean;
  readonly consume: ((saved: Document) => Promise<Consumption>) | Absent;
}

export interface PlayedRound {
  readonly evidence: Evidence;
  /** The round's own steps, each starting from the last that gave an output. */
  readonly moves: readonly Move[];
  readonly placement: Placement;
  /** Spent waiting for LibreOffice with nothing else to do. */
  readonly idleMs: number;
}

const notDue: Absent = { absent: "checked in another round of the lifecycle" };

/** A date that no pending revision has, so that the round's own can be told from all others. */
function unusedDate(view: View, wanted: string): string {
  const used = new Set(pendingIn(view).map(({ revision }) => revision.date));
  let date = wanted;
  while (used.has(date)) date = new Date(Date.parse(date) + 60_000).toISOString().replace(".000Z", "Z");
  return date;
}

/** Plays one author's turn, and makes the further calls that the laws need. */
export async function playRound(session: Session, plan: RoundPlan): Promise<PlayedRound> {
  const { round, start, wants } = plan;
  const save = await session.call("saving", start, { verb: "save" });
  const secondSave =
    save.output && wants("roundtrip")
      ? await session.call("saving a second time", save.output, { verb: "save" })
      : undefined;
  // What a plain save damages is one finding, and is not held against each edit again.
  const isDamaged = save.output !== undefined && firstDifference(start.view, save.output.view, "exact") !== undefined;
  let current = (isDamaged && save.output) || start;

  const moves: Move[] = [];
  for (const resolution of round.resolutions) {
    const groups = chooseGroups(current.view, round.author, resolution);
    if (groups.length === 0) continue;
    const step = await session.call(
      `${resolution.decision}ing others' revisions`,
      current,
      resolveRequest(current.view, resolution, groups),
    );
    if (!step.output) continue;
    moves.push({ step, resolution, groups });
    current = step.output;
  }

  const placement = placeEdits(current.view, round.author, round.edits);
  const edits = placement.edits.map(({ edit }) => edit);
  const request: ApplyRequest = {
    verb: "apply",
    mode: "tracked",
    author: round.author,
    date: unusedDate(current.view, round.date),
    edits,
  };
  const tracked = edits.length > 0 ? await session.call("tracking the edits", current, request) : undefined;
  if (tracked?.output) moves.push({ step: tracked });

  const savedBy = moves.at(-1)?.step ?? save;
  // LibreOffice loads while the calls below are made. A failure is raised where it is awaited.
  const loading = savedBy.output && !("absent" in plan.consume) ? plan.consume(savedBy.output) : undefined;
  loading?.catch(() => {});

  const direct =
    tracked && (wants("accept-direct") || wants("effect"))
      ? await session.call("making the edits directly", current, { ...request, mode: "direct" })
      : undefined;
  const resolves = ["resolution", "fixpoint"].some(wants);
  const accepting =
    tracked && wants("accept-direct") ? await probeDecision(session, "accept", tracked, direct?.output) : undefined;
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
  const again = wants("fixpoint") ? await probeAgain(session, resolutions, round.seed) : undefined;
  const orders =
    plan.triesOrders && wants("commutation")
      ? await probeOrders(session, savedBy.output ?? current, round.seed)
      : notDue;
  const refusal =
    plan.refusal && wants("refusal") ? await probeRefusal(session, current, start, plan.refusal, request) : notDue;
  const twins =
    isDamaged || !wants("counterparty")
      ? { absent: "a plain save already changes the document" }
      : await playTwin(session, moves, plan.twin, plan.twinIsForeign);

  const unsent = "absent" in plan.consume ? plan.consume : { absent: "the engine saved nothing" };
  const idleSince = performance.now();
  const consumer = loading ? { step: savedBy, consumption: await loading } : unsent;
  const shared = { steps: session.takeSteps(), strict: plan.strict, policy: session.predictor.policy };
  return {
    evidence: {
      ...shared,
      save,
      secondSave,
      tracked,
      direct,
      accepting,
      rejecting,
      again,
      orders,
      refusal,
      twins,
      consumer,
    },
    moves,
    placement,
    idleMs: performance.now() - idleSince,
  };
}
