import { type Law, matchesModel } from "./law.js";

export const resolution: Law = {
  id: "resolution",
  precision: 60,
  statement: "Accepting or rejecting a selection gives what the model gives, and leaves the rest pending.",
  unexercised: "the round resolved nothing",
  checkStep: (step) => (step.request.verb === "resolve" ? matchesModel(step) : []),
};
