import type { Header } from "../log/log-format.js";
import { counterpartyNote } from "./counterparty.js";
import type { Summary } from "./format.js";
import { doubtsOf, isTampered } from "./integrity.js";

/** Above this share of a verb's requests, what is left is too little, and too much of the engine's own choosing. */
const defaultMaxDeclined = 0.9;

function declinedShare({ ok, refused, unsupported, error }: Summary["replies"][string]): number {
  return (refused + unsupported) / (ok + refused + unsupported + error);
}

export function ranOut({ seconds }: Summary, { timeLimit }: Header): boolean {
  return timeLimit !== null && seconds.wall >= timeLimit;
}

export function verdictOf(summary: Summary, header: Header): Pick<Summary, "verdict" | "notes"> {
  const { lifecycles, faults, laws, edits, findings, counterparty, log } = summary;
  const { maxDeclined = defaultMaxDeclined } = header;
  const unexercised = Object.entries(laws)
    .filter(([, { held, violated }]) => held + violated === 0)
    .map(([id]) => id);
  // The reference engine compares only some differences, and a run that aims at others would never get a verdict.
  const needed = Object.entries(summary.replies).filter(
    ([verb]) => verb !== "compare" || header.engine.name !== "reference" || header.laws.length === 1,
  );
  const doubts = [
    faults.length > 0 && `${faults.length} of the lifecycles ended in a fault of the harness.`,
    !ranOut(summary, header) &&
      (log.missing.count > 0 || header.lifecycles === null) &&
      `The run was stopped after ${lifecycles}${header.lifecycles ? ` of ${header.lifecycles}` : ""} lifecycles.`,
    ...doubtsOf(log, summary.quarantined),
    header.capabilities.verbs.includes("apply") &&
      header.laws.some((id) => id !== "comparison") &&
      Object.values(edits).every(({ applied }) => applied === 0) &&
      "No edit was applied.",
    ...needed.map(([verb, { ok }]) => ok === 0 && `The engine never carried out a request to ${verb}.`),
    ...needed.map(
      ([verb, replies]) =>
        replies.ok > 0 &&
        declinedShare(replies) > maxDeclined &&
        `The engine declined over ${+(100 * maxDeclined).toFixed(1)}% of the possible requests to ${verb}. Declare less, or raise --max-declined.`,
    ),
    counterparty !== undefined &&
      counterparty.turns > 0 &&
      counterparty.adopted === 0 &&
      "No file of the counterparty could be carried on from.",
    unexercised.length === header.laws.length && "No law was exercised.",
  ].filter((doubt) => doubt !== false);

  const { absent } = header.consumer;
  const compares = header.capabilities.verbs.includes("compare");
  const untried = unexercised.filter(
    (id) => (id !== "consumer" || !absent) && (id !== "comparison" || compares || header.laws.length === 1),
  );
  const limits = [
    counterparty !== undefined && counterpartyNote(counterparty),
    header.laws.includes("consumer") && absent !== undefined && `The consumer law did not run: ${absent}`,
    untried.length > 0 && `Never exercised, and so not shown to hold: ${untried.join(", ")}.`,
    ...Object.entries(summary.replies).map(([verb, replies]) => {
      const share = declinedShare(replies);
      return share > 0 && `The engine declined ${(100 * share).toFixed(1)}% of the possible requests to ${verb}.`;
    }),
    summary.notTested.length > 0 && `Not declared, and so not tested: ${summary.notTested.join(", ")}.`,
    header.shard !== undefined &&
      `This is shard ${header.shard.join("/")}. To merge all of them: laws report SHARD... --out DIR`,
    header.private === true && "This run is private. To see which file a document's name stands for: laws corpus list",
    header.corpus.starterOnly && "This was the starter corpus only. To add the public documents: laws corpus fetch",
  ].filter((limit) => limit !== false);

  const verdict =
    findings.some(({ known }) => !known) && !isTampered(log) ? "violated" : doubts.length > 0 ? "inconclusive" : "held";
  return { verdict, notes: [...doubts, ...limits] };
}
