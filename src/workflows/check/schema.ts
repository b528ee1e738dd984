import { z } from "zod";
import { editableStories, editKinds } from "../../base/protocol/edits.js";
import { duration, numberThat, wholeNumber } from "../../base/system/values.js";
import { places } from "../../generators/programs/places.js";
import { generatorVersion, oldestGenerator } from "../../generators/programs/program.js";
import { lawIds } from "../../laws/laws.js";

function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(item));
}

function oneOf<Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  return z.enum(names as [Name, ...Name[]], { error: `expected one of ${names.join(", ")}` }) as z.ZodType<Name>;
}

/** Flags and the config file have the same names and the same checks. */
export const settingsSchema = z
  .strictObject({
    lifecycles: wholeNumber(1, 100_000_000),
    time: duration,
    seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
    engine: z.string().min(1),
    engineCommand: z.string().min(1),
    callTime: duration,
    callMemory: wholeNumber(32, 1_000_000),
    corpus: listOf(z.string()),
    workers: wholeNumber(1, 256),
    consumer: z.string().min(1),
    consumerCommand: z.string().min(1),
    consumerSample: numberThat("a rate from 0 to 1", (value) => value >= 0 && value <= 1),
    counterparty: z.string().min(1),
    counterpartyCommand: z.string().min(1),
    counterpartySample: numberThat("a rate from 0 to 1", (value) => value >= 0 && value <= 1),
    boundaries: listOf(z.string()),
    law: listOf(oneOf(lawIds)),
    edit: listOf(oneOf([...editKinds, "all" as const])),
    place: listOf(oneOf(places)),
    strict: z.boolean(),
    guided: z.boolean(),
    generator: wholeNumber(oldestGenerator, generatorVersion),
    maxDeclined: numberThat("a rate from 0 to 1", (value) => value >= 0 && value <= 1),
    failFast: z.boolean(),
    private: z.boolean(),
    shrink: z.boolean(),
    shrinkTime: duration,
    shard: z
      .string()
      .regex(/^[1-9]\d{0,5}\/[1-9]\d{0,5}$/, "expected a shard such as 2/4")
      .refine(
        (shard) => Number(shard.split("/")[0]) <= Number(shard.split("/")[1]),
        "expected I/N, with I from 1 to N",
      ),
    queue: z.string().min(1),
    resume: z.string().min(1),
    out: z.string().min(1),
    json: z.boolean(),
    verbose: z.boolean(),
  })
  .partial();

export const configSchema = settingsSchema.extend({
  formatVersion: z.literal(1).optional(),
  known: z
    .array(
      z.strictObject({
        id: z.string(),
        reason: z.string().min(1),
        story: listOf(oneOf(editableStories)).optional(),
        edit: listOf(oneOf(editKinds)).optional(),
      }),
    )
    .optional(),
});
export type Settings = z.output<typeof configSchema>;
/** The same, as a person writes them. */
export type Config = {
  [Name in keyof Settings]?: Name extends "time" | "callTime" | "shrinkTime" ? string : Settings[Name];
};
