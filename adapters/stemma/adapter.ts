import type { Answer, ApplyRequest, Capabilities, Edit, ResolveRequest } from "docx-laws";
import { answering } from "../templates/typescript/helpers.ts";
import { call, report } from "./bridge.ts";
import { idsOf, type Pending } from "./census.ts";
import { changeFor, type TextEdit } from "./change.ts";
import { operationFor, operationKinds } from "./operations.ts";
import { type Block, paragraphAt } from "./paragraphs.ts";

export const name = "stemma";
export const version = process.env.LAWS_ADAPTER_VERSION;
const textKinds = ["insert-text", "delete-text", "replace-text"] as const;
export const capabilities: Capabilities = {
  verbs: ["save", "apply", "resolve", "compare"],
  edits: [...textKinds, ...operationKinds],
  modes: ["tracked", "direct"],
  selectors: ["all", "authors", "revisions"],
};

const isTextEdit = (edit: Edit): edit is TextEdit => textKinds.some((kind) => kind === edit.kind);

export function save(input: Uint8Array): Promise<Answer> {
  return answering(() => call({ verb: "save" }, input));
}

export function apply(input: Uint8Array, { author, date, mode, edits }: ApplyRequest): Promise<Answer> {
  return answering(() => {
    const edit = edits[0] as Edit;
    const blocks = report<Block[]>("read", input);
    const paragraph = paragraphAt(blocks, edit.at);
    const transaction = {
      ops: isTextEdit(edit) ? [] : [operationFor(edit, { paragraph, blocks, author })],
      materialization_mode: mode === "direct" ? "direct" : "tracked_change",
      revision: { author, date },
    };
    return call({ verb: "apply", transaction, replace: isTextEdit(edit) ? changeFor(paragraph, edit) : null }, input);
  });
}

export function resolve(input: Uint8Array, { decision, select }: ResolveRequest): Promise<Answer> {
  return answering(() => {
    if ("all" in select) return call({ verb: "resolve", decision }, input);
    const census = report<Pending[]>("revisions", input);
    const ids =
      "authors" in select
        ? census.filter(({ author }) => select.authors.includes(author ?? "")).map((row) => row.revision_id)
        : idsOf(census, select.revisions);
    return call({ verb: "resolve", decision, ids }, input);
  });
}

export function compare(input: Uint8Array, revised: Uint8Array, { author }: { author: string }): Promise<Answer> {
  return answering(() => call({ verb: "compare", author }, input, revised));
}
