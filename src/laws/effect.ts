import { type Law, matchesModel } from "./law.js";

export const effect: Law = {
  id: "effect",
  precision: 70,
  statement: "The edit happened, at its place, and nothing else changed.",
  unexercised: "the round made no edit",
  checkStep: (step) => (step.request.verb === "apply" ? matchesModel(step) : []),
};
