import { createHash } from "node:crypto";
import type { Answer, ApplyRequest, Capabilities, Edit, ResolveRequest } from "docx-laws";
import { idsOf, type Pending } from "./census.ts";
import { changeFor, type TextEdit } from "./change.ts";
import { Declined, withStemma } from "./command-line.ts";
import { type Block, paragraphAt } from "./paragraphs.ts";

// The command line has no plain save, and its worklists only replace text in the body. It refuses, by design, an
// author who already has pending changes, and a resolution that selects nothing.

export const name = "stemma";
export const version = process.env.LAWS_ADAPTER_VERSION;
export const capabilities: Capabilities = {
  verbs: ["apply", "resolve", "compare"],
  edits: ["insert-text", "delete-text", "replace-text"],
  selectors: ["all", "authors", "revisions"],
  batch: true,
};

const isTextEditInBody = (edit: Edit): edit is TextEdit => edit.kind.endsWith("-text") && edit.at.story === "body";

export function apply(input: Uint8Array, { author, edits }: ApplyRequest): Answer {
  return withStemma(input, (stemma) => {
    if (!edits.every(isTextEditInBody)) throw new Declined("unsupported", "a worklist only replaces text in the body");
    const { blocks } = stemma.report<{ blocks: Block[] }>("read");
    return stemma.output("apply", [], {
      schema: "stemma.worklist.v0",
      input: { sha256: createHash("sha256").update(input).digest("hex"), bytes: input.length },
      author,
      changes: edits.map((edit, index) => ({ id: `${index}`, ...changeFor(paragraphAt(blocks, edit.at), edit) })),
    });
  });
}

export function resolve(input: Uint8Array, { decision, select }: ResolveRequest): Answer {
  return withStemma(input, (stemma) => {
    if ("all" in select) return stemma.output("resolve", [`--${decision}-all`]);
    const census = (): Pending[] => stemma.report<{ revisions: Pending[] }>("extract", "--format", "json").revisions;
    const selectors = "authors" in select ? { authors: select.authors } : { ids: idsOf(census(), select.revisions) };
    return stemma.output("resolve", [], { schema: "stemma.resolution_plan.v0", [decision]: selectors });
  });
}

export function compare(input: Uint8Array, revised: Uint8Array, { author }: { author: string }): Answer {
  return withStemma(input, (stemma) => stemma.output("compare", [stemma.file(revised), `--author=${author}`]));
}
