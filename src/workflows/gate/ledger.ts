import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readText, writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { judgeTraits, programTraits, traitsOf } from "../../results/log/comparability.js";
import type { Header } from "../../results/log/log-format.js";
import { type Baseline, digestOf, knownIn } from "./baseline.js";
import { totalsOf } from "./round-outcomes.js";

const rowSchema = z.looseObject({
  formatVersion: z.literal(1),
  chain: z.number(),
  /** Equal for two rows exactly when they can be compared. */
  pins: z.string(),
  baseline: z.string(),
  findings: z.array(z.string()),
  totals: z.record(z.string(), z.number()),
});
export type LedgerRow = z.infer<typeof rowSchema>;

/** From the last comparable row: findings by id, and by how much each total moved. */
export type Change = Record<"new" | "fixed", string[]> & ReturnType<typeof totalsOf>;

export const ledgerPath = (folder: string): string => join(folder, "ledger.jsonl");

/** What a gate pins. The engine is not among it. */
export function pinsOf(header: Header): Record<string, unknown> {
  return { ...traitsOf(header, { ...programTraits, ...judgeTraits }), "number of lifecycles": header.lifecycles };
}

export function readLedger(folder: string): LedgerRow[] {
  const path = ledgerPath(folder);
  const lines = existsSync(path) ? readText(path).split("\n") : [];
  return lines.flatMap((line, at) => {
    try {
      return line.trim() === "" ? [] : [rowSchema.parse(JSON.parse(line))];
    } catch {
      throw new InputError(`Line ${at + 1} of ${path} is not a row of a ledger. Restore the file.`);
    }
  });
}

export function appendToLedger(
  folder: string,
  baseline: Baseline,
  digest: string,
  accepted?: { accepted: string; reason: string },
): LedgerRow {
  const rows = readLedger(folder);
  const pins = digestOf(pinsOf(baseline.run)).slice(0, 16);
  const last = rows.findLast((row) => row.pins === pins);
  const findings = baseline.findings.map(({ id }) => id);
  const totals = totalsOf(baseline.lifecycles);
  const row = {
    formatVersion: 1 as const,
    recorded: new Date().toISOString(),
    engine: baseline.run.engine,
    chain: last?.chain ?? Math.max(0, ...rows.map(({ chain }) => chain)) + 1,
    pins,
    baseline: digest,
    ...accepted,
    findings,
    faults: Object.keys(knownIn(baseline)),
    totals,
    change: last
      ? {
          new: findings.filter((id) => !last.findings.includes(id)),
          fixed: last.findings.filter((id) => !findings.includes(id)),
          ...Object.fromEntries(
            Object.entries(totals).map(([name, value]) => [name, value - (last.totals[name] ?? 0)]),
          ),
        }
      : null,
  };
  const earlier = rows.length > 0 ? `${readText(ledgerPath(folder)).trimEnd()}\n` : "";
  writeAtomically(ledgerPath(folder), `${earlier}${JSON.stringify(row)}\n`);
  return row;
}
