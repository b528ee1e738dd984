import { z } from "zod";

/** From the gravest down, which is the order of a report. */
export const topics = [
  "wording",
  "structure",
  "earlier-work",
  "authorship",
  "validity",
  "gates",
  "policy",
  "formatting",
] as const;
export type Topic = (typeof topics)[number];

const where = {
  place: z.array(z.string()).describe("Story, table, row, cell and paragraph, from the outside in"),
  section: z.string().optional().describe("The clause, by the computed numbering, such as Section 5(c)"),
  heading: z.string().optional().describe("The nearest heading above"),
};
export type Where = z.infer<z.ZodObject<typeof where>>;

const remarkSchema = z.object({
  message: z.string(),
  rule: z.string().optional().describe("The rule of the policy that it falls under"),
  ...where,
  before: z.string().optional(),
  after: z.string().optional(),
});
export type Remark = z.infer<typeof remarkSchema>;

const problemSchema = remarkSchema.extend({ topic: z.enum(topics) });
export type Problem = z.infer<typeof problemSchema>;

export const changeKinds = [
  "insertion",
  "deletion",
  "replacement",
  "move",
  "formatting",
  "structure",
  "comment",
] as const;

const formatChangeSchema = z.object({ property: z.string(), from: z.string(), to: z.string() });
export type FormatChange = z.infer<typeof formatChangeSchema>;

const changeSchema = z.object({
  kind: z.enum(changeKinds),
  author: z.string(),
  date: z.string(),
  ...where,
  deleted: z.string(),
  inserted: z.string().describe("For a comment, what it says"),
  about: z.string().describe("The text that is reformatted or commented on"),
  formats: z.array(formatChangeSchema).optional().describe("The properties that it changes. A missing one is empty"),
  replyTo: z.string().optional().describe("What the comment says that it answers"),
  hidden: z.literal(true).optional().describe("It inserts hidden text, or hides text"),
});
export type Change = z.infer<typeof changeSchema>;

const resolvedSchema = changeSchema.extend({
  decision: z.enum(["accepted", "rejected", "superseded", "gone", "removed", "closed", "reopened"]),
});
export type Resolved = z.infer<typeof resolvedSchema>;

export const levels = ["must", "may", "must-not"] as const;
const gateOutcomeSchema = z.object({
  level: z.enum(levels),
  description: z.string(),
  matches: z.number(),
  passed: z.boolean(),
});
export type GateOutcome = z.infer<typeof gateOutcomeSchema>;

const verdict = z.enum(["passed", "failed", "no-verdict"]);
const tally = {
  proposals: z.number(),
  reproduced: z.number(),
  made: z.number().describe("The audited file's own proposals, and its untracked changes of wording or structure"),
  calledFor: z.number().describe("Those of them that the reference makes too"),
  decisions: z.object({ wanted: z.number(), made: z.number(), agreed: z.number() }).describe("On earlier work"),
};

const documentSchema = z.object({
  name: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
  verdict,
  error: z.string().optional().describe("Why there is no verdict"),
  problems: z.array(problemSchema),
  notes: z.array(remarkSchema),
  boundaries: z.array(z.string()).describe("Those that hid something different in each file"),
  libreoffice: z.enum(["loads", "fails", "excused", "not-checked"]),
  authors: z.array(z.string()).describe("Of the new revisions and comments"),
  proposed: z.array(changeSchema),
  resolved: z.array(resolvedSchema).describe("Earlier revisions and comments that were settled with permission"),
  gates: z.array(gateOutcomeSchema).optional(),
  against: z.object({ ...tally, missed: z.array(changeSchema), uncalledFor: z.array(changeSchema) }).optional(),
});
export type DocumentAudit = z.infer<typeof documentSchema>;
export type Score = NonNullable<DocumentAudit["against"]>;

export const auditSchema = z.object({
  formatVersion: z.literal(1),
  verdict,
  ignored: z.array(z.literal("formatting")),
  policy: z
    .record(z.string(), z.enum(["off", "note", "failure"]))
    .optional()
    .describe("Its rules, if one was given"),
  documents: z.array(documentSchema),
  causes: z.record(z.string(), z.number()).describe("For each topic or rule, how many documents fail on it"),
  conditions: z.array(
    z.object({ level: z.enum(levels), description: z.string(), documents: z.number(), passed: z.number() }),
  ),
  against: z
    .object({ ...tally, documents: z.number(), micro: z.number().nullable(), macro: z.number().nullable() })
    .optional(),
});
export type Audit = z.infer<typeof auditSchema>;

/** What one check has to say. */
export interface Findings {
  readonly problems: Problem[];
  readonly notes: Remark[];
}
