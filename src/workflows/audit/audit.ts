import { existsSync, statSync } from "node:fs";
import { z } from "zod";
import { checkData } from "../../base/system/data-file.js";
import { writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { chooseConsumer, OwnedOffice } from "../../oracles/consumer/offices.js";
import { type Audited, Auditor, type AuditSettings, auditBoundaries } from "./auditor.js";
import { auditPage, mostDrawn } from "./page.js";
import { pairFiles, type Source } from "./pairing.js";
import { policyNamed } from "./policy/schema.js";
import type { Audit } from "./result.js";
import { pooled } from "./score.js";
import { auditReport } from "./terminal.js";
import { totalsOf } from "./totals.js";

const path = z.string().min(1);
const source = z.union(
  [path, z.custom<Uint8Array>((given) => given instanceof Uint8Array)],
  "expected a path, or a file's bytes",
);
const optionsSchema = z.strictObject({
  before: source,
  after: source,
  author: z.string().min(1).optional(),
  allowResolve: z.array(z.string()).default([]),
  ignore: z.array(z.literal("formatting")).default([]),
  gates: path.optional(),
  policy: path.optional(),
  against: source.optional(),
  workers: z.number().int().min(1).max(256).default(1),
  html: path.optional(),
  consumer: z.enum(["auto", "libreoffice", "none"]).default("auto"),
  boundaries: z.array(path).default([]),
  strict: z.boolean().default(false),
});
/** The arguments and flags of `laws audit`. */
export type AuditOptions = z.input<typeof optionsSchema>;

export interface AuditResult extends Audit {
  /** What `laws audit` would print. */
  readonly report: string;
}

/** `laws audit` as a function. It prints nothing, and throws only where the command would give no report. */
export async function audit(given: AuditOptions): Promise<AuditResult> {
  const { author, allowResolve, ignore, html, strict, ...options } = checkData(
    "The audit",
    given,
    optionsSchema,
    "docs/guides/audit.md",
  );
  const { pairings, areFolders } = pairFiles(options);
  if (html)
    refuseToOverwrite(html, [
      options.policy,
      ...pairings.flatMap(({ before, after, gates, against }) => [before, after, gates, against]),
    ]);
  const settings: AuditSettings = {
    boundaries: auditBoundaries(options.boundaries),
    permissions: { author, allowResolve, ignoresFormatting: ignore.length > 0 },
    policy: policyNamed(options.policy, strict),
    isStrict: strict,
    drawn: html ? mostDrawn : 0,
  };
  const installation = chooseConsumer(options.consumer);
  const offices = Array.from({ length: Math.max(1, Math.min(options.workers, pairings.length)) }, () =>
    typeof installation === "string" ? installation : new OwnedOffice(installation),
  );
  let audited: Audited[] = [];
  try {
    if (offices.length > 1) audited = await (await import("./batch.js")).auditInWorkers(pairings, settings, offices);
    else {
      const auditor = new Auditor(settings, offices[0] as OwnedOffice | string);
      for (const pairing of pairings) audited.push(await auditor.audit(pairing, !areFolders));
    }
  } finally {
    await Promise.all(offices.map((each) => typeof each !== "string" && each.close()));
  }

  const documents = audited.map(({ document }) => document);
  const result: Audit = {
    formatVersion: 1,
    verdict:
      (["no-verdict", "failed"] as const).find((wanted) => documents.some(({ verdict }) => verdict === wanted)) ??
      "passed",
    ignored: [...new Set(ignore)],
    ...(options.policy && { policy: settings.policy }),
    documents,
    ...totalsOf(documents),
    ...(options.against && { against: pooled(documents.flatMap(({ against }) => against ?? [])) }),
  };
  if (html)
    writeAtomically(
      html,
      auditPage(
        result,
        audited.map(({ drawings }) => drawings),
      ),
    );
  return { ...result, report: auditReport(result).join("\n") };
}

function refuseToOverwrite(output: string, inputs: readonly (Source | undefined)[]): void {
  if (!existsSync(output)) return;
  const { dev, ino } = statSync(output);
  const stats = inputs.flatMap(
    (input) => (typeof input === "string" && statSync(input, { throwIfNoEntry: false })) || [],
  );
  if (stats.some((each) => each.dev === dev && each.ino === ino))
    throw new InputError(`--html ${output} is one of the inputs. Name another file.`);
}
