import type { Step } from "./evidence.js";
import { expectSame, type Law, type Outcome } from "./law.js";

function keepsTheDocument(step: Step): Outcome[] {
  const { request, input, output } = step;
  if (request.verb !== "save" || !output) return [];
  return [expectSame(step, input.view, output.view, "exact")];
}

export const roundtrip: Law = {
  id: "roundtrip",
  precision: 90,
  statement: "Opening and saving gives the same document, and a second save equals the first.",
  unexercised: "the engine did not save",
  checkStep: keepsTheDocument,
};
