import type { ApplyRequest, Decision, ResolveRequest } from "../../base/protocol/requests.js";
import { declaredSort, impossibleRequest } from "../../generators/programs/impossible.js";
import { disjointSelections, type StandingSelection } from "../../generators/programs/place-resolutions.js";
import type { Impossibility } from "../../generators/programs/program.js";
import type { Evidence, Resolved, Step } from "../../laws/evidence.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { explore, type Policy } from "../../oracles/model/policy.js";
import { freshRevisions, perform } from "../../oracles/model/predict.js";
import { closed, selectorFor } from "../../oracles/model/selection.js";
import type { Document } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import { inDeclaredSelector } from "./declared.js";
import type { Session } from "./session.js";

// The calls that laws need beside a round's own. Their outputs are judged, and then thrown away.

/** Takes one decision on `tracked` and on `other`, the document that the decision should lead to. */
export async function probeDecision(
  session: Session,
  decision: Decision,
  tracked: Step,
  other: Document | undefined,
): Promise<Resolved | undefined> {
  const { input, output } = tracked;
  if (!output) return undefined;
  const resolveIn = (document: Document, purpose: string, wanted: ResolveRequest): Promise<Step> | undefined => {
    const request = inDeclaredSelector(session.capabilities, document.view, wanted);
    return request && session.call(`${decision}ing ${purpose}`, document, request);
  };
  const everything: ResolveRequest = { verb: "resolve", decision, select: { all: true } };
  const otherSide = decision === "accept" ? "all after the direct edit" : "all before the edit";
  const all = await resolveIn(output, "all after tracking", everything);
  const isPlain = other?.revisionMarkup.length === 0;
  const resolvingOther = !isPlain && all?.output && other ? await resolveIn(other, otherSide, everything) : undefined;

  const fresh = freshRevisions(input.view, output.view);
  const isolates =
    fresh.size > 0 &&
    fresh.size < pendingIn(output.view).length &&
    closed(output.view, fresh, session.capabilities.resolveUnit).size === fresh.size;
  const request: ResolveRequest = { verb: "resolve", decision, select: selectorFor(output.view, fresh) };
  return {
    all,
    allOfOther: isPlain ? other : resolvingOther?.output,
    resolvingOther,
    asCompared: (view) => (all ? session.asCompared({ ...output, view }, all.request).view : view),
    own: isolates ? await resolveIn(output, "the round's own revisions", request) : undefined,
  };
}

/** Repeats one of the resolutions. Ids may have changed meaning, so one by id is not repeated. */
export async function probeAgain(
  session: Session,
  resolutions: readonly (Step | undefined)[],
  seed: number,
): Promise<Step | undefined> {
  const repeatable = resolutions.filter(
    (step) =>
      step?.output && !step.isStandIn && step.request.verb === "resolve" && !("revisions" in step.request.select),
  );
  const step = repeatable[seed % repeatable.length];
  if (!session.can("resolve")) return undefined;
  return step?.output && session.call(`${step.purpose}, a second time`, step.output, step.request);
}

export async function probeOrders(session: Session, document: Document, seed: number): Promise<Evidence["orders"]> {
  if (!session.can("resolve")) return { absent: "the engine does not resolve" };
  const selections = disjointSelections(document.view, seed, session.capabilities.resolveUnit);
  if (!selections) return { absent: "no two disjoint selections were pending" };
  const orders = [selections, selections.toReversed()];

  const inModel = (order: StandingSelection[], policy: Policy): View =>
    order.reduce((view, { requestIn }) => {
      const request = requestIn(view);
      return request ? perform(view, request, policy) : view;
    }, document.view);
  const commutes = (policy: Policy): boolean => {
    const [one, other] = orders.map((order) => inModel(order, policy)) as [View, View];
    return !firstDifference(one, other, "after-edit");
  };
  for (const { value } of explore({}, commutes))
    if (!value) return { absent: "the order matters in the model, under some policy" };

  const results: Step[] = [];
  for (const order of orders) {
    let last: Step | undefined;
    for (const { requestIn } of order) {
      const current = last ? last.output : document;
      const wanted = current && requestIn(current.view);
      const request = wanted && inDeclaredSelector(session.capabilities, current.view, wanted);
      if (wanted && !request) return { absent: "the engine cannot select that finely" };
      if (current && request)
        last = await session.call(
          `resolving two selections in ${results.length === 0 ? "one" : "the other"} order`,
          current,
          request,
        );
    }
    if (!last?.output) return { absent: "the engine did not resolve" };
    results.push(last);
  }
  const [first, last] = results as [Step, Step];
  return { one: first.output as Document, other: last.output as Document, last };
}

/** `witness` is an earlier call of the round, which is made once more to see that the engine still works. */
export async function probeRefusal(
  session: Session,
  document: Document,
  witness: Step | undefined,
  drawn: Impossibility,
  possible: ApplyRequest,
): Promise<Evidence["refusal"]> {
  const { capabilities } = session;
  const sort = declaredSort(drawn, capabilities);
  if (!sort) return { absent: "the engine declares no request that can be impossible" };
  const mode = capabilities.modes.includes("tracked") ? "tracked" : "direct";
  const request = impossibleRequest(document.view, sort, { ...possible, mode }, capabilities);
  const attempt = await session.call(`an impossible request (${sort})`, document, request, false);
  if (!witness || !session.can(witness.request.verb)) return { sort, attempt };
  const after = await session.call(`${witness.purpose} after a refusal`, witness.input, witness.request);
  return { sort, attempt, before: witness, after };
}
