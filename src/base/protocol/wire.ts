import { z } from "zod";
import { capabilitiesSchema } from "./capabilities.js";
import { applyRequestSchema, compareRequestSchema, resolveRequestSchema } from "./requests.js";

// The lines of the adapter protocol. Unknown fields are ignored, so that either side can add some.

export const protocolVersion = 1;

const id = z.number().int().describe("A reply repeats the id of its request.");
const files = {
  id,
  input: z.string().describe("The file to read. It must be left as it is."),
  output: z.string().describe("The file to write, if the reply is ok."),
};

export const wireRequestSchema = z.discriminatedUnion("verb", [
  z.object({ id, verb: z.literal("hello"), protocol: z.number().int() }),
  z.object({ ...files, verb: z.literal("save") }),
  applyRequestSchema.extend(files),
  resolveRequestSchema.extend(files),
  compareRequestSchema
    .omit({ edits: true })
    .extend({ ...files, revised: z.string().describe("The later version of input. It must be left as it is too.") }),
]);

export const helloReplySchema = z.object({
  id,
  status: z.literal("ok"),
  name: z.string().min(1),
  version: z.string(),
  capabilities: capabilitiesSchema,
});

export const wireReplySchema = z.discriminatedUnion("status", [
  z.object({ id, status: z.literal("ok") }),
  z.object({ id, status: z.enum(["refused", "unsupported", "error"]), reason: z.string().default("") }),
]);
export type WireReply = z.infer<typeof wireReplySchema>;
