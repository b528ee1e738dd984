import type { Capabilities } from "../../base/protocol/capabilities.js";
import type { Request, ResolveRequest } from "../../base/protocol/requests.js";
import { resolveRequest } from "../../generators/programs/place-resolutions.js";
import type { Absent, Step } from "../../laws/evidence.js";
import { groupsIn, pendingIn } from "../../oracles/model/pending.js";
import { closed, selectedBy } from "../../oracles/model/selection.js";
import type { Document } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import { declaresEdit, inDeclaredSelector, withLiteralText } from "./declared.js";
import { sendEdits } from "./editing.js";
import { areEligible } from "./eligible.js";
import { selectorKind } from "./relocate.js";
import type { PlayedRound } from "./round.js";
import type { Session } from "./session.js";

const alone: Absent = { absent: "the case is one call" };

/** Sends one request with no round around it, or says why it cannot be sent. */
export async function playCall(
  session: Session,
  source: Document,
  wanted: Request,
  isSound: (step: Step) => boolean,
  revised?: Document,
): Promise<PlayedRound | string> {
  const request = asDeclared(session.capabilities, source.view, wanted);
  if (typeof request === "string") return request;
  const purpose = purposeOf(request);
  if (request.verb === "apply") await sendEdits(session, purpose, source, request, isSound);
  else await session.call(purpose, source, request, true, revised);

  const unprobed = { tracked: undefined, direct: undefined, accepting: undefined, rejecting: undefined };
  const absences = { again: undefined, orders: alone, refusal: alone, twins: alone, consumer: alone };
  return {
    evidence: { steps: session.takeSteps(), policy: session.predictor.policy, ...unprobed, ...absences },
    moves: [],
    requests: [request],
    placement: { edits: [], excluded: {} },
    editCalls: [],
    idleMs: 0,
  };
}

function purposeOf(request: Request): string {
  if (request.verb === "save") return "saving";
  if (request.verb === "compare") return "comparing";
  if (request.verb === "apply") return request.mode === "tracked" ? "tracking the edits" : "making the edits directly";
  return `${request.decision}ing ${"all" in request.select ? "all" : "some"} revisions`;
}

function asDeclared(capabilities: Capabilities, view: View, request: Request): Request | string {
  if (!capabilities.verbs.includes(request.verb)) return `the engine does not declare ${request.verb}`;
  if (request.verb === "save") return request;
  if (request.verb === "compare") {
    if (pendingIn(view).length > 0) return "the document has revisions pending";
    return request.edits.length > 0 ? request : "no edit has an eligible site in the document";
  }
  if (request.verb === "resolve") {
    const whole = inWholeGroups(view, request, capabilities.resolveUnit);
    if (!whole) return "the revisions that it selects are not in the document";
    return inDeclaredSelector(capabilities, view, whole) ?? "the engine declares no selector for its revisions";
  }
  if (!capabilities.modes.includes(request.mode)) return `the engine does not declare ${request.mode} edits`;
  const undeclared = request.edits.find((edit) => !declaresEdit(capabilities, edit));
  if (undeclared) return `the engine does not declare ${undeclared.kind} in a ${undeclared.at.story}`;
  if (!areEligible(view, request.edits)) return "an edit has no eligible site in the document";
  return { ...request, edits: request.edits.map((edit) => withLiteralText(capabilities, edit)) };
}

/** Half of a move, or of an engine's unit, is no fair request. */
function inWholeGroups(
  view: View,
  request: ResolveRequest,
  unit: Capabilities["resolveUnit"],
): ResolveRequest | undefined {
  const { decision, select } = request;
  const named = selectedBy(view, select);
  if ("revisions" in select && (named.size === 0 || named.size < select.revisions.length)) return undefined;
  const whole = closed(view, named, unit);
  if (whole.size === named.size) return request;
  const groups = groupsIn(view).filter((group) => group.some(({ revision }) => whole.has(revision)));
  return resolveRequest(view, { decision, by: selectorKind(select) }, groups);
}
