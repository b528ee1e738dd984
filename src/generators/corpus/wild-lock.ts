import { z } from "zod";
import { readText } from "../../base/system/files.js";
import { InputError, messageOf } from "../../base/system/input-error.js";
import { shipped } from "../../base/system/locations.js";

const relativePath = z
  .string()
  .refine(
    (path) => path.split("/").every((step) => /^[^\\\0]+$/.test(step) && step !== "." && step !== ".."),
    "expected a relative path without . or ..",
  );

const documentSchema = z.object({
  // No separator, drive or leading dot, so that it cannot leave the cache folder on any system.
  file: z.string().regex(/^\w[\w.-]*\.docx$/, "expected a plain file name that ends in .docx"),
  repository: relativePath.regex(/^[\w.-]+\/[\w.-]+$/, "expected OWNER/NAME"),
  commit: z.string().regex(/^[0-9a-f]{40}$/, "expected 40 hexadecimal digits"),
  path: relativePath,
  sha256: z.string().regex(/^[0-9a-f]{64}$/, "expected 64 hexadecimal digits"),
  bytes: z.int().positive(),
  licence: z.string().min(1),
});

const lockSchema = z.object({
  formatVersion: z.literal(1),
  documents: z
    .array(documentSchema)
    .refine(
      (documents) => new Set(documents.map(({ file }) => file.toLowerCase())).size === documents.length,
      "two documents have the same file name",
    ),
});

export type WildDocument = z.infer<typeof documentSchema>;
export type WildLock = z.infer<typeof lockSchema>;

export function readWildLock(path: string = shipped("corpus", "wild.lock.json")): WildLock {
  const text = readText(path);
  try {
    return lockSchema.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? `${issue.path.join(".") || "top level"}: ${issue.message}` : messageOf(error);
    throw new InputError(`${path} is not a corpus lock file (${cause}). Mend it, or restore the original.`);
  }
}
