import { resolvesAlike, survivesSave } from "./handover.js";
import { allOf, expectSame, type Law, skipped } from "./law.js";

export const counterparty: Law = {
  id: "counterparty",
  statement:
    "A round gives the same document whether or not another producer saved the file before it, and that producer reads its revisions as the engine does.",
  spansCalls: true,
  check: ({ twins, handover }) =>
    allOf(
      [
        "absent" in twins
          ? skipped(twins.absent)
          : expectSame(twins.step, twins.own.view, twins.foreign.view, "after-edit"),
        ...(handover && !("absent" in handover) ? [survivesSave(handover), resolvesAlike(handover)] : []),
      ],
      "",
    ),
};
