import { allOf, type Law, matchesModel } from "./law.js";

export const resolution: Law = {
  id: "resolution",
  statement: "Accepting or rejecting a selection gives what the model gives, and leaves the rest pending.",
  check: ({ steps }) =>
    allOf(
      steps.filter(({ request }) => request.verb === "resolve").flatMap(matchesModel),
      "the round resolved nothing",
    ),
};
