import { z } from "zod";
import { editSchema } from "./edits.js";

const decisionSchema = z.enum(["accept", "reject"]);
export type Decision = z.infer<typeof decisionSchema>;

/** One revision element of the input. `kind` is its local name, less the Start or End of a range. */
const revisionReferenceSchema = z.object({
  id: z.string(),
  kind: z.string(),
  author: z.string(),
  story: z.string(),
  part: z.string(),
  text: z.string(),
});
export type RevisionReference = z.infer<typeof revisionReferenceSchema>;

const selectorSchema = z.union([
  z.object({ all: z.literal(true) }),
  z.object({ authors: z.array(z.string()) }),
  z.object({ revisions: z.array(revisionReferenceSchema) }),
]);
export type Selector = z.infer<typeof selectorSchema>;

export const applyRequestSchema = z.object({
  verb: z.literal("apply"),
  mode: z.enum(["tracked", "direct"]),
  author: z.string(),
  date: z.string(),
  edits: z.array(editSchema),
});
export type ApplyRequest = z.infer<typeof applyRequestSchema>;

export const resolveRequestSchema = z.object({
  verb: z.literal("resolve"),
  decision: decisionSchema,
  select: selectorSchema,
});
export type ResolveRequest = z.infer<typeof resolveRequestSchema>;

export const compareRequestSchema = z.object({
  verb: z.literal("compare"),
  author: z.string(),
  /** They make the revised document from the input, directly and in turn. An engine gets that document, and not them. */
  edits: z.array(editSchema).default([]),
});
export type CompareRequest = z.infer<typeof compareRequestSchema>;

export const requestSchema = z.discriminatedUnion("verb", [
  z.object({ verb: z.literal("save") }),
  applyRequestSchema,
  resolveRequestSchema,
  compareRequestSchema,
]);
export type Request = z.infer<typeof requestSchema>;

/** What can be seen of a call beside its reply, where the engine has a process and files of its own. */
interface Conduct {
  inputChanged?: boolean;
  /** It wrote an output, though its reply was not `ok`. */
  leftOutput?: boolean;
  /** The end of what it wrote to standard error during the call. */
  stderr?: string;
}

export type Reply = Conduct &
  ({ status: "ok"; output: Uint8Array } | { status: "refused" | "unsupported" | "error"; reason: string });

/** A reason's first line names the fault, and the others give details. Reports have one line for it all. */
export function inOneLine(reason: string): string {
  return reason.trim().replace(/\s*\n\s*/g, "; ");
}
