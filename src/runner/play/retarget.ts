import type { ApplyRequest, ResolveRequest } from "../../base/protocol/requests.js";
import { differences } from "../../oracles/diff/diff.js";
import { pendingIn } from "../../oracles/model/pending.js";
import type { Prediction } from "../../oracles/model/predict.js";
import { selectedBy, selectorByIds } from "../../oracles/model/selection.js";
import { isLocated } from "../../oracles/model/target.js";
import type { View } from "../../oracles/view/view.js";

// What a plain save damages is one finding. So an edit or a resolution is also judged against a save of its input.

/** The request as it reads for `saved`. There is none if the save lost what it points at. */
export function carriedOver(
  request: ApplyRequest | ResolveRequest,
  input: View,
  saved: View,
): ApplyRequest | ResolveRequest | undefined {
  if (request.verb === "apply") {
    return request.edits.every((edit) => isLocated(saved, edit)) ? request : undefined;
  }
  if (!("revisions" in request.select)) return request;
  const [before, after] = [pendingIn(input), pendingIn(saved)];
  const sorts = (list: typeof before): string =>
    JSON.stringify(list.map(({ revision, text }) => [revision.kind, revision.author, text]));
  if (sorts(before) !== sorts(after)) return undefined;
  const selection = selectedBy(input, request.select);
  const twins = after.filter((_, index) => selection.has((before[index] as (typeof before)[number]).revision));
  return { ...request, select: selectorByIds(saved, new Set(twins.map(({ revision }) => revision))) };
}

export function distanceOf({ comparisons }: Prediction): number {
  return comparisons.reduce(
    (sum, { expected, actual }) => sum + [...differences(expected, actual, "after-edit")].length,
    0,
  );
}
