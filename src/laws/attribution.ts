import { contextOf } from "../oracles/diff/normalize.js";
import { revisionDifference } from "../oracles/diff/revision-diff.js";
import { freshRevisions } from "../oracles/model/predict.js";
import type { Step } from "./evidence.js";
import { differing, held, type Law, type Outcome, violated } from "./law.js";

/** A document that asks for names to be removed may get these. It may not get another person's. */
const anonymous = new Set(["", "Author"]);

function creditsTheAuthor(step: Step): Outcome[] {
  const { request, judgedAgainst: input, output, prediction } = step;
  if (request.verb !== "apply" || request.mode !== "tracked" || !output || !prediction) return [];
  const masked = contextOf(input.view).masks.map(({ field }) => field);
  // The record of a grid change has no place for either.
  const stamped = [...freshRevisions(input.view, output.view)].filter(({ kind }) => kind !== "tblGridChange");
  return stamped.map((revision) => {
    const wrong = (["author", "date"] as const).find(
      (field) =>
        revision[field] !== request[field] &&
        !(masked.includes(field) && (field === "date" || anonymous.has(revision.author))),
    );
    return wrong
      ? violated(step, {
          signature: `wrong ${wrong}`,
          path: [revision.kind, wrong],
          a: request[wrong],
          b: revision[wrong],
        })
      : held;
  });
}

/** Where the revisions cover other content than they should, that is for `revision-identity` to report. */
function keepsStamps(step: Step): Outcome[] {
  const { output, prediction } = step;
  if (!output || !prediction || output.revisionMarkup.length === 0) return [];
  // A redline that fits may still have slid over equal characters, so it is compared only as it resolves.
  // One that does not fit may have too, which leaves each author with as much as before.
  const asWritten =
    prediction.fits || !revisionDifference(prediction.expected, output.view, "shares")
      ? []
      : [{ expected: prediction.expected, actual: output.view }];
  return [...asWritten, ...prediction.comparisons].flatMap(({ expected, actual }) => {
    if (revisionDifference(expected, actual, "content")) return [];
    const difference = revisionDifference(expected, actual, "stamps");
    return [differing(step, difference ? [difference] : [], "")];
  });
}

export const attribution: Law = {
  id: "attribution",
  precision: 80,
  priority: "revisions",
  statement: "New revisions carry the round's author and date, and surviving ones keep theirs.",
  unexercised: "no revision was pending",
  checkStep: (step) => [...creditsTheAuthor(step), ...keepsStamps(step)],
};
