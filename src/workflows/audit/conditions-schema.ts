import { z } from "zod";
import { changeKinds, levels } from "./result.js";

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

const pattern = z.union([
  z.string().min(1).describe("Text that is contained"),
  z.strictObject({ regex: z.string().min(1).refine(compiles, "expected a regular expression") }),
]);
export type Pattern = z.infer<typeof pattern>;

const story = z.enum(["body", "header", "footer", "footnote", "endnote"]).optional();

const changePattern = z.strictObject({
  kind: z.enum(changeKinds).optional(),
  author: z.string().optional(),
  deletes: pattern.optional(),
  inserts: pattern.optional(),
  about: pattern.optional(),
  paragraph: pattern.optional().describe("The paragraph as it read before the new changes"),
});
export type ChangePattern = z.infer<typeof changePattern>;

const condition = z
  .strictObject({
    level: z.enum(levels),
    description: z.string().min(1),
    accepted: pattern.optional().describe("The text with every revision accepted"),
    rejected: pattern.optional().describe("The text with every revision rejected"),
    change: changePattern.optional().describe("A new tracked change or comment"),
    story,
    count: z.number().int().positive().optional().describe("For a must: exactly so many matches"),
  })
  .refine(
    ({ accepted, rejected, change }) => [accepted, rejected, change].filter(Boolean).length === 1,
    "expected exactly one of accepted, rejected and change",
  )
  .refine(({ level, count }) => count === undefined || level === "must", "only a must can have a count");
export type Condition = z.infer<typeof condition>;

export const gatesSchema = z.strictObject({
  $schema: z.string().optional(),
  formatVersion: z.literal(1),
  input: z.strictObject({
    sha256: z.string().regex(/^[0-9a-fA-F]{64}$/, "expected the SHA-256 of the earlier file, in hexadecimal"),
  }),
  otherChanges: z.enum(["allowed", "forbidden"]).default("allowed").describe("New changes that no must or may matches"),
  conditions: z.array(condition).min(1),
});
export type Gates = z.infer<typeof gatesSchema>;
