import { z } from "zod";
import { basicEditKinds, basicStories, editableStories, editKinds } from "./edits.js";

/** What an engine does on purpose that a law would otherwise hold against it, and what is done about each. */
export const habits = {
  "markdown-payloads": "reads markdown in new text, so payloads are sent without markdown characters",
  "plain-payloads": "gives tabs and line breaks in new text a meaning of its own, so payloads are sent without them",
  "latin-payloads": "sets the direction, language and font of new text by its script, so payloads are sent in Latin",
  "accept-all-removes-comments": "removes comments when it accepts everything, so they are not looked for then",
  "strikes-own-insertions": "marks the deletion of an author's own pending text, which Word would just remove",
} as const;
export type Habit = keyof typeof habits;

function listOf<Name extends string>(names: readonly Name[]): z.ZodArray<z.ZodEnum<{ [Each in Name]: Each }>> {
  return z.array(z.enum(names as [Name, ...Name[]])) as never;
}

/** What is left out is the weakest claim, so that nothing is sent or checked that was not declared. */
export const capabilitiesSchema = z
  .object({
    verbs: listOf(["save", "apply", "resolve", "compare"]).min(1).describe("The requests that it answers."),
    edits: listOf(editKinds).default([]).describe("The kinds of edit that apply makes."),
    modes: listOf(["tracked", "direct"])
      .default(["tracked"])
      .describe("Whether it tracks edits, or makes them directly."),
    stories: listOf(editableStories).default(["body"]).describe("The stories in which it edits or compares."),
    selectors: listOf(["all", "authors", "revisions"]).default(["all"]).describe("How resolve can select."),
    resolveUnit: z
      .enum(["revision", "replacement"])
      .default("revision")
      .describe("With replacement, one author's touching insertions and deletions are only selected together."),
    batch: z.boolean().default(false).describe("Whether one apply takes several edits, all or none."),
    dates: z.boolean().default(false).describe("Whether new revisions carry the request's date."),
    properties: z.boolean().default(false).describe("Whether it takes whole properties as XML, such as runProperties."),
    habits: listOf(Object.keys(habits) as Habit[])
      .default([])
      .describe("What it does on purpose."),
  })
  .refine(({ verbs, edits }) => !verbs.includes("apply") || edits.length > 0, {
    path: ["edits"],
    error: "apply is declared, so name at least one kind of edit",
  });
export type Capabilities = z.output<typeof capabilitiesSchema>;
export type DeclaredCapabilities = z.input<typeof capabilitiesSchema>;

export const everyCapability: Capabilities = {
  verbs: ["save", "apply", "resolve"],
  edits: [...editKinds],
  modes: ["tracked", "direct"],
  stories: [...editableStories],
  selectors: ["all", "authors", "revisions"],
  resolveUnit: "revision",
  batch: true,
  dates: true,
  properties: true,
  habits: [],
};

/** The basic edits in the basic stories. A log that lists no capabilities had these. */
export const basicCapabilities: Capabilities = {
  ...everyCapability,
  edits: [...basicEditKinds],
  stories: [...basicStories],
  properties: false,
};
