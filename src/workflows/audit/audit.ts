import { existsSync, statSync } from "node:fs";
import { z } from "zod";
import { writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { packInline } from "../../generators/corpus/inline.js";
import { Consumer } from "../../oracles/consumer/consumer.js";
import { loadLimitations } from "../../oracles/consumer/limitations.js";
import { chooseConsumer, OwnedOffice } from "../../oracles/consumer/offices.js";
import { ratesOf } from "../../oracles/proposals/rates.js";
import { Reader } from "../../oracles/reader.js";
import type { Block } from "../../results/excerpts/schema.js";
import { Auditor, auditBoundaries } from "./auditor.js";
import { auditPage, mostDrawn } from "./page.js";
import { type Pairing, pairFiles } from "./pairing.js";
import type { Audit, DocumentAudit } from "./result.js";
import { auditReport } from "./terminal.js";

const path = z.string().min(1);
const optionsSchema = z.strictObject({
  before: path,
  after: path,
  author: z.string().min(1).optional(),
  allowResolve: z.array(z.string()).default([]),
  ignore: z.array(z.literal("formatting")).default([]),
  gates: path.optional(),
  against: path.optional(),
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
  const parsed = optionsSchema.safeParse(given);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "options"}: ${message}`);
    throw new InputError(`The audit cannot run. ${problems.join("; ")}. See docs/guides/audit.md.`);
  }
  const { author, allowResolve, ignore, html, strict, ...options } = parsed.data;
  const { pairings, areFolders } = pairFiles(options);
  if (html) refuseToOverwrite(html, pairings);
  const boundaries = auditBoundaries(options.boundaries);
  const installation = chooseConsumer(options.consumer);
  const office = typeof installation === "string" ? installation : new OwnedOffice(installation);
  const documents: DocumentAudit[] = [];
  const drawings: Block[][][] = [];
  try {
    const consumer =
      typeof office === "string"
        ? office
        : new Consumer(office, loadLimitations(), async ({ example }) =>
            new Reader(boundaries).read(await packInline(example)),
          );
    const auditor = new Auditor(
      boundaries,
      { author, allowResolve, ignoresFormatting: ignore.length > 0 },
      consumer,
      strict,
    );
    for (const pairing of pairings) {
      const { document, proposed } = await auditor.audit(pairing, !areFolders);
      documents.push(document);
      if (html) drawings.push(proposed.slice(0, mostDrawn).map(({ draw }) => draw()));
    }
  } finally {
    if (typeof office !== "string") await office.close();
  }

  const result: Audit = {
    formatVersion: 1,
    verdict:
      (["no-verdict", "failed"] as const).find((wanted) => documents.some(({ verdict }) => verdict === wanted)) ??
      "passed",
    ignored: [...new Set(ignore)],
    documents,
    ...(options.against && { against: ratesOf(documents.flatMap(({ against }) => against ?? [])) }),
  };
  if (html) writeAtomically(html, auditPage(result, drawings));
  return { ...result, report: auditReport(result).join("\n") };
}

function refuseToOverwrite(output: string, pairings: readonly Pairing[]): void {
  if (!existsSync(output)) return;
  const { dev, ino } = statSync(output);
  const inputs = pairings.flatMap(({ before, after, gates, against }) => [before, after, gates, against]);
  const stats = inputs.flatMap((input) => (input && statSync(input, { throwIfNoEntry: false })) || []);
  if (stats.some((each) => each.dev === dev && each.ino === ino))
    throw new InputError(`--html ${output} is one of the inputs. Name another file.`);
}
