import { withoutEngineDefaults } from "../oracles/model/engine-defaults.js";
import type { Document } from "../oracles/reader.js";
import type { View } from "../oracles/view/view.js";
import { resolvesAlike, survivesSave } from "./handover.js";
import { allOf, expectSame, type Law, skipped } from "./law.js";

export const counterparty: Law = {
  id: "counterparty",
  precision: 0,
  statement:
    "A round gives the same document whether or not another producer saved the file before it, and that producer reads its revisions as the engine does.",
  spansCalls: true,
  check: ({ twins, tracked, handover }) => {
    // An engine may draw the ids of new things by lot.
    const plain = ({ view }: Document): View =>
      tracked ? withoutEngineDefaults(view, tracked.input.view, tracked.request) : view;
    return allOf(
      [
        "absent" in twins
          ? skipped(twins.absent)
          : expectSame(twins.step, plain(twins.own), plain(twins.foreign), "after-edit"),
        ...(handover && !("absent" in handover) ? [survivesSave(handover), resolvesAlike(handover)] : []),
      ],
      "",
    );
  },
};
