import { revisionDifference } from "../oracles/diff/revision-diff.js";
import { withoutEngineDefaults } from "../oracles/model/engine-defaults.js";
import { strayRevision } from "../oracles/model/stray.js";
import type { View } from "../oracles/view/view.js";
import type { Step } from "./evidence.js";
import { differing, type Law, type Outcome } from "./law.js";

function keepsRevisions(step: Step): Outcome[] {
  const { request, judgedAgainst: baseline, output, prediction } = step;
  if (!output || !prediction) return [];
  const differences = prediction.comparisons.map(({ expected, actual }) =>
    revisionDifference(expected, actual, "content"),
  );
  if (request.verb === "apply" && request.mode === "tracked") {
    // Comments are paired in the order of their references, and where a reply's lie is the engine's choice.
    const replies = { ...request, edits: request.edits.filter(({ kind }) => kind === "reply-comment") };
    const anchored = (view: View): View => withoutEngineDefaults(view, baseline.view, replies);
    differences.push(strayRevision(baseline.view, anchored(prediction.expected), anchored(output.view)));
  }
  return differences.map((difference) => differing(step, difference ? [difference] : []));
}

export const revisionIdentity: Law = {
  id: "revision-identity",
  precision: 30,
  echoes: true,
  priority: "revisions",
  statement: "Each revision that should survive is still there, once, over the same content. Nothing else is pending.",
  unexercised: "the round neither edited nor resolved",
  checkStep: keepsRevisions,
};
