import { z } from "zod";
import { readDataFile } from "../../../base/system/data-file.js";
import type { Remark } from "../result.js";

/** The built-in policy `guard`. docs/guides/guard.md says what each rule finds. */
export const guard = {
  "unseen-change": "failure",
  retyping: "failure",
  "lost-by-retyping": "failure",
  "foreign-format": "failure",
  "dropped-space": "failure",
  "imitated-redline": "failure",
  "broken-reference": "failure",
  "lost-on-accepting": "note",
} as const;

export type Rule = keyof typeof guard;
export type Breach = Remark & { readonly rule: Rule };
const rules = Object.keys(guard) as Rule[];

const level = z.enum(["off", "note", "failure"]);
export type Policy = Readonly<Record<Rule, z.infer<typeof level>>>;

export const policySchema = z.strictObject({
  $schema: z.string().optional(),
  formatVersion: z.literal(1),
  rules: z
    .strictObject(Object.fromEntries(rules.map((rule) => [rule, level.optional()])))
    .describe("A rule that is not named is as in guard"),
});

/** Without a policy nothing fails, except that `--strict` counts what accepting would break. */
export function policyNamed(name: string | undefined, isStrict: boolean): Policy {
  if (name === "guard") return guard;
  if (name !== undefined) return { ...guard, ...readDataFile(name, policySchema, "docs/guides/guard.md").rules };
  const notes = Object.fromEntries(rules.map((rule) => [rule, "note"])) as Policy;
  return isStrict ? { ...notes, "broken-reference": "failure" } : notes;
}
