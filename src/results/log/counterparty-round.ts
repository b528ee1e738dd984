import { z } from "zod";

// What the log says of a foreign counterparty. It is all counts and fixed words, so a private log holds it too.

const counts = z.record(z.string(), z.number().int().nonnegative());

/** Each is `held`, `violated`, or the reason for a skip. */
export const handoverRecordSchema = z.object({ save: z.string(), resolve: z.string() });
export type HandoverRecord = z.infer<typeof handoverRecordSchema>;

export const counterpartyRoundSchema = z.object({
  /** Whether it wrote a readable file. */
  played: z.boolean(),
  /** Why the engine did not carry on from that file. */
  setAside: z.string().optional(),
  /** Its resolutions and edits, by what came of them. */
  resolutions: counts,
  edits: counts,
  /** Sites ruled out before the draw, by rule. */
  excluded: counts,
});
export type CounterpartyRound = z.infer<typeof counterpartyRoundSchema>;
