import { impossibleRequest } from "../generators/impossible.js";
import { disjointSelections, type StandingSelection } from "../generators/place-resolutions.js";
import type { Impossibility } from "../generators/program.js";
import type { Evidence, Resolved, Step } from "../laws/evidence.js";
import { firstDifference } from "../oracles/diff/diff.js";
import { pendingIn } from "../oracles/model/pending.js";
import { explore, type Policy } from "../oracles/model/policy.js";
import { freshRevisions, perform } from "../oracles/model/predict.js";
import { closed, selectorFor } from "../oracles/model/selection.js";
import type { Document } from "../oracles/reader.js";
import type { View } from "../oracles/view/view.js";
import type { ApplyRequest, Decision, ResolveRequest } from "../protocol/requests.js";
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
  if (!output || !other) return undefined;
  const everything: ResolveRequest = { verb: "resolve", decision, select: { all: true } };
  const otherSide = decision === "accept" ? "after the direct edit" : "before the edit";
  const all = await session.call(`${decision}ing all after tracking`, output, everything);
  const allOfOther =
    other.revisionMarkup.length === 0
      ? other
      : (await session.call(`${decision}ing all ${otherSide}`, other, everything)).output;

  const fresh = freshRevisions(input.view, output.view);
  const isolates =
    fresh.size > 0 && fresh.size < pendingIn(output.view).length && closed(output.view, fresh).size === fresh.size;
  const request: ResolveRequest = { verb: "resolve", decision, select: selectorFor(output.view, fresh) };
  return {
    all,
    allOfOther,
    own: isolates ? await session.call(`${decision}ing the round's own revisions`, output, request) : undefined,
  };
}

/** Repeats one of the resolutions. Ids may have changed meaning, so one by id is not repeated. */
export async function probeAgain(
  session: Session,
  resolutions: readonly (Step | undefined)[],
  seed: number,
): Promise<Step | undefined> {
  const repeatable = resolutions.filter(
    (step) => step?.output && step.request.verb === "resolve" && !("revisions" in step.request.select),
  );
  const step = repeatable[seed % repeatable.length];
  return step?.output && session.call(`${step.purpose}, a second time`, step.output, step.request);
}

export async function probeOrders(session: Session, document: Document, seed: number): Promise<Evidence["orders"]> {
  const selections = disjointSelections(document.view, seed);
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
      const request = current && requestIn(current.view);
      if (request)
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

/** `saved` is the document of the round's plain save, which is saved once more to see that the engine still works. */
export async function probeRefusal(
  session: Session,
  document: Document,
  saved: Document,
  sort: Impossibility,
  possible: ApplyRequest,
): Promise<Evidence["refusal"]> {
  const attempt = await session.call(
    `an impossible request (${sort})`,
    document,
    impossibleRequest(document.view, sort, possible),
    false,
  );
  return { attempt, saveAfter: await session.call("saving after a refusal", saved, { verb: "save" }) };
}
