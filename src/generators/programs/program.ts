import { z } from "zod";
import { type EditKind, editKinds } from "../../base/protocol/edits.js";
import { places } from "./places.js";

/** Raised whenever one seed would give other programs, or place them elsewhere. */
export const generatorVersion = 3;

/** The earliest that can still be played, since stored runs and baselines name it. */
export const oldestGenerator = 2;

const pick = z.number().int().nonnegative();

/** An edit with no address. Each number picks among whatever the document offers when its round is played. */
const abstractEditSchema = z.object({
  kind: z.enum(editKinds as [EditKind, ...EditKind[]]),
  /** In order of preference. */
  places: z.array(z.enum(places)),
  /** Whether any eligible site will do when none of the places has one. */
  anywhere: z.boolean(),
  site: pick,
  offset: pick,
  length: pick,
  side: z.boolean(),
  format: pick,
  text: z.string(),
  /** Whether it may go to the extended places, and carry properties as XML. */
  further: z.literal(true).optional(),
  /** In a guided run: what should be pending at the site as well, and the stories that the engine declares. */
  pending: z.enum(places).optional(),
  stories: z.array(z.string()).optional(),
});
export type AbstractEdit = z.infer<typeof abstractEditSchema>;

const abstractResolutionSchema = z.object({
  decision: z.enum(["accept", "reject"]),
  /** All of one other author's revisions, or some of anyone else's. */
  of: z.enum(["author", "some"]),
  pick,
});
export type AbstractResolution = z.infer<typeof abstractResolutionSchema>;

export const impossibilities = [
  "absent-text",
  "missing-paragraph",
  "illegal-character",
  "half-impossible-batch",
  "unknown-revision",
] as const;
export type Impossibility = (typeof impossibilities)[number];

const roundSchema = z.object({
  author: z.string(),
  date: z.string(),
  resolutions: z.array(abstractResolutionSchema),
  edits: z.array(abstractEditSchema),
  /** Seeds the counterparty's save and the choices that the laws' own requests need. */
  seed: pick,
});
export type Round = z.infer<typeof roundSchema>;

export const programSchema = z.object({
  rounds: z.array(roundSchema),
  refusal: z.object({ round: pick, request: z.enum(impossibilities) }),
  /** The round from which on commutation is tried, until it has been exercised. */
  commutationFrom: pick,
});
export type Program = z.infer<typeof programSchema>;
