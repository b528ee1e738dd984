// An adapter for docx-laws. As it stands, it drives the toy engine in toy-engine.ts. Put yours in its place.
import type { Answer, ApplyRequest, Capabilities } from "docx-laws";
import { open, Refused, replaceText, Unsupported, write } from "./toy-engine.js";

export const name = "my-engine";
export const version = "0.0.1";

// 1. Declare what your engine does. It is sent nothing else. The verbs are the functions exported below.
export const capabilities: Partial<Capabilities> = {
  edits: ["replace-text", "delete-text"],
  modes: ["tracked"],
  stories: ["body"],
  dates: true,
  habits: ["plain-payloads"],
};

// 2. Open the document with your engine, and save it again.
export function save(input: Uint8Array): Answer {
  return write(open(input));
}

// 3. Make the edit. Unless you declare `batch`, there is just one.
export function apply(input: Uint8Array, { edits, author, date }: ApplyRequest): Answer {
  const document = open(input);
  try {
    for (const edit of edits) replaceText(document, edit.at, "text" in edit ? edit.text : "", author, date);
  } catch (error) {
    // 4. Name the errors that your engine throws on purpose. Any other is reported as a fault.
    if (error instanceof Refused) return { status: "refused", reason: error.message };
    if (error instanceof Unsupported) return { status: "unsupported", reason: error.message };
    throw error;
  }
  return write(document);
}

// 5. If your engine accepts and rejects, export `resolve(input, { decision, select })` and declare `selectors`.
