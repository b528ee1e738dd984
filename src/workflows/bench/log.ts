// The files of a run: a header and a line for each trial, the trials that an outage spoiled, and the spend.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../base/system/input-error.js";
import { checked, logPath, quarantinePath } from "../../results/log/log.js";
import { armSchema } from "./runners/arms.js";

const limitsSchema = z.object({ turns: z.number(), seconds: z.number(), spend: z.number() });
export type Limits = z.infer<typeof limitsSchema>;

export const headerSchema = z.object({
  formatVersion: z.literal(1),
  kind: z.literal("bench"),
  toolVersion: z.string(),
  seed: z.number(),
  /** Where the tasks came from, if they are not the built-in ones. */
  taskFolder: z.string().optional(),
  tasks: z.array(z.object({ id: z.string(), sha256: z.string() })),
  arms: z.array(armSchema),
  trials: z.number(),
  limits: limitsSchema,
});
export type Header = z.infer<typeof headerSchema>;

const slotSchema = z.object({ task: z.string(), arm: z.string(), trial: z.number() });
export type Slot = z.infer<typeof slotSchema>;

const amount = z.number().optional();
const trialSchema = slotSchema.extend({
  outcome: z.enum(["passed", "failed", "declined"]),
  reason: z.string().optional(),
  flags: z.array(z.string()),
  hasAudit: z.boolean().optional(),
  score: z
    .object({ proposals: z.number(), reproduced: z.number(), made: z.number(), calledFor: z.number() })
    .optional(),
  seconds: z.number(),
  turns: amount,
  inputTokens: amount,
  outputTokens: amount,
  cost: amount,
});
export type Trial = z.infer<typeof trialSchema>;

const outageSchema = slotSchema.extend({ reason: z.string() });
/** A trial's limit is booked before it starts, and set right when it ends. So one that was cut off counts in full. */
const entrySchema = slotSchema.extend({ dollars: z.number() });

export const keyOf = ({ task, arm, trial }: Slot): string => JSON.stringify([task, arm, trial]);
export const ledgerPath = (run: string): string => join(run, "ledger.jsonl");
export const trialFolder = ({ task, arm, trial }: Slot): string => join("trials", arm, task, String(trial));

export interface Run {
  readonly folder: string;
  readonly header: Header;
  readonly trials: readonly Trial[];
  /** Those that have not been made up for since. */
  readonly outages: readonly z.infer<typeof outageSchema>[];
  readonly spent: number;
}

async function linesOf<Schema extends z.ZodType>(path: string, schema: Schema, skip = 0): Promise<z.output<Schema>[]> {
  const lines: z.output<Schema>[] = [];
  if (existsSync(path)) for await (const line of checked(path, schema, skip, "laws bench run")) lines.push(line);
  return lines;
}

export async function readRun(folder: string): Promise<Run> {
  for await (const header of checked(logPath(folder), headerSchema, 0, "laws bench run")) {
    // Of two results for one trial, the first counts.
    const trials = new Map(
      (await linesOf(logPath(folder), trialSchema, 1)).reverse().map((each) => [keyOf(each), each]),
    );
    const outages = new Map((await linesOf(quarantinePath(folder), outageSchema)).map((each) => [keyOf(each), each]));
    return {
      folder,
      header,
      trials: [...trials.values()].reverse(),
      outages: [...outages.values()].filter((each) => !trials.has(keyOf(each))),
      spent: (await linesOf(ledgerPath(folder), entrySchema)).reduce((sum, { dollars }) => sum + dollars, 0),
    };
  }
  throw new InputError(`${logPath(folder)} is empty. Name a folder that laws bench run wrote.`);
}
