import { expectSame, type Law, skipped } from "./law.js";

export const counterparty: Law = {
  id: "counterparty",
  statement: "A round gives the same document whether or not another producer saved the file before it.",
  spansCalls: true,
  check: ({ twins }) =>
    "absent" in twins
      ? skipped(twins.absent)
      : expectSame(twins.step, twins.own.view, twins.foreign.view, "after-edit"),
};
