import { firstDifference } from "../oracles/diff/diff.js";
import { ledgerDifference } from "../oracles/diff/ledger.js";
import { freshRevisions, perform } from "../oracles/model/predict.js";
import { resolve } from "../oracles/model/resolve.js";
import type { Document } from "../oracles/reader.js";
import type { View } from "../oracles/view/view.js";
import type { Decision } from "../protocol/requests.js";
import type { Evidence, Resolved } from "./evidence.js";
import { expectSame, held, type Outcome, skipped } from "./law.js";

/**
 * The two forms that `accept-direct` and `reject-identity` share. `other` is the document that the decision should
 * lead to, and `otherInModel` the model's.
 */
export function leadsTo(
  evidence: Evidence,
  decision: Decision,
  resolved: Resolved | undefined,
  other: Document | undefined,
  otherInModel: () => View,
): Outcome {
  const { tracked, direct, policy } = evidence;
  if (!tracked?.output || !resolved || !other) return skipped("the round made no edit");
  const { all, allOfOther, own } = resolved;
  if (!all.output || !allOfOther) return skipped("the engine did not resolve");
  const before = tracked.input.view;
  const trackedInModel = (): View => perform(before, tracked.request, policy);
  const resolveAll = (view: View): View => perform(view, { verb: "resolve", decision, select: { all: true } }, policy);

  const always = expectSame(all, allOfOther.view, all.output.view, "after-edit");
  if (always.status === "violated") {
    // For one, a bookmark that loses its ends one at a time stays, and one that loses both at once goes.
    const isRequired = !firstDifference(resolveAll(otherInModel()), resolveAll(trackedInModel()), "after-edit");
    return isRequired ? always : skipped("by the model's own rules, the order of removal matters here");
  }

  const scoped = own?.output ? expectSame(own, other.view, own.output.view, "after-edit") : held;
  if (scoped.status !== "violated") return held;
  const inModel = trackedInModel();
  const consumes =
    firstDifference(
      otherInModel(),
      resolve(inModel, decision, freshRevisions(before, inModel), policy),
      "after-edit",
    ) ??
    (decision === "accept" && direct?.prediction && ledgerDifference(before, direct.prediction.expected, "content"));
  return consumes ? held : scoped;
}
