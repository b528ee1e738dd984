import { z } from "zod";
import { inlineDocumentSchema } from "../../base/protocol/inline-document.js";
import { parseTemplate } from "./template.js";

const name = z.string().regex(/^(\w+:|\{[^}]+\})?[\w.-]+$/, "expected a name such as w:rsidR or {uri}local");
const names = z.array(name).min(1);

/** Dropping one of these would hide wording, and shift the offsets that edits are addressed by. */
const wording = new Set(["w:body", "w:tbl", "w:tr", "w:tc", "w:p", "w:r", "w:t", "w:delText", "w:ins", "w:del"]);

/** A value as it is, or a pattern in which `*` stands for any characters. A pattern cannot match every value. */
const value = z.union([
  z.string(),
  z.strictObject({ pattern: z.string().regex(/[^*]/, "this would match every value. Give a prefix, as in _bk_*") }),
]);
export type Value = z.infer<typeof value>;

const condition = z.union([
  z.strictObject({ attribute: name, equals: value }),
  z.strictObject({ attribute: name, nonZero: z.literal(true) }),
]);
export type Condition = z.infer<typeof condition>;

const when = condition.optional();

const templates = z
  .array(
    z.string().superRefine((xml, context) => {
      try {
        const { name: root } = parseTemplate(xml);
        if (wording.has(root) || /<w:(t|delText)[\s/>]/.test(xml))
          context.addIssue("this would hide the document's text");
      } catch (error) {
        context.addIssue(`expected one XML element: ${(error as Error).message}`);
      }
    }),
  )
  .min(1);

const rule = z.discriminatedUnion("rule", [
  z.strictObject({
    rule: z.literal("drop-attribute"),
    attributes: names,
    on: names.optional(),
    inside: names.optional(),
    when,
  }),
  z.strictObject({ rule: z.literal("drop-default"), inside: names.optional(), atMost: templates }),
  z.strictObject({ rule: z.literal("optional-default"), atMost: templates }),
  z.strictObject({ rule: z.literal("optional-theme") }),
  z.strictObject({ rule: z.literal("choose-alternative") }),
  z.strictObject({ rule: z.literal("drop-idle-table-properties") }),
  z.strictObject({ rule: z.literal("drop-inherited-properties") }),
  z.strictObject({ rule: z.literal("drop-list-indents") }),
  z.strictObject({ rule: z.literal("drop-seconds") }),
  z.strictObject({
    rule: z.literal("drop-element"),
    elements: names.refine((list) => !list.some((each) => wording.has(each)), "this would hide the document's text"),
    inside: names.optional(),
    when,
  }),
  z.strictObject({
    rule: z.literal("unwrap-element"),
    elements: names.refine(
      (list) => !list.some((each) => wording.has(each)),
      "this would hide the document's structure",
    ),
  }),
  z.strictObject({
    rule: z.literal("drop-part"),
    root: name.refine((root) => !root.startsWith("w:"), "this would hide a part of the document itself"),
  }),
  z.strictObject({ rule: z.literal("drop-field-results"), fields: z.array(z.string().regex(/^[A-Z]+$/)).min(1) }),
  z.strictObject({ rule: z.literal("rewrite-value"), on: names, attribute: name, from: value, to: z.string() }),
  z.strictObject({ rule: z.literal("drop-bookmark"), name: value }),
  z.strictObject({ rule: z.literal("join-runs") }),
  z.strictObject({ rule: z.literal("lower-simple-fields") }),
  z.strictObject({ rule: z.literal("drop-inherited-fonts") }),
  z.strictObject({
    rule: z.literal("drop-run-properties"),
    from: z.enum(["text", "marks", "comment-references"]),
    properties: names.optional(),
  }),
  z.strictObject({ rule: z.literal("mask-revisions"), field: z.enum(["author", "date"]), whenSetting: name }),
]);
export type Rule = z.infer<typeof rule>;

const pair = z.strictObject({ a: inlineDocumentSchema, b: inlineDocumentSchema });

export const boundarySchema = z
  .strictObject({
    formatVersion: z.literal(1),
    name: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "expected lower-case words joined by hyphens"),
    producer: z.string().min(1),
    ignores: z.string().min(1),
    stillStrict: z.string().min(1),
    reason: z.string().min(1),
    source: z.string().min(1),
    scope: z.enum(["everywhere", "comparison-paragraphs", "counterparty-text"]),
    rules: z.array(rule).min(1),
    examples: z.strictObject({ scopeAuthor: z.string().optional(), same: pair, nearMiss: pair }),
  })
  .refine(({ scope, rules }) => scope === "everywhere" || rules.every((each) => each.rule === "drop-run-properties"), {
    path: ["scope"],
    error: "only drop-run-properties can take a narrower scope than everywhere",
  });
export type Boundary = z.infer<typeof boundarySchema>;

/** Whose pending insertions each narrow scope covers. A scope with no author covers nothing. */
export type ScopeAuthors = Partial<Record<Exclude<Boundary["scope"], "everywhere">, string>>;

export type RuleOf<Name extends Rule["rule"]> = Extract<Rule, { rule: Name }> & { boundary: Boundary };
