import { inOneLine } from "../base/protocol/requests.js";
import { gist, held, type Law, violated } from "./law.js";

export const totality: Law = {
  id: "totality",
  precision: 110,
  priority: "crash",
  statement: "The engine does not crash, throw or hang, and leaves its input alone.",
  unexercised: "the engine was not called",
  checkStep: (step) => {
    const { reply, inputChanged } = step;
    if (reply.status === "error")
      return [violated(step, { signature: gist(reply.reason), path: [], a: "a reply", b: inOneLine(reply.reason) })];
    // For an impossible request, that is for `refusal` to report.
    return inputChanged && (step.possible || reply.status === "ok")
      ? [violated(step, { signature: "input changed", path: [], a: "the input untouched", b: "other bytes" })]
      : [held];
  },
};
