import { BatchValidationError, DocumentObject, RedlineEngine } from "@adeu/core";
import type { Answer, ApplyRequest, Capabilities, ResolveRequest } from "docx-laws";
import { changeFor } from "./changes.ts";
import { actionsFor, checkCommentsStay } from "./selection.ts";
import { Unsupported } from "./unsupported.ts";

export const name = "adeu";
export const version = process.env.LAWS_ADAPTER_VERSION;

// Bold and italic can only be had by retyping the text, which is not a change of format.
export const capabilities: Partial<Capabilities> = {
  edits: [
    "insert-text",
    "delete-text",
    "replace-text",
    "split-paragraph",
    "join-paragraphs",
    "insert-paragraph",
    "delete-paragraph",
    "insert-row",
    "delete-row",
    "add-comment",
    "reply-comment",
  ],
  stories: ["body", "header", "footer", "footnote", "endnote"],
  selectors: ["all", "revisions"],
  resolveUnit: "replacement",
  habits: ["markdown-payloads", "plain-payloads", "accept-all-removes-comments", "strikes-own-insertions"],
};

function isDeliberate(error: unknown): error is Error {
  return error instanceof BatchValidationError || (error instanceof Error && error.message.startsWith("Invalid DOCX"));
}

async function revise(input: Uint8Array, act: (engine: RedlineEngine) => void, author?: string): Promise<Answer> {
  try {
    const document = await DocumentObject.load(Buffer.from(input));
    act(new RedlineEngine(document, author));
    return await document.save();
  } catch (error) {
    if (error instanceof Unsupported) return { status: "unsupported", reason: error.message };
    if (isDeliberate(error)) return { status: "refused", reason: error.message };
    throw error;
  }
}

export function save(input: Uint8Array): Promise<Answer> {
  return revise(input, () => {});
}

export function apply(input: Uint8Array, { edits, author }: ApplyRequest): Promise<Answer> {
  return revise(input, (engine) => engine.process_batch(edits.map((edit) => changeFor(engine, edit))), author);
}

export function resolve(input: Uint8Array, { decision, select }: ResolveRequest): Promise<Answer> {
  return revise(input, (engine) => {
    if (decision === "reject" || !("all" in select)) checkCommentsStay(engine, decision, select);
    if ("revisions" in select) engine.process_batch(actionsFor(engine, decision, select.revisions));
    else if ("authors" in select) throw new Unsupported("it does not select by author");
    else if (decision === "accept") engine.accept_all_revisions();
    else engine.reject_all_revisions();
  });
}
