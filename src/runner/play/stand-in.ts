import type { ApplyRequest, ResolveRequest } from "../../base/protocol/requests.js";
import { send } from "../../engines/engine.js";
import { referenceEngine } from "../../engines/reference/reference.js";
import type { Step } from "../../laws/evidence.js";
import { Predictor } from "../../oracles/model/predict.js";
import type { Document, Reader } from "../../oracles/reader.js";

/**
 * Takes a step that the engine cannot, so that the lifecycle goes on. The model writes no files, so the reference
 * engine writes this one, and it is used only if it is the document that the model gives. No law counts the step.
 */
export async function standIn<Sent extends ApplyRequest | ResolveRequest>(
  reader: Reader,
  purpose: string,
  input: Document,
  request: Sent,
): Promise<Step<Sent> | undefined> {
  const reply = await send(referenceEngine, input.bytes, request);
  if (reply.status !== "ok") return undefined;
  const output = reader.read(reply.output);
  const prediction = new Predictor().predict(input.view, request, output.view);
  if (!prediction.fits) return undefined;
  const unremarkable = { possible: true, inputChanged: false, unreadable: undefined };
  return { ...unremarkable, purpose, request, input, judgedAgainst: input, reply, output, prediction, isStandIn: true };
}
