import { z } from "zod";
import type { Capabilities } from "../../base/protocol/capabilities.js";
import type { Reply } from "../../base/protocol/requests.js";
import type { Counts } from "../../generators/programs/sites.js";
import type { Finding } from "../findings/format.js";
import type { Header, LoggedRound, Row } from "../log/log-format.js";
import type { CounterpartySummary } from "./counterparty.js";

import type { InQuarantine, Integrity } from "./integrity.js";
import type { SizeBand } from "./sizes.js";

export interface Summary {
  readonly formatVersion: 1;
  verdict: "held" | "violated" | "inconclusive";
  /** What limits the verdict, in sentences. */
  notes: string[];
  readonly engine: Header["engine"];
  readonly capabilities: Capabilities;
  readonly habits: readonly string[];
  readonly notTested: readonly string[];
  /** Rounds in which the model did something in the engine's place. */
  readonly standIns: Counts;
  /** For each verb, how the possible requests were answered. */
  readonly replies: Record<string, Record<Reply["status"], number>>;
  /** The reasons that the engine gave for declining. */
  readonly declined: Counts;
  readonly seed: number;
  lifecycles: number;
  rounds: number;
  digest: string;
  readonly laws: Record<string, { held: number; violated: number; skipped: number; skipReasons: Counts }>;
  readonly edits: Record<string, Record<LoggedRound["edits"][number]["status"], number>>;
  readonly places: Counts;
  readonly excluded: Counts;
  readonly boundaries: Counts;
  readonly warnings: Counts;
  readonly documents: { used: number; readonly refused: Header["corpus"]["refused"]; readonly starterOnly: boolean };
  readonly sizes: readonly SizeBand[];
  readonly consumer: Header["consumer"] & {
    loads: number;
    inherited: number;
    limitations: number;
    unclassified: number;
    byLimitation: Counts;
  };
  /** Missing where the counterparty is the modelled one. */
  readonly counterparty?: CounterpartySummary;
  findings: Finding[];
  readonly faults: { lifecycle: number; document: string; reason: string }[];
  quarantined: InQuarantine[];
  log: Integrity;
  /** What engines that do nothing right get. Missing if the package has no measurement. */
  readonly floor?: Floor | undefined;
  engineCalls: number;
  /** `wall` is the whole run, and includes `shrinking`. */
  readonly seconds: Row["seconds"] & { shrinking?: number };
}

export const tally = z.object({ held: z.number(), violated: z.number() });

export const floorSchema = z.object({
  formatVersion: z.literal(1),
  seed: z.number(),
  lifecycles: z.number(),
  /** For each control, its rounds by law. */
  controls: z.record(z.string(), z.record(z.string(), tally)),
});

export type Floor = z.infer<typeof floorSchema>;
