import { z } from "zod";

/** Something that could not be replaced without losing the failure. */
const keptSchema = z.object({
  what: z.string(),
  where: z.string(),
  value: z.string(),
  /** Only spaces, punctuation, and stand-ins for letters and digits: none of the wording. */
  formOnly: z.boolean(),
});
export type Kept = z.infer<typeof keptSchema>;

/** `finished` is false if time ran out, so that less might do. */
export const scrubbedSchema = z.object({ kept: z.array(keptSchema), finished: z.boolean() });
export type Scrubbed = z.infer<typeof scrubbedSchema>;

/** An unfinished search can leave the form of whole paragraphs, which tells too much. */
export function tellsNothing({ kept, finished }: Scrubbed): boolean {
  return kept.length === 0 || (finished && kept.every(({ formOnly }) => formOnly));
}

export function scrubbedHeadline({ kept, finished }: Scrubbed): string {
  if (kept.length === 0) return "This case is scrubbed. Nothing of the source's content had to stay.";
  return finished
    ? "This case is scrubbed, except for what the failure needs. Read that before you share it:"
    : "This case is only partly scrubbed, because time ran out. Read what is left before you share it:";
}

export function keptLines({ kept }: Scrubbed): string[] {
  return kept.map(
    ({ what, where, value, formOnly }) =>
      `${formOnly ? `the form of a${what === "author" ? "n" : ""} ` : ""}${what} in ${where}: ${JSON.stringify(value)}`,
  );
}
