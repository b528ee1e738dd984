import { expectSame, type Law } from "./law.js";

export const roundtrip: Law = {
  id: "roundtrip",
  statement: "Opening and saving gives the same document, and a second save equals the first.",
  unexercised: "the engine did not save",
  checkStep: (step) =>
    step.request.verb === "save" && step.output ? [expectSame(step, step.input.view, step.output.view, "exact")] : [],
};
