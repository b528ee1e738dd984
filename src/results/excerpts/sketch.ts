import type { Step } from "../../laws/evidence.js";
import type { Violation } from "../../laws/law.js";
import { outlineOf } from "../../oracles/view/outline.js";
import { textSections } from "../../oracles/view/sections.js";
import type { View } from "../../oracles/view/view.js";
import type { Range } from "./lines.js";
import type { Sketch } from "./schema.js";
import { changesIn, linesIn, noSketch, type Side, sketchDifference, sketchStretch } from "./side-by-side.js";

export { sketchText } from "./plain.js";
export { type Sketch, sketchSchema } from "./schema.js";

type LawViolation = Violation & { readonly law: string };

/** These compare what is pending with the model's prediction, and keep no pair of documents. */
const ofRevisions = new Set(["attribution", "revision-identity", "fixpoint"]);

/** An excerpt of the documents around a breach. `tracked` is the call that tracked the round's edits. */
export function sketchOf(breach: LawViolation, tracked?: Step): Sketch {
  const { step, law, path } = breach;
  const { output, prediction } = step;
  const views =
    breach.views ??
    (ofRevisions.has(law) && output && prediction ? { expected: prediction.expected, actual: output.view } : undefined);
  if (!views) return sketchCall(step, tracked);

  const { expected, actual } = views;
  const decision =
    prediction?.comparisons.length === 2 &&
    prediction.comparisons.findIndex((each) => each.actual === actual && each.expected === expected);
  const note = decision === 0 ? "new revisions accepted" : decision === 1 ? "new revisions rejected" : undefined;
  const earlier = historyOf(step, tracked).filter(
    ({ view }) => (note || view !== actual) && !(step.request.verb === "save" && view === expected),
  );
  const story =
    breach.views || textSections(expected).has(path[0] ?? "") ? path : [changedStory(expected, actual) ?? ""];
  return sketchDifference(
    story,
    { name: "expected", note, view: expected },
    { name: "actual", note, view: actual },
    earlier,
  );
}

function historyOf(step: Step, tracked: Step | undefined): Side[] {
  const { request, input } = step;
  const isTracking = request.verb === "compare" || (request.verb === "apply" && request.mode === "tracked");
  const tracking = isTracking ? step : tracked?.output?.bytes === input.bytes ? tracked : undefined;
  const before = { name: "before", view: (tracking ?? step).judgedAgainst.view };
  return tracking?.output ? [before, { name: "tracked", view: tracking.output.view }] : [before];
}

/** Where no documents were compared: the place that the call changed, or was asked to. */
function sketchCall(step: Step, tracked: Step | undefined): Sketch {
  const { input, output } = step;
  const history = historyOf(step, tracked).filter(({ view }) => view !== output?.view);
  const sides = output ? [...history, { name: "actual", view: output.view }] : history;
  const changed = output && changedStory(input.view, output.view);
  const change = output && changed ? changesIn(changed, input.view, output.view)[0] : undefined;
  const [story, range] = siteOf(step) ?? (changed && change ? [changed, change[0]] : []);
  return story && range ? sketchStretch(story, input.view, range, sides) : noSketch;
}

function changedStory(a: View, b: View): string | undefined {
  return [...textSections(a).keys()].find((story) => changesIn(story, a, b).length > 0);
}

/** The paragraph of a call's first edit, or else the first with a revision that the call might resolve. */
function siteOf({ request, input: { view }, output }: Step): [story: string, range: Range] | undefined {
  const at = request.verb === "apply" ? request.edits[0]?.at : undefined;
  if (!at && output) return undefined;
  for (const [label, { story, part }] of textSections(view)) {
    const lines = linesIn(view, label);
    let line = lines.findIndex(
      ({ tokens }) => request.verb === "resolve" && tokens.some(({ revisions }) => revisions.length > 0),
    );
    if (
      at &&
      at.box === undefined &&
      part.name === at.part &&
      story.id === (at.note ?? "") &&
      outlineOf(story)[at.paragraph]
    ) {
      let paragraphs = 0;
      line = lines.findIndex(({ isParagraph }) => isParagraph && paragraphs++ === at.paragraph);
    }
    if (line >= 0) return [label, [line, line + 1]];
  }
  return undefined;
}
