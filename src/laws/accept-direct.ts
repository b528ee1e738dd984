import { perform } from "../oracles/model/predict.js";
import { type Law, skipped } from "./law.js";
import { leadsTo } from "./undoing.js";

export const acceptDirect: Law = {
  id: "accept-direct",
  statement: "Tracking an edit and accepting it equals making it directly.",
  spansCalls: true,
  check: (evidence) => {
    const { tracked, direct, accepting, policy } = evidence;
    if (!tracked) return skipped("the round made no edit");
    return leadsTo(evidence, "accept", accepting, direct?.output, () =>
      perform(tracked.input.view, { ...tracked.request, mode: "direct" }, policy),
    );
  },
};
