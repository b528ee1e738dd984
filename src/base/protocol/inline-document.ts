import { z } from "zod";

/** A small document, given as the XML inside the root of each part. Data files write their examples this way. */
export const inlineDocumentSchema = z.strictObject({
  body: z.string(),
  styles: z.string().optional(),
  numbering: z.string().optional(),
  settings: z.string().optional(),
  header: z.string().optional(),
  footer: z.string().optional(),
  footnotes: z.string().optional(),
  endnotes: z.string().optional(),
  comments: z.string().optional(),
  people: z.string().optional(),
  core: z.string().optional(),
  app: z.string().optional(),
  /** The whole XML of a part that belongs to some producer, and not to the format. */
  foreignPart: z.string().optional(),
  /** Hyperlink targets, by relationship id. */
  links: z.record(z.string(), z.string()).optional(),
});
export type InlineDocument = z.infer<typeof inlineDocumentSchema>;
