// Cases are made after the last row of the log, so their time has a file of its own.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readDataFile } from "../../base/system/data-file.js";
import { writeAtomically } from "../../base/system/files.js";

const schema = z.object({ formatVersion: z.literal(1), seconds: z.number().min(0) });
const pathIn = (run: string): string => join(run, "shrinking.json");

export function shrinkingTime(run: string): number {
  return existsSync(pathIn(run)) ? readDataFile(pathIn(run), schema, "docs/reference/files.md").seconds : 0;
}

export function addShrinkingTime(run: string, more: number): void {
  const seconds = Number((shrinkingTime(run) + more).toFixed(3));
  writeAtomically(pathIn(run), `${JSON.stringify({ formatVersion: 1, seconds })}\n`);
}
