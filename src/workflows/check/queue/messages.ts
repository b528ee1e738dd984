import { z } from "zod";
import { programSchema } from "../../../generators/programs/program.js";
import { caseSchema } from "../../../results/cases/format.js";
import { sketchSchema } from "../../../results/excerpts/schema.js";
import { rowSchema } from "../../../results/log/log-format.js";
import type { Played } from "../../../runner/play/lifecycle.js";

/** A job is one lifecycle. It names its document by hash. */
export const jobSchema = z.object({
  seed: z.number(),
  index: z.number(),
  document: rowSchema.shape.document,
  program: programSchema,
  probes: z.array(z.string()).optional(),
  settled: z.array(z.string()),
});

const bytes = z.codec(
  z.string(),
  z.custom<Uint8Array>((value) => value instanceof Uint8Array),
  { decode: (text) => Buffer.from(text, "base64"), encode: (value) => Buffer.from(value).toString("base64") },
);

const resultSchema = z.object({
  row: rowSchema,
  cases: z.array(
    z.object({
      // The id becomes the name of a folder.
      description: caseSchema.refine(({ violation }) => /^[\w-]+$/.test(violation.finding)),
      source: bytes,
      input: bytes,
      revised: bytes.optional(),
      output: bytes.optional(),
      compared: z.array(bytes).optional(),
      sketch: sketchSchema,
      stages: z
        .object({ inherited: bytes, opened: bytes, earlier: z.array(bytes), beforeEdits: bytes, finished: bytes })
        .optional(),
    }),
  ),
});

export function encodeResult(played: Played): unknown {
  return resultSchema.encode(played as z.output<typeof resultSchema>);
}

export function decodeResult(value: unknown): Played | undefined {
  const result = resultSchema.safeParse(value).data;
  return result && { row: result.row, cases: result.cases.map(({ output, ...files }) => ({ ...files, output })) };
}
