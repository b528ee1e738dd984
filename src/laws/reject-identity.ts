import { type Law, skipped } from "./law.js";
import { leadsTo } from "./undoing.js";

export const rejectIdentity: Law = {
  id: "reject-identity",
  precision: 0,
  statement: "Tracking an edit and rejecting it changes nothing.",
  spansCalls: true,
  check: (evidence) => {
    const before = evidence.tracked?.input;
    return before
      ? leadsTo(evidence, "reject", evidence.rejecting, before, () => before.view)
      : skipped("the round made no edit");
  },
};
