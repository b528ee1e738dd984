import { existsSync } from "node:fs";
import type { z } from "zod";
import { readDataFile } from "../base/system/data-file.js";
import { InputError } from "../base/system/input-error.js";
import { configSchema, type Settings, settingsSchema } from "../workflows/check/schema.js";
import { configFile } from "./options.js";

export function flagsFrom<Schema extends z.ZodType>(schema: Schema, flags: object): z.output<Schema> {
  const parsed = schema.safeParse(flags);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  const value = path.reduce((inside: unknown, key) => (inside as Record<PropertyKey, unknown>)[key], flags);
  throw new InputError(
    `--${String(path[0]).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} ${value}: ${message}.`,
  );
}

/** The config file of the current folder, with the flags laid over it. */
export function settingsFrom(flags: Record<string, unknown>, readsConfig = true): Settings {
  const given = flagsFrom(settingsSchema.loose(), flags);
  const { engine, engineCommand, counterparty, counterpartyCommand, ...config } =
    readsConfig && existsSync(configFile)
      ? readDataFile(configFile, configSchema, "docs/reference/config.md")
      : ({} as Settings);
  // Either flag for the engine replaces both settings.
  const namesEngine = (given.engine ?? given.engineCommand) !== undefined;
  const namesCounterparty = (given.counterparty ?? given.counterpartyCommand) !== undefined;
  return {
    ...config,
    ...(namesEngine ? {} : { engine, engineCommand }),
    ...(namesCounterparty ? {} : { counterparty, counterpartyCommand }),
    ...given,
  };
}
