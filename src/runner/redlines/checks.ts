import type { Request, ResolveRequest } from "../../base/protocol/requests.js";
import { inOneLine } from "../../base/protocol/requests.js";
import type { Strictness } from "../../oracles/diff/diff.js";
import { differences } from "../../oracles/diff/diff.js";
import { mostSevere } from "../../oracles/diff/severity.js";
import { explore } from "../../oracles/model/policy.js";
import { perform } from "../../oracles/model/predict.js";
import type { Document } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import { inDeclaredSelector } from "../play/declared.js";
import type { Session } from "../play/session.js";

export type Check = { readonly status: "held" } | { readonly status: "violated" | "skipped"; readonly reason: string };

export const rejectAll: ResolveRequest = { verb: "resolve", decision: "reject", select: { all: true } };

function compared(expected: View, actual: View, strictness: Strictness): Check {
  const difference = mostSevere(differences(expected, actual, strictness));
  if (!difference) return { status: "held" };
  const { signature, path, a, b } = difference;
  return { status: "violated", reason: `${signature}, at ${path.join(" › ")}: expected ${a}, got ${b}` };
}

async function outputOf(session: Session, input: Document, request: Request): Promise<View | Check> {
  const { reply, output, unreadable } = await session.call("checking the replay", input, request, false);
  if (reply.status === "ok")
    return output?.view ?? { status: "violated", reason: `the output cannot be read: ${unreadable?.message}` };
  return {
    status: reply.status === "error" ? "violated" : "skipped",
    reason: `${reply.status}: ${inOneLine(reply.reason)}`,
  };
}

/** The model rejects the replay, under any policy, and so does the engine if it can. */
export async function rejectsToBefore(session: Session, before: Document, replay: Document): Promise<Check> {
  const rejections = [...explore({}, (policy) => perform(replay.view, rejectAll, policy))];
  const inModel = rejections.map(({ value }) => compared(before.view, value, "after-edit"));
  if (!inModel.some(({ status }) => status === "held")) return inModel[0] as Check;
  const request = inDeclaredSelector(session.capabilities, replay.view, rejectAll);
  const rejected = request && (await outputOf(session, replay, request));
  if (!rejected) return { status: "held" };
  if ("status" in rejected) return rejected.status === "skipped" ? { status: "held" } : rejected;
  // Where the rules are disputed, the engine may give any of the model's answers.
  const inEngine = rejections.map(({ value }) => compared(value, rejected, "after-edit"));
  return inEngine.find(({ status }) => status === "held") ?? compared(before.view, rejected, "after-edit");
}

export async function survivesSave(session: Session, replay: Document): Promise<Check> {
  if (!session.can("save")) return { status: "skipped", reason: "the engine does not declare save" };
  const saved = await outputOf(session, replay, { verb: "save" });
  return "status" in saved ? saved : compared(replay.view, saved, "exact");
}
