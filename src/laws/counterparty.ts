import { expectSame, type Law, skipped } from "./law.js";

export const counterparty: Law = {
  id: "counterparty",
  statement: "A round gives the same document whether or not another producer saved the file before it.",
  check: ({ twins }) => {
    if ("absent" in twins) return skipped(twins.absent);
    const { own, foreign } = twins;
    return foreign.output
      ? expectSame(foreign, own.view, foreign.output.view, "after-edit")
      : skipped("the engine did not play both spellings");
  },
};
