import type { Answer, ApplyRequest, Capabilities, ResolveRequest } from "docx-laws";
import {
  compareDocuments,
  type DocxSession,
  type DocxSessionSettings,
  initialize,
  openDocxSession,
} from "docxodus/core";
import { Declined, succeeded } from "./declined.ts";
import { makeEdit } from "./editing.ts";
import { resolveSelection } from "./resolving.ts";

export const name = "docxodus";
export const version = process.env.LAWS_ADAPTER_VERSION;

export const capabilities: Capabilities = {
  verbs: ["save", "apply", "resolve", "compare"],
  // It also splits and merges paragraphs, merges cells, inserts tables, deletes columns and edits links, but declines
  // to track any of that. Its page setup has no tracked form, and it cannot be told to use a given list.
  edits: [
    "insert-text",
    "delete-text",
    "replace-text",
    "format-run",
    "insert-paragraph",
    "delete-paragraph",
    "format-paragraph",
    "insert-row",
    "delete-row",
    "move-paragraph",
    "set-style",
    "add-comment",
    "reply-comment",
    "delete-comment",
    "insert-note",
    "insert-image",
    "delete-image",
    "delete-table",
    "insert-column",
    "format-row",
    "format-cell",
  ],
  modes: ["tracked", "direct"],
  stories: ["body", "header", "footer", "footnote", "endnote", "comment"],
  selectors: ["all", "revisions"],
  // The text of a span goes into w:t as it is, so a tab or line break cannot be typed.
  habits: ["plain-payloads", "strikes-own-insertions"],
};

async function inSession(
  input: Uint8Array,
  settings: DocxSessionSettings,
  work?: (session: DocxSession) => void,
): Promise<Answer> {
  await initialize();
  const session = openDocxSession(input, { emitMarkdownPatch: false, captureInitialProjection: false, ...settings });
  try {
    work?.(session);
    return session.save();
  } catch (error) {
    if (error instanceof Declined) return { status: error.status, reason: error.message };
    throw error;
  } finally {
    session.close();
  }
}

export function save(input: Uint8Array): Promise<Answer> {
  return inSession(input, {});
}

export function apply(input: Uint8Array, request: ApplyRequest): Promise<Answer> {
  const { mode, author, edits } = request;
  const trackedChanges = mode === "tracked" ? "render_inline" : "accept";
  return inSession(input, { trackedChanges, revisionAuthor: author }, (session) => {
    for (const edit of edits) succeeded(makeEdit(session, edit, request));
  });
}

export function resolve(input: Uint8Array, request: ResolveRequest): Promise<Answer> {
  return inSession(input, {}, (session) => resolveSelection(session, request));
}

export async function compare(input: Uint8Array, revised: Uint8Array, { author }: { author: string }): Promise<Answer> {
  await initialize();
  return compareDocuments(input, revised, { authorName: author });
}
