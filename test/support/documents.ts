import { existsSync } from "node:fs";
import { resolve } from "node:path";

export const documents = resolve(
  process.env.LAWS_DOCUMENTS ?? resolve(import.meta.dirname, "../../../shared/documents"),
);

/** For `describe.skipIf`: says so when the public documents are missing, and fails in CI. */
export function lacksDocuments() {
  if (existsSync(resolve(documents, "wild"))) return false;
  const message = `The public test documents are not in ${documents}. Set LAWS_DOCUMENTS to their folder.`;
  if (process.env.CI) throw new Error(message);
  process.stderr.write(`SKIPPED: ${message}\n`);
  return true;
}
