import { perform } from "../oracles/model/predict.js";
import { type Law, skipped } from "./law.js";
import { leadsTo } from "./undoing.js";

export const acceptDirect: Law = {
  id: "accept-direct",
  statement: "Tracking an edit and accepting it equals making it directly.",
  check: (evidence) => {
    const { direct, accepting, policy } = evidence;
    if (!direct) return skipped("the round made no edit");
    return leadsTo(evidence, "accept", accepting, direct.output, () =>
      perform(direct.input.view, direct.request, policy),
    );
  },
};
