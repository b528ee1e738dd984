import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { loadCase, type SavedCase } from "../results/cases/store.js";
import type { PoolOptions } from "../runner/pool/pool.js";
import { poolOptionsForCase } from "../workflows/check/case-options.js";
import { privateError } from "../workflows/check/private-errors.js";
import { requireReadable } from "../workflows/check/replay.js";
import type { Settings } from "../workflows/check/schema.js";
import { settingsFrom } from "./config.js";
import { enablePrivateOutput } from "./private-output.js";

export interface OpenCase extends SavedCase {
  readonly settings: Settings;
  readonly poolOptions: PoolOptions;
}

/** Reads a case, and works out who is to play it. */
export function openCase(path: string, flags: Record<string, unknown>): OpenCase {
  let saved: SavedCase;
  try {
    saved = loadCase(path);
  } catch (error) {
    throw settingsFrom(flags).private ? privateError(error, "The case cannot be read.") : error;
  }
  // A config file in the case's own folder came with the case, and could name any command.
  const isInside = `${realpathSync(".")}${sep}`.startsWith(`${realpathSync(saved.folder)}${sep}`);
  const settings = settingsFrom(flags, !isInside);
  const poolOptions = poolOptionsForCase(saved, settings, (flags.engine ?? flags.engineCommand) !== undefined);
  if (settings.private) enablePrivateOutput();
  requireReadable(saved, poolOptions);
  return { ...saved, settings, poolOptions };
}
