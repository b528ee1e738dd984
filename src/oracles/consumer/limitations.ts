import { z } from "zod";
import { inlineDocumentSchema } from "../../base/protocol/inline-document.js";
import { dataFilesIn, readDataFile } from "../../base/system/data-file.js";
import { shipped } from "../../base/system/locations.js";

const limitationSchema = z.strictObject({
  formatVersion: z.literal(1),
  name: z.string(),
  description: z.string(),
  symptom: z.enum(["no-load", "text-lost"]),
  /** Features that the failure must all have. One that starts with `!` it must lack. */
  trigger: z.array(z.string()).min(1),
  /** Shows the symptom with no engine involved. It is loaded before the limitation excuses anything. */
  example: inlineDocumentSchema,
});
export type Limitation = z.infer<typeof limitationSchema>;

export function loadLimitations(): Limitation[] {
  return dataFilesIn(shipped("libreoffice", "limitations")).map((file) =>
    readDataFile(file, limitationSchema, "docs/concepts/libreoffice.md"),
  );
}

export function isTriggered({ trigger }: Limitation, features: ReadonlySet<string>): boolean {
  return trigger.every((feature) =>
    feature.startsWith("!") ? !features.has(feature.slice(1)) : features.has(feature),
  );
}
