import { plainName } from "../oracles/diff/plain-names.js";
import type { Step } from "./evidence.js";
import { expectSame, held, type Law, type Outcome, skipped, violated } from "./law.js";

/** Ids may be handed out anew by a save, so a selection by id is left to `resolution`. */
function leavesNoMarkup(step: Step): Outcome[] {
  const { request, output } = step;
  if (request.verb !== "resolve" || !output || "revisions" in request.select) return [];
  const { select } = request;
  const left = output.revisionMarkup.find(
    ({ author }) => "all" in select || ("authors" in select && select.authors.includes(author)),
  );
  return [
    left
      ? violated(
          step,
          { signature: "markup left", path: [], a: "no markup", b: `w:${left.kind}` },
          `markup of a ${plainName(left.kind)} left`,
        )
      : held,
  ];
}

export const fixpoint: Law = {
  id: "fixpoint",
  precision: 40,
  echoes: true,
  statement: "Resolving leaves no markup of the resolved revisions, and resolving again changes nothing.",
  spansCalls: true,
  checkStep: leavesNoMarkup,
  check: ({ again }) =>
    again?.output
      ? expectSame(again, again.input.view, again.output.view, "exact")
      : skipped("the round resolved nothing"),
};
