import { outlineOf } from "../oracles/view/outline.js";
import { textSections } from "../oracles/view/sections.js";
import type { View } from "../oracles/view/view.js";
import type { Step } from "./evidence.js";
import { expectSame, held, type Law, type Outcome, skipped, violated } from "./law.js";

/** Whether a paragraph that the request does not address is gone or has other text. */
function losesWording({ input, output, request }: Step): boolean {
  const texts = (view: View): string[] =>
    [...textSections(view).values()].flatMap(({ story }) => outlineOf(story).map(({ text }) => text));
  const kept = new Set(output ? texts(output.view) : []);
  const addressed = request.verb === "apply" ? request.edits.map(({ at }) => at.paragraphText) : [];
  return texts(input.view).some((text) => text !== "" && !kept.has(text) && !addressed.includes(text));
}

export const refusal: Law = {
  id: "refusal",
  precision: 100,
  priority: "not refused",
  statement: "An impossible request is refused with a reason: no output, input untouched, engine still usable.",
  check: ({ refusal: probe }) => {
    if ("absent" in probe) return skipped(probe.absent);
    const { attempt, before, after } = probe;
    const { reply } = attempt;
    const fails = (step: Step, signature: string, a: string, b: string): Outcome =>
      violated(
        step,
        { signature, path: [], a, b },
        signature === "not refused" ? `${probe.sort} not refused` : signature,
      );

    const isCleaned =
      attempt.output && attempt.output !== attempt.input && JSON.stringify(attempt.request).includes("\\u0000");
    if (isCleaned && !before?.control && losesWording(attempt))
      return fails(
        attempt,
        "not refused",
        "a refusal, or the edit without the illegal character",
        "a document that lost other text",
      );
    if (isCleaned) return skipped("the engine left the illegal character out, which makes the request possible");
    if (reply.status === "ok") return fails(attempt, "not refused", "a refusal", "ok");
    if (attempt.inputChanged) return fails(attempt, "input changed", "the input untouched", "other bytes");
    if (reply.status === "unsupported") return skipped("the engine does not support the request");
    if (reply.status === "error") return skipped("the engine failed, which is for totality to report");
    if (reply.leftOutput) return fails(attempt, "output written", "no output", "a file");
    if (reply.reason.trim() === "") return fails(attempt, "no reason", "a reason", "none");
    if (!before?.output || !after) return held;
    if (!after.output) return fails(after, "unusable after a refusal", "ok", after.reply.status);
    // What the engine's saving damages need not come out the same twice.
    return before.control ? held : expectSame(after, before.output.view, after.output.view, "exact");
  },
};
