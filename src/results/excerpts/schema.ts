import { z } from "zod";

const revisions = z.array(z.object({ kind: z.string(), author: z.string() })).optional();
/** It has no equal on the other side of the comparison. */
const differs = z.literal(true).optional();

export const faces = ["bold", "italic", "underline", "strike"] as const;

const spanSchema = z.object({
  /** An `object` is anything but text, by name. A `mark` ends a paragraph, and a `gap` stands for what is left out. */
  kind: z.enum(["text", "object", "mark", "gap"]),
  text: z.string(),
  format: z.array(z.enum(faces)).optional(),
  revisions,
  differs,
});
export type Span = z.infer<typeof spanSchema>;

const paragraphSchema = z.object({ kind: z.literal("paragraph"), spans: z.array(spanSchema) });
export type Paragraph = z.infer<typeof paragraphSchema>;

const cellSchema = z.object({ paragraphs: z.array(paragraphSchema), revisions, differs });
const rowSchema = z.object({ cells: z.array(cellSchema), revisions, differs });
const tableSchema = z.object({ kind: z.literal("table"), rows: z.array(rowSchema), revisions, differs });
export type Table = z.infer<typeof tableSchema>;
export type Block = Paragraph | Table;
export type Marked = Pick<Span, "revisions" | "differs">;

const panelSchema = z.object({
  /** Such as `before`, `tracked`, `expected` or `actual`. */
  name: z.string(),
  /** What was done to the document before it was compared. */
  note: z.string().optional(),
  blocks: z.array(z.discriminatedUnion("kind", [paragraphSchema, tableSchema])),
});
export type Panel = z.infer<typeof panelSchema>;

/** The same short stretch of one story in several documents. It has no panels where the fault lies in no story. */
export const sketchSchema = z.object({ formatVersion: z.literal(1), story: z.string(), panels: z.array(panelSchema) });
export type Sketch = z.infer<typeof sketchSchema>;
