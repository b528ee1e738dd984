import { z } from "zod";

export const editableStories = ["body", "header", "footer", "footnote", "endnote"] as const;
export type EditableStory = (typeof editableStories)[number];

const index = z.number().int().nonnegative();

/** One site, given in several redundant ways. All indices count from 0; offsets count code points. */
const addressSchema = z.object({
  story: z.enum(editableStories),
  part: z.string(),
  note: z.string().optional(),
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

export const editSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("insert-text"), at, attach, text: z.string() }),
  z.object({ kind: z.literal("delete-text"), at }),
  z.object({ kind: z.literal("replace-text"), at, text: z.string() }),
  z.object({ kind: z.literal("format-run"), at, format: runFormatSchema }),
  z.object({ kind: z.literal("split-paragraph"), at, attach }),
  z.object({ kind: z.literal("join-paragraphs"), at }),
  z.object({ kind: z.literal("insert-paragraph"), at, position, text: z.string() }),
  z.object({ kind: z.literal("delete-paragraph"), at }),
  z.object({ kind: z.literal("format-paragraph"), at, format: paragraphFormatSchema }),
  z.object({ kind: z.literal("insert-row"), at, position, cells: z.array(z.string()) }),
  z.object({ kind: z.literal("delete-row"), at }),
]);
export type Edit = z.infer<typeof editSchema>;
export type EditKind = Edit["kind"];
export type EditOf<Kind extends EditKind> = Extract<Edit, { kind: Kind }>;

export const editKinds: readonly EditKind[] = editSchema.options.map((option) => option.shape.kind.value);
