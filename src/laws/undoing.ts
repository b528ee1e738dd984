import type { Decision } from "../base/protocol/requests.js";
import { firstDifference } from "../oracles/diff/diff.js";
import { revisionDifference } from "../oracles/diff/revision-diff.js";
import { withoutEngineDefaults } from "../oracles/model/engine-defaults.js";
import { explore, type Policy } from "../oracles/model/policy.js";
import { freshRevisions, perform } from "../oracles/model/predict.js";
import { resolve } from "../oracles/model/resolve.js";
import { withoutEmptyLinks, withoutUntracked } from "../oracles/model/untracked.js";
import type { Document } from "../oracles/reader.js";
import type { View } from "../oracles/view/view.js";
import type { Evidence, Resolved, Step } from "./evidence.js";
import { expectSame, held, type Outcome, showing, skipped } from "./law.js";

/**
 * The two forms that `accept-direct` and `reject-identity` share. `other` is the document that the decision should
 * lead to, and `otherInModel` the model's. The model stands in for whichever side the engine cannot give.
 */
export function leadsTo(
  { tracked, direct, policy }: Evidence,
  decision: Decision,
  resolved: Resolved | undefined,
  other: Document | undefined,
  otherInModel: () => View,
): Outcome {
  if (!tracked?.output || !resolved) return skipped("the round made no edit");
  const { all, allOfOther, own, asCompared } = resolved;
  if (all && !all.output) return skipped("the engine did not resolve");
  if (tracked.isStandIn && !all) return skipped("the engine neither tracks nor resolves");
  // The model's redline, with the liberties that the engine took, stands in for a direct edit.
  const otherSide = other?.view ?? tracked.prediction?.expected;
  if (!otherSide) return skipped("a plain save already changes the document");

  const [before, after] = [tracked.input.view, tracked.output.view];
  const callsWith = (...resolving: (Step | undefined)[]): Step[] =>
    [tracked, decision === "accept" ? direct : undefined, ...resolving].filter(
      (each) => each !== undefined && !each.isStandIn,
    ) as Step[];
  const plain = (view: View): View =>
    withoutEngineDefaults(
      withoutEmptyLinks(decision === "reject" ? withoutUntracked(view, before, tracked.request) : view),
      before,
      tracked.request,
    );
  const trackedInModel = (): View => perform(before, tracked.request, policy);
  const resolveAll = (view: View, under: Policy): View =>
    perform(view, { verb: "resolve", decision, select: { all: true } }, under);
  const tried = [
    ...explore({}, (under) =>
      expectSame(
        all ?? tracked,
        plain(asCompared(allOfOther?.view ?? resolveAll(otherSide, under))),
        plain(all?.output?.view ?? resolveAll(after, under)),
        "after-edit",
      ),
    ),
  ].map(({ value }) => value);
  if (!tried.includes(held)) {
    // For one, a bookmark that loses its ends one at a time stays, and one that loses both at once goes.
    const matters = firstDifference(
      plain(resolveAll(otherInModel(), policy)),
      plain(resolveAll(trackedInModel(), policy)),
      "after-edit",
    );
    return matters
      ? skipped("by the model's own rules, the order of removal matters here")
      : showing(tried[0] as Outcome, { calls: callsWith(all, resolved.resolvingOther) });
  }

  const scoped = own?.output && other ? expectSame(own, plain(other.view), plain(own.output.view), "after-edit") : held;
  if (scoped.status !== "violated") return held;
  // A liberty that `effect` allows can consume too, as when the author's earlier insertion simply grows.
  const isAllowed = (tracked.parts ?? [tracked]).every(({ prediction }) => prediction?.fits);
  const ownInModel = resolve(after, decision, freshRevisions(before, after), policy);
  if (isAllowed && firstDifference(otherSide, ownInModel, "after-edit")) return held;
  const inModel = trackedInModel();
  const consumes =
    firstDifference(
      plain(otherInModel()),
      plain(resolve(inModel, decision, freshRevisions(before, inModel), policy)),
      "after-edit",
    ) ??
    (decision === "accept" && revisionDifference(before, otherInModel(), "content"));
  return consumes ? held : showing(scoped, { calls: callsWith(own) });
}
