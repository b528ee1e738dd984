import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { programSchema } from "../generators/program.js";
import { requestSchema } from "../protocol/requests.js";
import { writeAtomically } from "../system/files.js";
import { documentSchema, engineSchema, violationSchema } from "./log-format.js";

export const caseSchema = z.object({
  formatVersion: z.literal(1),
  generatorVersion: z.number(),
  engine: engineSchema,
  seed: z.number(),
  lifecycle: z.number(),
  document: documentSchema,
  strict: z.boolean(),
  violation: violationSchema,
  /** Up to and including the round that failed. */
  program: programSchema,
  /** For each of those rounds, its own requests with their addresses, and how many the next round built on. */
  played: z.array(z.object({ requests: z.array(requestSchema), kept: z.number() })),
  /** The call that gave `output.docx` for `input.docx`. */
  request: requestSchema,
});
export type Case = z.infer<typeof caseSchema>;

export interface CaseFiles {
  readonly description: Case;
  readonly source: Uint8Array;
  readonly input: Uint8Array;
  readonly output: Uint8Array | undefined;
}

export function caseFolder(finding: string): string {
  return `cases/${finding}`;
}

export function saveCase(run: string, { description, source, input, output }: CaseFiles): void {
  const pathOf = (name: string): string => join(run, caseFolder(description.violation.finding), name);
  writeAtomically(pathOf("source.docx"), source);
  writeAtomically(pathOf("input.docx"), input);
  if (output) writeAtomically(pathOf("output.docx"), output);
  else rmSync(pathOf("output.docx"), { force: true });
  writeAtomically(pathOf("case.json"), `${JSON.stringify(description, null, 2)}\n`);
}
