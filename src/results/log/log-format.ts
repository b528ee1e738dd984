import { z } from "zod";
import { basicCapabilities, capabilitiesSchema } from "../../base/protocol/capabilities.js";
import { programSchema } from "../../generators/programs/program.js";
import { counterpartyRoundSchema, handoverRecordSchema } from "./counterparty-round.js";

const whole = z.number().int().nonnegative();
const counts = z.record(z.string(), whole);
export const engineSchema = z.object({
  name: z.string(),
  version: z.string(),
  /** The shipped adapter that ran it, if one did. */
  adapter: z.string().optional(),
});
export const documentSchema = z.object({ file: z.string(), sha256: z.string() });

export const headerSchema = z.object({
  formatVersion: z.literal(1),
  toolVersion: z.string(),
  generatorVersion: whole,
  /** Of the rules for resolving. Missing means 1. */
  rulesVersion: whole.optional(),
  engine: engineSchema,
  /** Missing in the logs of the first release, whose one engine had them all. */
  capabilities: capabilitiesSchema.default(basicCapabilities),
  seed: whole,
  /** What was drawn depended on the engine's answers. */
  guided: z.literal(true).optional(),
  /** How many lifecycles were asked for. Null where only time limits the run. */
  lifecycles: whole.nullable(),
  timeLimit: z.number().nullable(),
  /** Set if the log holds only every so-manyth lifecycle: its number from 1, and how many shards there are. */
  shard: z.tuple([whole, whole]).optional(),
  corpus: z.object({
    documents: whole,
    digest: z.string(),
    starterOnly: z.boolean(),
    /** Set where synthetic and long documents took their share of the run. */
    syntheticVersion: whole.optional(),
    refused: z.array(z.object({ file: z.string(), reason: z.string() })),
  }),
  /** With no `name` it is LibreOffice. With no `version` there is none, and `absent` says why. */
  consumer: z.object({
    name: z.string().optional(),
    adapter: z.string().optional(),
    version: z.string().optional(),
    absent: z.string().optional(),
    sampleRate: z.number(),
  }),
  /** Missing where the counterparty is the modelled one. */
  counterparty: engineSchema.extend({ sampleRate: z.number() }).optional(),
  laws: z.array(z.string()),
  edits: z.array(z.string()),
  places: z.array(z.string()),
  boundaries: z.array(z.string()),
  /** A hash of their rules. */
  boundariesDigest: z.string().optional(),
  strict: z.boolean(),
  known: z.record(z.string(), z.string()),
  /** Those that are known only in some stories, or after some kinds of edit. */
  knownWhere: z
    .array(
      z.object({
        id: z.string(),
        reason: z.string(),
        story: z.array(z.string()).optional(),
        edit: z.array(z.string()).optional(),
      }),
    )
    .optional(),
  /** The share of a verb's requests that the engine may decline, if it was set. */
  maxDeclined: z.number().optional(),
  /** The log names and quotes no document. */
  private: z.literal(true).optional(),
});
export type Header = z.infer<typeof headerSchema>;

/** A family id, or a narrow one. Either can be the name of a case's folder. */
export const idPattern = /^[\w-]+(\.\w+)?$/;

const detailSchema = z.object({
  /** Its narrow id. */
  id: z.string(),
  /** Such as `tab lost`. */
  what: z.string(),
  /** Such as `on rejecting`. */
  when: z.string().optional(),
  stories: z.array(z.string()),
});
export type LoggedFault = z.infer<typeof detailSchema>;

export const violationSchema = z.object({
  finding: z.string(),
  law: z.string(),
  signature: z.string(),
  /** The call whose reply is wrong, in words. */
  during: z.string(),
  path: z.array(z.string()),
  expected: z.string(),
  actual: z.string(),
  /** The narrow id of the fault that `path`, `expected` and `actual` show. Missing in files from before narrow ids. */
  fault: z.string().optional(),
  /** Every fault that is filed under it. */
  details: z.array(detailSchema).optional(),
  /** The kinds of edit that led to it. */
  edits: z.array(z.string()).optional(),
  /** The other laws that the same fault broke in the round. */
  alsoBreaks: z.array(z.string()).optional(),
  /** The findings that the same call would have been, but for this graver one. */
  alsoShows: z.array(z.string()).optional(),
  /** The end of what the engine wrote to standard error during the call. */
  stderr: z.string().optional(),
});
export type LoggedViolation = z.infer<typeof violationSchema>;

const roundSchema = z.object({
  /** A hash of every request that the round sent. */
  requests: z.string(),
  edits: z.array(
    z.object({
      kind: z.string(),
      places: z.array(z.string()),
      status: z.enum(["applied", "refused", "unsupported", "failed", "undeclared"]),
    }),
  ),
  held: z.array(z.string()),
  skipped: z.record(z.string(), z.string()),
  violated: z.array(violationSchema),
  /** How much each call got wrong. See `damage.ts`. */
  damage: z.string().optional(),
  /** `loads`, `inherited`, `unclassified`, or `limitation NAME`. Missing if the round was not sent. */
  consumer: z.string().optional(),
  boundaries: z.array(z.string()),
  warnings: z.array(z.string()),
  excluded: counts,
  /** For each verb, how the possible requests were answered. */
  replies: z.record(z.string(), counts).optional(),
  /** The gist of each refusal. */
  declined: z.array(z.string()).optional(),
  /** What the model did because the engine cannot. */
  standIns: z.array(z.string()).optional(),
  /** What a foreign counterparty made of the round's revisions. */
  handover: handoverRecordSchema.optional(),
  /** Set if the round was that counterparty's. */
  foreign: counterpartyRoundSchema.optional(),
});
export type LoggedRound = z.infer<typeof roundSchema>;

export const rowSchema = z.object({
  /** See `keyOf`. Missing in the logs of the first releases. */
  key: z.string().optional(),
  index: whole,
  document: documentSchema.extend({ paragraphs: whole }),
  program: programSchema,
  rounds: z.array(roundSchema),
  /** A fault of the harness, which ended the lifecycle. It is never a finding. */
  fault: z.string().optional(),
  engineCalls: whole,
  /** `wall` is the time since the run began. */
  seconds: z.object({ wall: z.number(), engine: z.number(), judge: z.number(), consumer: z.number() }),
});
export type Row = z.infer<typeof rowSchema>;

/** A lifecycle that measured nothing, because the machine or the adapter was not fit to play it. */
export const quarantinedSchema = z.object({
  formatVersion: z.literal(1),
  key: z.string(),
  index: whole,
  document: z.string(),
  reason: z.string(),
});
export type Quarantined = z.infer<typeof quarantinedSchema>;

export function keyOf({ engine, seed }: Pick<Header, "engine" | "seed">, index: number): string {
  return `${engine.name}@${engine.version}/${seed}/${index}`;
}

/** Whether a log of this header should have that lifecycle. */
export function isDue({ lifecycles, shard }: Pick<Header, "lifecycles" | "shard">, index: number): boolean {
  return index < (lifecycles ?? Infinity) && (!shard || index % shard[1] === shard[0] - 1);
}
