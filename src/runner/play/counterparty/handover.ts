import type { ResolveRequest } from "../../../base/protocol/requests.js";
import type { Absent, Evidence, Handover, Passage, Step } from "../../../laws/evidence.js";
import { agreesOn, keepsAdded, resolvesAlike, survivesSave } from "../../../laws/handover.js";
import type { Outcome } from "../../../laws/law.js";
import type { Document } from "../../../oracles/reader.js";
import type { HandoverRecord } from "../../../results/log/counterparty-round.js";
import { standIn } from "../stand-in.js";
import type { CounterpartySession, NoFile } from "./session.js";

const noFile = (why: NoFile): Absent => ({ absent: `the counterparty gave no file: ${why}` });

/** Has the counterparty save and resolve what the engine tracked. The control costs a call, and is made only on doubt. */
export async function handOver(
  counterparty: CounterpartySession,
  { tracked, accepting, rejecting }: Evidence,
  isSound: (step: Step) => boolean,
  seed: number,
): Promise<Handover | Absent> {
  if (!tracked?.output || tracked.isStandIn) return { absent: "the engine tracked no edit" };
  if (!(tracked.parts ?? [tracked]).every(isSound)) return { absent: "the engine's edit broke another law" };
  const { input, output, request } = tracked;

  let reference: Promise<Document | undefined> | undefined;
  const pass = async (
    send: (sent: Document) => Promise<Document | NoFile>,
    isFine: (passage: Passage) => boolean,
  ): Promise<Passage | Absent> => {
    const back = await send(output);
    if (typeof back === "string") return noFile(back);
    const compared = (sent: Document, returned: Document): Passage => ({
      sent: counterparty.asCompared(sent),
      back: counterparty.asCompared(returned),
    });
    const passage = compared(output, back);
    if (isFine(passage)) return passage;
    reference ??= standIn(counterparty.reader, "the control", input, request).then((step) => step?.output);
    const sent = await reference;
    const control = sent && (Buffer.compare(sent.bytes, output.bytes) === 0 ? back : await send(sent));
    return sent && typeof control === "object" ? { ...passage, control: compared(sent, control) } : passage;
  };

  const decision = seed % 2 === 0 ? "accept" : "reject";
  const everything: ResolveRequest = { verb: "resolve", decision, select: { all: true } };
  const own = (decision === "accept" ? accepting : rejecting)?.all?.output;
  const byEngine = own && counterparty.asCompared(own);
  const resolved = counterparty.capabilities.selectors.includes("all")
    ? await pass(
        (sent) => counterparty.ask(sent, everything),
        (passage) => agreesOn(passage, decision, byEngine),
      )
    : noFile("undeclared");
  const saved = await pass(
    (sent) => (sent === output ? counterparty.save(sent) : counterparty.ask(sent, { verb: "save" })),
    (passage) => keepsAdded(tracked, passage),
  );
  return { tracked, saved, decision, resolved, byEngine };
}

export function recordOf(handover: Handover | Absent): HandoverRecord {
  if ("absent" in handover) return { save: handover.absent, resolve: handover.absent };
  const told = (outcome: Outcome): string => (outcome.status === "skipped" ? outcome.reason : outcome.status);
  return { save: told(survivesSave(handover)), resolve: told(resolvesAlike(handover)) };
}
