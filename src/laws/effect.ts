import { allOf, type Law, matchesModel } from "./law.js";

export const effect: Law = {
  id: "effect",
  statement: "The edit happened, at its place, and nothing else changed.",
  check: ({ steps }) =>
    allOf(steps.filter(({ request }) => request.verb === "apply").flatMap(matchesModel), "the round made no edit"),
};
