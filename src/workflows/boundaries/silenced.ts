import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/system/input-error.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import { holdsCase, loadCase } from "../../results/cases/store.js";
import { comparesDocuments, differencesIn, inForce, loadRecorded, shows } from "./recorded.js";

export interface Silencing {
  /** How many cases were looked at. */
  readonly cases: number;
  /** `left` is the sort of each difference that the case has even so. */
  readonly silenced: { finding: string; case: string; by: string[]; left: string[] }[];
  readonly unjudged: { case: string; reason: string }[];
}

/** Deep enough for reports/runs/RUN/cases/ID. */
const deepest = 5;

/** The cases in a folder, which may itself be one. Links are not followed. */
export function casesUnder(path: string, depth = 0): string[] {
  if (!existsSync(path))
    throw new InputError(`Cannot read ${path}: there is no such file or folder. Name a run or a case.`);
  if (!statSync(path).isDirectory() || holdsCase(path)) return [path];
  if (depth >= deepest) return [];
  try {
    return readdirSync(path, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
      .flatMap(({ name }) => casesUnder(join(path, name), depth + 1))
      .sort();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EACCES") return [];
    throw error;
  }
}

/** Judges each case's recorded output again, and says which of `boundaries` its difference is gone by. */
export async function silencing(cases: readonly string[], boundaries: readonly Boundary[]): Promise<Silencing> {
  const result: Silencing = { cases: cases.length, silenced: [], unjudged: [] };
  for (const path of cases) {
    try {
      if (!comparesDocuments(loadCase(path).description)) continue;
      const recorded = loadRecorded(path);
      const all = inForce(recorded, boundaries);
      if (await shows(recorded, all)) continue;
      const by = await responsible(all, (some) => shows(recorded, some));
      const left = [...new Set((await differencesIn(recorded, all)).map(({ signature }) => signature))];
      if (by.length > 0)
        result.silenced.push({ finding: recorded.description.violation.finding, case: path, by, left });
      else
        result.unjudged.push({ case: path, reason: "its files do not show the difference, so it takes laws replay" });
    } catch (error) {
      if (!(error instanceof InputError || error instanceof Unreadable)) throw error;
      result.unjudged.push({ case: path, reason: error.message });
    }
  }
  return result;
}

/** Takes boundaries away, the last first, until the difference is back. Then names those that hide it again. */
async function responsible(
  all: readonly Boundary[],
  isShown: (some: readonly Boundary[]) => Promise<boolean>,
): Promise<string[]> {
  for (let kept = all.length - 1; kept >= 0; kept--) {
    const base = all.slice(0, kept);
    if (!(await isShown(base))) continue;
    const names: string[] = [];
    for (const boundary of all.slice(kept)) if (!(await isShown([...base, boundary]))) names.push(boundary.name);
    return names;
  }
  return [];
}
