import { z } from "zod";
import { helloReplySchema, wireReplySchema, wireRequestSchema } from "../src/base/protocol/wire.js";
import { boundarySchema } from "../src/oracles/boundaries/schema.js";
import { gatesSchema } from "../src/workflows/audit/gates/schema.js";
import { policySchema } from "../src/workflows/audit/policy/schema.js";
import { auditSchema } from "../src/workflows/audit/result.js";
import { armsSchema } from "../src/workflows/bench/runners/arms.js";

const published: Record<string, readonly [title: string, schema: z.ZodType]> = {
  request: ["A line that docx-laws sends to an adapter", wireRequestSchema],
  "hello-reply": ["An adapter's reply to hello", helloReplySchema],
  reply: ["An adapter's reply to any other request", wireReplySchema],
  boundary: ["A boundary of docx-laws", boundarySchema],
  gates: ["A task's conditions for laws audit --gates", gatesSchema],
  policy: ["Rules for laws audit --policy", policySchema],
  arms: ["Agents for laws bench run --arms", armsSchema],
  audit: ["What laws audit --json prints", auditSchema],
};

/** The files of schemas/, by name. They describe what may be written, so a field with a default is optional. */
export function jsonSchemas(): Record<string, object> {
  return Object.fromEntries(
    Object.entries(published).map(([name, [title, schema]]) => [
      `${name}.schema.json`,
      { title, ...z.toJSONSchema(schema, { io: "input" }) },
    ]),
  );
}
