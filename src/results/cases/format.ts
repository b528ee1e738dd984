import { z } from "zod";
import { requestSchema } from "../../base/protocol/requests.js";
import { programSchema } from "../../generators/programs/program.js";
import { boundarySchema } from "../../oracles/boundaries/schema.js";
import type { Sketch } from "../excerpts/schema.js";
import { documentSchema, engineSchema, violationSchema } from "../log/log-format.js";
import { scrubbedSchema } from "../privacy/record.js";

const whole = z.number().int().nonnegative();
const sizeSchema = z.object({ rounds: whole, edits: whole, paragraphs: whole });
export type Size = z.infer<typeof sizeSchema>;

const playedSchema = z.object({
  /** The round's own requests, with their addresses. */
  requests: z.array(requestSchema),
  /** How many of the round's steps the next round built on. */
  kept: whole,
  /** Those steps, where they are not simply the first requests. */
  built: z.array(requestSchema).optional(),
  triedOrders: z.boolean().optional(),
});

/** Every optional field is missing in the cases of the first release. */
export const caseSchema = z
  .object({
    formatVersion: z.literal(1),
    generatorVersion: z.number(),
    /** `adapter` is `reference` for the built-in engine. */
    engine: engineSchema,
    /** The foreign counterparty whose file the case started from, or whose reading it is about. */
    counterparty: engineSchema.optional(),
    /** Set if the consumer was not LibreOffice. `adapter` names it, if it is a shipped one. */
    consumer: z.object({ adapter: z.string().optional() }).optional(),
    seed: z.number(),
    lifecycle: z.number(),
    /** The document that it was found in. */
    document: documentSchema,
    strict: z.boolean(),
    /** The laws that were checked. They decide which one a fault is filed under. */
    laws: z.array(z.string()).optional(),
    /** Those in force that are not built in. */
    boundaries: z.array(boundarySchema).optional(),
    limits: z.object({ timeoutMs: z.number().positive(), memoryMb: z.number().min(32) }).optional(),
    violation: violationSchema,
    /** The other findings that playing it gave. */
    alongside: z.array(z.string()).optional(),
    /** The same by narrow id. */
    faultsAlongside: z.array(z.string()).optional(),
    /** The fault did not show on the same document in the Transitional namespaces. */
    needsStrictDocument: z.literal(true).optional(),
    /** For a law that compares calls: each of them. Its `input` is `before.docx` for 0, and otherwise `call-N.docx`. */
    calls: z
      .array(z.object({ during: z.string(), request: requestSchema, input: whole }))
      .max(4)
      .optional(),
    /** The findings and faults that it gives in the other mode, with the other decision, or on a plain save. */
    siblings: z.array(z.string()).optional(),
    size: sizeSchema.optional(),
    shrunk: z.object({ from: sizeSchema, engineCalls: whole, seconds: z.number(), finished: z.boolean() }).optional(),
    /** Set if its content is neutral, apart from what this lists. */
    scrubbed: scrubbedSchema.optional(),
    /** The search ended in a fault of docx-laws itself. */
    shrinkFailed: z.literal(true).optional(),
    /** Set if playing it again did not always give the finding. */
    flaky: z.object({ seen: whole, tries: whole }).optional(),
    /** Up to and including the round that failed. A shrunk case keeps only each round's author, date and seed. */
    program: programSchema,
    played: z.array(playedSchema).min(1),
    /** The one request of `played` is sent as it is, with no round around it. */
    alone: z.literal(true).optional(),
    /** The laws for which a round makes further calls, if not all. */
    probes: z.array(z.string()).optional(),
    /** The call that gave `output.docx` for `input.docx`. */
    request: requestSchema,
  })
  .refine(({ program, played }) => program.rounds.length === played.length, {
    path: ["played"],
    error: "expected one entry for each round of the program",
  })
  .refine(({ alone, played }) => !alone || (played.length === 1 && played[0]?.requests.length === 1), {
    path: ["alone"],
    error: "expected one round with one request",
  });
export type Case = z.infer<typeof caseSchema>;

/** Where a case comes from and how it is judged. Shrinking changes none of it. */
export type Origin = Pick<
  Case,
  | "generatorVersion"
  | "engine"
  | "counterparty"
  | "consumer"
  | "seed"
  | "lifecycle"
  | "document"
  | "strict"
  | "laws"
  | "boundaries"
  | "limits"
  | "scrubbed"
>;

export function originOf(description: Case): Origin {
  const { generatorVersion, engine, seed, lifecycle, document, strict, laws, boundaries, limits, scrubbed } =
    description;
  const { counterparty, consumer } = description;
  return {
    generatorVersion,
    engine,
    counterparty,
    consumer,
    seed,
    lifecycle,
    document,
    strict,
    laws,
    boundaries,
    limits,
    scrubbed,
  };
}

/** The documents that the failing round went through, each of which may do as the source of a shorter case. */
export interface Stages {
  /** What the round before left. */
  readonly inherited: Uint8Array;
  /** The same after the counterparty's save. */
  readonly opened: Uint8Array;
  /** What each round before it started from. */
  readonly earlier: readonly Uint8Array[];
  readonly beforeEdits: Uint8Array;
  readonly finished: Uint8Array;
}

export interface CaseFiles {
  readonly description: Case;
  readonly source: Uint8Array;
  readonly input: Uint8Array;
  /** The second document of a comparison. */
  readonly revised?: Uint8Array | undefined;
  readonly output: Uint8Array | undefined;
  /** The input of the first of `description.calls`, and then the output of each. */
  readonly compared?: readonly Uint8Array[] | undefined;
  readonly sketch: Sketch;
  /** Never written. */
  readonly stages?: Stages;
}

export function caseFolder(finding: string): string {
  return `cases/${finding}`;
}
