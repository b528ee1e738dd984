import { z } from "zod";
import { plainName, plainWords } from "../../../oracles/diff/plain-names.js";
import { typesOfElement } from "../../../oracles/grammar/grammar.js";
import { changeKinds, levels } from "../result.js";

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
  z.strictObject({ exact: z.string().min(1).describe("Text that is contained, character for character") }),
]);
export type Pattern = z.infer<typeof pattern>;

const story = z.enum(["body", "header", "footer", "footnote", "endnote"]).optional();

/** A misspelt name would let a must-not pass in silence. */
const isProperty = (name: string): boolean =>
  plainWords.includes(plainName(name)) || typesOfElement(`w:${name}`).length > 0;

const format = z
  .record(z.string(), z.union([z.boolean(), z.number(), z.string()]))
  .refine(
    (given) => Object.keys(given).length > 0 && Object.keys(given).every(isProperty),
    "expected properties such as bold, italic, underline, size, font, colour, alignment or paragraph style",
  );
export type FormatPattern = z.infer<typeof format>;

const changePattern = z.strictObject({
  kind: z.enum(changeKinds).optional(),
  author: z.string().optional(),
  deletes: pattern.optional(),
  inserts: pattern.optional(),
  about: pattern.optional(),
  paragraph: pattern.optional().describe("The paragraph as it read before the new changes"),
  format: format.optional().describe("The properties that it changes, and to what"),
  replyTo: pattern.optional().describe("What the comment says that it answers"),
});
export type ChangePattern = z.infer<typeof changePattern>;

const state = z.enum(["pending", "accepted", "rejected", "removed", "closed", "reopened", "superseded", "gone"]);

const sameAs = z.strictObject({
  file: z.string().min(1).describe("A reference, relative to the gates file"),
  once: z.enum(["accepted", "rejected"]).optional().describe("Compare only with every revision so resolved"),
  ignore: z.literal("formatting").optional(),
});
export type SameAs = z.infer<typeof sameAs>;

const ofText = {
  unit: z.enum(["paragraph", "row"]).optional().describe("A row reads as its cells, with | between them"),
  after: pattern.optional().describe("The paragraph or row that stands just before it"),
  before: pattern.optional().describe("The paragraph or row that stands just after it"),
  format: format.optional().describe("The format in force for the text that matches"),
  number: z.string().optional().describe("The paragraph's computed number, such as (c)"),
  holds: z
    .strictObject({
      kind: z.enum(["field", "link", "picture", "note"]),
      of: pattern.optional().describe("A field's code, or a link's address"),
    })
    .optional(),
};

const condition = z
  .strictObject({
    level: z.enum(levels),
    description: z.string().min(1),
    accepted: pattern.optional().describe("The text with every revision accepted"),
    rejected: pattern.optional().describe("The text with every revision rejected"),
    change: changePattern.optional().describe("A new tracked change or comment"),
    earlier: changePattern
      .extend({ is: z.union([state, z.array(state).min(1)]) })
      .optional()
      .describe("An earlier change or comment, and what became of it"),
    sameAs: sameAs.optional(),
    ...ofText,
    story,
    count: z
      .union([z.number().int().positive(), z.literal("all")])
      .optional()
      .describe("For a must: exactly so many matches, or all the earlier work that fits"),
  })
  .refine(
    ({ accepted, rejected, change, earlier, sameAs, holds }) =>
      [accepted, rejected, change, earlier, sameAs, !accepted && !rejected && holds].filter(Boolean).length === 1,
    "expected exactly one of accepted, rejected, holds, change, earlier and sameAs",
  )
  .refine(
    (given) => !(given.change || given.earlier || given.sameAs) || !Object.keys(ofText).some((key) => key in given),
    `only accepted, rejected and holds can have ${Object.keys(ofText).join(", ")}`,
  )
  .refine(({ level, count }) => count === undefined || level === "must", "only a must can have a count")
  .refine(({ earlier, count }) => count !== "all" || earlier, "only earlier can count all");
export type Condition = z.infer<typeof condition>;

export const gatesSchema = z.strictObject({
  $schema: z.string().optional(),
  formatVersion: z.literal(1),
  input: z.strictObject({
    sha256: z.string().regex(/^[0-9a-fA-F]{64}$/, "expected the SHA-256 of the earlier file, in hexadecimal"),
  }),
  otherChanges: z.enum(["allowed", "forbidden"]).default("allowed").describe("New changes that no must or may matches"),
  otherDecisions: z
    .enum(["allowed", "forbidden"])
    .default("allowed")
    .describe("Decisions on earlier work that no must or may matches"),
  author: z.string().min(1).optional().describe("As --author"),
  allowResolve: z.array(z.string()).default([]).describe("As --allow-resolve"),
  conditions: z.array(condition).min(1),
});
export type Gates = z.infer<typeof gatesSchema>;
