import { unfurnished } from "../oracles/model/furniture.js";
import type { Document } from "../oracles/reader.js";
import type { View } from "../oracles/view/view.js";
import { expectSame, type Law, skipped } from "./law.js";

export const counterparty: Law = {
  id: "counterparty",
  statement: "A round gives the same document whether or not another producer saved the file before it.",
  spansCalls: true,
  check: ({ twins, tracked }) => {
    if ("absent" in twins) return skipped(twins.absent);
    // An engine may draw the ids of new things by lot.
    const plain = ({ view }: Document): View =>
      tracked ? unfurnished(view, tracked.input.view, tracked.request) : view;
    return expectSame(twins.step, plain(twins.own), plain(twins.foreign), "after-edit");
  },
};
