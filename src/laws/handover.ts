import type { Decision } from "../base/protocol/requests.js";
import { clipPair } from "../oracles/diff/show.js";
import { explore } from "../oracles/model/policy.js";
import { freshRevisions, perform } from "../oracles/model/predict.js";
import type { Document } from "../oracles/reader.js";
import { coveredBy, firstUnlike, wordingOf } from "../oracles/view/wording.js";
import type { Handover, Passage, Step } from "./evidence.js";
import { held, type Outcome, skipped, violated } from "./law.js";

// The parts of the counterparty law that need a foreign producer. What that producer also gets wrong with the
// reference engine's same edit is its own limitation.

const ownLimitation = skipped("the counterparty does the same to the reference engine's edit");
const noControl = skipped("the counterparty went wrong, and there is no control to say whose fault that is");

/** Whether a finding cannot be had again without the counterparty. */
export function needsCounterparty({ signature }: { readonly signature: string }): boolean {
  return signature.startsWith("apply: counterparty ");
}

function blaming(step: Step, signature: string, unlike: [string, string]): Outcome {
  const [a, b] = clipPair(unlike[0] || "nothing", unlike[1] || "nothing");
  return violated(step, { signature: `counterparty ${signature}`, path: [], a, b });
}

function addedLost({ input }: Step, { sent, back }: Passage): [string, string] | undefined {
  const added = new Set([...freshRevisions(input.view, sent.view)].map(({ kind, author }) => `${kind} ${author}`));
  const covered = ({ view }: Document): string[] =>
    coveredBy(view, ({ kind, author }) => added.has(`${kind} ${author}`));
  return firstUnlike(covered(sent), covered(back));
}

export function keepsAdded(tracked: Step, passage: Passage): boolean {
  return !addedLost(tracked, passage);
}

function keepsAll({ sent, back }: Passage): boolean {
  const all = ({ view }: Document): string[] => [...wordingOf(view), ...coveredBy(view, () => true)];
  return !firstUnlike(all(sent), all(back));
}

/** The counterparty's save keeps the revisions that the engine added, by author, kind and text. */
export function survivesSave({ tracked, saved }: Handover): Outcome {
  if ("absent" in saved) return skipped(saved.absent);
  if (freshRevisions(tracked.input.view, saved.sent.view).size === 0) return skipped("the edits left no new revision");
  const lost = addedLost(tracked, saved);
  if (!lost) return held;
  if (!saved.control) return noControl;
  return keepsAll(saved.control) ? blaming(tracked, "loses a revision", lost) : ownLimitation;
}

/** The engine's own result first, if it resolves, and then the model's under each policy. */
function* wordings({ view }: Document, decision: Decision, byEngine?: Document): Generator<string[]> {
  if (byEngine) yield wordingOf(byEngine.view);
  const everything = { verb: "resolve", decision, select: { all: true } } as const;
  for (const { value } of explore({}, (policy) => perform(view, everything, policy))) yield wordingOf(value);
}

export function agreesOn({ sent, back }: Passage, decision: Decision, byEngine?: Document): boolean {
  const theirs = wordingOf(back.view);
  for (const ours of wordings(sent, decision, byEngine)) if (!firstUnlike(ours, theirs)) return true;
  return false;
}

/** The counterparty's accepting or rejecting gives the same text as the engine's. */
export function resolvesAlike({ tracked, resolved, decision, byEngine }: Handover): Outcome {
  if ("absent" in resolved) return skipped(resolved.absent);
  const [ours = []] = wordings(resolved.sent, decision, byEngine);
  const unlike = firstUnlike(ours, wordingOf(resolved.back.view));
  if (!unlike) return held;
  if (agreesOn(resolved, decision)) return skipped("the model allows the counterparty's text too");
  if (!resolved.control) return noControl;
  return agreesOn(resolved.control, decision) ? blaming(tracked, "resolves otherwise", unlike) : ownLimitation;
}
