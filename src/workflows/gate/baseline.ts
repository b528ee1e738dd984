import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { sha256 } from "../../base/hash.js";
import { readDataFile } from "../../base/system/data-file.js";
import { writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { boundarySchema } from "../../oracles/boundaries/schema.js";
import { copyCase, loadCase } from "../../results/cases/store.js";
import { headerSchema, idPattern } from "../../results/log/log-format.js";

const findingId = z.string().regex(/^[\w-]+$/);

const faultSchema = z.object({
  id: z.string().regex(idPattern),
  words: z.string(),
  /** In how many rounds it was seen. */
  rounds: z.number(),
  /** A hash of its saved case. Missing if it has none, or if its case is its finding's. */
  case: z.string().optional(),
  reason: z.string().optional(),
});

const entrySchema = z.object({
  id: findingId,
  law: z.string(),
  signature: z.string(),
  /** A hash of its saved case. Missing if it has none. */
  case: z.string().optional(),
  /** Given to `--accept`. */ reason: z.string().optional(),
  /** What is known of the family. An entry from before narrow ids has none, and knows all of it. */
  faults: z.array(faultSchema).optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** A round as `REQUESTS_DECLINED/REQUESTS EDITS_MADE LAWS_EXERCISED FINDING...`, with the laws as a bit mask. */
const roundSchema = z.string().regex(/^\d+\/\d+ \d+ \d+( [\w-]+)*$/);

const contentSchema = z.object({
  formatVersion: z.literal(1),
  /** The header of the run that it was recorded from. */
  run: headerSchema,
  runDigest: z.string(),
  /** From the baseline's folder. None stands for the starter and synthetic documents. */
  corpus: z.array(z.string()),
  /** A private baseline names no folder or file, so the corpus has to be given again. */
  corpusWithheld: z.literal(true).optional(),
  findings: z.array(entrySchema),
  /** For each lifecycle, its rounds, joined by commas. */
  lifecycles: z.array(
    z.string().refine((rounds) => rounds.split(", ").every((round) => roundSchema.safeParse(round).success)),
  ),
  /** For each lifecycle, the damage of its rounds, joined by commas. Missing in a baseline from before narrow ids. */
  damage: z.array(z.string()).optional(),
  /** Those in force, so that the cases can be judged as they then were. */
  boundaries: z.array(boundarySchema),
});
export type Baseline = z.infer<typeof contentSchema>;

export const baselinePath = (folder: string): string => join(folder, "baseline.json");
export const casePath = (folder: string, id = ""): string => join(folder, "baseline-cases", id);

const wayOut = "Only laws gate --record-baseline and --accept write it. Restore it, or record it again.";

/** The findings and faults that have a saved case. */
export function casesOf({ findings }: Pick<Baseline, "findings">): { id: string; case: string }[] {
  return findings
    .flatMap((entry) => [entry, ...(entry.faults ?? [])])
    .flatMap(({ id, case: hash }) => (hash ? [{ id, case: hash }] : []));
}

/** The ids that the baseline knows, with their reasons. */
export function knownIn({ findings }: Pick<Baseline, "findings">): Record<string, string> {
  return Object.fromEntries(
    findings.flatMap((entry) =>
      (entry.faults ?? [entry]).map(({ id, reason }) => [id, reason ?? entry.reason ?? "It is in the baseline."]),
    ),
  );
}

/** Hashes take values and not bytes, since a checkout may change line ends. */
export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value));
}

export function digestOfCase(folder: string): string {
  const { source } = loadCase(folder);
  return digestOf([readDataFile(join(folder, "case.json"), z.unknown(), "docs/guides/gate.md"), sha256(source)]);
}

export function readBaseline(folder: string): { baseline: Baseline; digest: string } {
  const path = baselinePath(folder);
  if (!existsSync(path))
    throw new InputError(`There is no baseline at ${path}. Record one: laws gate --record-baseline`);
  const { digest, ...content } = readDataFile(path, z.record(z.string(), z.unknown()), "docs/guides/gate.md");
  if (digest !== digestOf(content))
    throw new InputError(`${path} was edited by hand: its digest does not match. ${wayOut}`);
  const baseline = readDataFile(path, contentSchema, "docs/guides/gate.md");
  for (const { id, case: hash } of casesOf(baseline))
    if (!existsSync(casePath(folder, id)) || digestOfCase(casePath(folder, id)) !== hash)
      throw new InputError(`The case ${casePath(folder, id)} was edited or removed by hand. ${wayOut}`);
  return { baseline, digest };
}

/** `cases` has the folder of each case that is to be taken in. Gives the digest. */
export function writeBaseline(folder: string, baseline: Baseline, cases: ReadonlyMap<string, string>): string {
  for (const [id, from] of cases) copyCase(from, casePath(folder, id));
  const digest = digestOf(baseline);
  writeAtomically(baselinePath(folder), `${JSON.stringify({ digest, ...baseline }, null, 2)}\n`);
  const kept = casesOf(baseline).map(({ id }) => id);
  for (const id of existsSync(casePath(folder)) ? readdirSync(casePath(folder)) : [])
    if (!kept.includes(id) && existsSync(join(casePath(folder, id), "case.json")))
      rmSync(casePath(folder, id), { recursive: true });
  return digest;
}
