import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { causeOf, readInput } from "./files.js";
import { InputError, messageOf } from "./input-error.js";

/** Reads a JSON file that a person may have written. `guide` names the page that describes it. */
export function readDataFile<Schema extends z.ZodType>(path: string, schema: Schema, guide: string): z.output<Schema> {
  const text = new TextDecoder().decode(readInput(path));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not valid JSON: ${messageOf(error)}. See ${guide}.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path: at, message }) => `${at.join(".") || "top level"}: ${message}`);
  throw new InputError(`${path} is not valid. ${problems.join("; ")}. See ${guide}.`);
}

export function dataFilesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    throw new InputError(`Cannot list ${folder}: ${causeOf(error)}. Name a folder of .json files.`);
  }
}
