import { allOf, expectSame, type Law } from "./law.js";

export const roundtrip: Law = {
  id: "roundtrip",
  statement: "Opening and saving gives the same document, and a second save equals the first.",
  check: ({ save, secondSave }) =>
    allOf(
      [save, secondSave].flatMap((step) =>
        step?.output ? [expectSame(step, step.input.view, step.output.view, "exact")] : [],
      ),
      "the engine did not save",
    ),
};
