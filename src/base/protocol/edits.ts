import { z } from "zod";

// docs/edits.md says what each edit means.

export const basicStories = ["body", "header", "footer", "footnote", "endnote"] as const;
export const editableStories = [...basicStories, "comment", "text-box"] as const;
export type EditableStory = (typeof editableStories)[number];

const index = z.number().int().nonnegative();

/** One site, given in several redundant ways. All indices count from 0; offsets count code points. */
const addressSchema = z.object({
  story: z.enum(editableStories),
  part: z.string(),
  note: z.string().optional(),
  box: index.optional(),
  paragraph: index,
  paragraphText: z.string(),
  start: index,
  end: index,
  quote: z.string(),
  prefix: z.string(),
  suffix: z.string(),
  table: z.object({ index, row: index, cell: index }).optional(),
});
export type Address = z.infer<typeof addressSchema>;

const runFormatSchema = z.object({
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  strike: z.boolean().optional(),
  underline: z.literal(true).optional(),
  color: z.string().optional(),
  halfPoints: index.optional(),
});
export type RunFormat = z.infer<typeof runFormatSchema>;

const paragraphFormatSchema = z.object({
  alignment: z.enum(["center", "both"]).optional(),
  keepNext: z.literal(true).optional(),
  spacingAfter: index.optional(),
});
export type ParagraphFormat = z.infer<typeof paragraphFormatSchema>;

/** Things of no width can lie at an offset. This says which character the point touches. */
const attach = z.enum(["previous", "next"]);
export type Attach = z.infer<typeof attach>;
const position = z.enum(["before", "after"]);
const at = addressSchema;

const to = addressSchema;
const text = z.string();
const runProperties = z.string().optional().describe("A whole w:rPr. Sent only to engines that declare properties.");
const paragraphProperties = z.string().optional().describe("A whole w:pPr. Sent only to those too.");
const whole = (name: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(`A whole w:${name}. Sent only to engines that declare properties.`);
const comment = z.object({ id: z.string(), author: z.string(), text });
const shading = z.string().optional();

const basicEdits = [
  z.object({ kind: z.literal("insert-text"), at, attach, text, runProperties }),
  z.object({ kind: z.literal("delete-text"), at }),
  z.object({ kind: z.literal("replace-text"), at, text, runProperties }),
  z.object({ kind: z.literal("format-run"), at, format: runFormatSchema, runProperties }),
  z.object({ kind: z.literal("split-paragraph"), at, attach, paragraphProperties }),
  z.object({ kind: z.literal("join-paragraphs"), at }),
  z.object({ kind: z.literal("insert-paragraph"), at, position, text, runProperties, paragraphProperties }),
  z.object({ kind: z.literal("delete-paragraph"), at }),
  z.object({ kind: z.literal("format-paragraph"), at, format: paragraphFormatSchema, paragraphProperties }),
  z.object({ kind: z.literal("insert-row"), at, position, cells: z.array(text) }),
  z.object({ kind: z.literal("delete-row"), at }),
] as const;

export const editSchema = z.discriminatedUnion("kind", [
  ...basicEdits,
  z.object({ kind: z.literal("move-text"), at, to, attach }),
  z.object({ kind: z.literal("move-paragraph"), at, to }),
  z.object({ kind: z.literal("delete-range"), at, to }),
  z.object({ kind: z.literal("add-comment"), at, text }),
  z.object({ kind: z.literal("reply-comment"), at, index, comment, text }),
  z.object({ kind: z.literal("delete-comment"), at, index, comment }),
  z.object({ kind: z.literal("insert-note"), at, attach, type: z.enum(["footnote", "endnote"]), text }),
  z.object({ kind: z.literal("delete-note"), at, index }),
  z.object({ kind: z.literal("insert-hyperlink"), at, attach, text, url: z.string() }),
  z.object({ kind: z.literal("delete-hyperlink"), at, index }),
  z.object({ kind: z.literal("insert-image"), at, attach, png: z.string(), width: index, height: index }),
  z.object({ kind: z.literal("delete-image"), at, index }),
  z.object({
    kind: z.literal("insert-field"),
    at,
    attach,
    instruction: z.string(),
    text,
    runProperties,
    instructionProperties: whole("rPr"),
  }),
  z.object({ kind: z.literal("insert-toc"), at, instruction: z.string(), entries: z.array(text).min(1) }),
  z.object({ kind: z.literal("delete-field"), at, index }),
  z.object({ kind: z.literal("insert-control"), at, attach, tag: z.string(), text }),
  z.object({ kind: z.literal("delete-control"), at, index }),
  z.object({ kind: z.literal("insert-table"), at, rows: z.array(z.array(text).min(1)).min(1) }),
  z.object({ kind: z.literal("delete-table"), at }),
  z.object({ kind: z.literal("insert-column"), at, position, cells: z.array(text) }),
  z.object({ kind: z.literal("delete-column"), at }),
  z.object({ kind: z.literal("merge-cells"), at }),
  z.object({
    kind: z.literal("format-table"),
    at,
    format: z.object({ alignment: z.enum(["center", "right"]).optional(), shading }),
    tableProperties: whole("tblPr"),
    gridProperties: whole("tblGrid"),
  }),
  z.object({
    kind: z.literal("format-row"),
    at,
    format: z.object({ cantSplit: z.literal(true).optional(), height: index.optional(), shading }),
    rowProperties: whole("trPr"),
    exceptionProperties: whole("tblPrEx"),
  }),
  z.object({
    kind: z.literal("format-cell"),
    at,
    format: z.object({ verticalAlignment: z.enum(["center", "bottom"]).optional(), shading }),
    cellProperties: whole("tcPr"),
  }),
  z.object({
    kind: z.literal("format-section"),
    at,
    format: z.object({ verticalAlignment: z.enum(["center", "bottom"]).optional(), firstPageNumber: index.optional() }),
    sectionProperties: whole("sectPr"),
  }),
  z.object({ kind: z.literal("format-mark"), at, format: runFormatSchema, runProperties }),
  z.object({ kind: z.literal("set-style"), at, style: z.string() }),
  z.object({ kind: z.literal("set-numbering"), at, list: index.optional(), level: index }),
]);
export type Edit = z.infer<typeof editSchema>;
export type EditKind = Edit["kind"];
export type EditOf<Kind extends EditKind> = Extract<Edit, { kind: Kind }>;

export const editKinds: readonly EditKind[] = editSchema.options.map((option) => option.shape.kind.value);

/** The edits of text, paragraphs and rows, which most engines have. */
export const basicEditKinds: readonly EditKind[] = basicEdits.map((option) => option.shape.kind.value);
