import type { Step } from "./evidence.js";
import { type Law, matchesModel, type Outcome, violated } from "./law.js";

function departuresFromWord(step: Step): Outcome[] {
  return (step.prediction?.departures ?? []).map((name) =>
    violated(step, { signature: `unlike Word: ${name}`, path: [], a: "what Word is recorded to give", b: name }),
  );
}

export const resolution: Law = {
  id: "resolution",
  precision: 60,
  statement: "Accepting or rejecting a selection gives what the model gives, and leaves the rest pending.",
  unexercised: "the round resolved nothing",
  checkStep: (step, strict) =>
    step.request.verb === "resolve" ? [...matchesModel(step), ...(strict ? departuresFromWord(step) : [])] : [],
};
