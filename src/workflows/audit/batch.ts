import { Piscina } from "piscina";
import { shipped } from "../../base/system/locations.js";
import type { Office, OfficeRequest } from "../../oracles/consumer/consumer.js";
import { openLine } from "../../runner/play/relay.js";
import type { Audited, AuditSettings } from "./auditor.js";
import type { Pairing } from "./pairing.js";

/** One worker for each office. The results are in the order of the pairings. */
export async function auditInWorkers(
  pairings: readonly Pairing[],
  settings: AuditSettings,
  offices: readonly (Office | string)[],
): Promise<Audited[]> {
  const pool = new Piscina({
    filename: shipped("dist", "workflows", "audit", "worker.js"),
    minThreads: offices.length,
    maxThreads: offices.length,
    workerData: settings,
    atomics: "disabled",
  });
  const results: Audited[] = [];
  const waiting = pairings.entries();
  const work = async (office: Office | string): Promise<void> => {
    for (const [at, pairing] of waiting) {
      const line =
        typeof office === "string" ? undefined : openLine(({ how, bytes }: OfficeRequest) => office[how](bytes));
      try {
        results[at] = await pool.run(
          { pairing, office: line?.port ?? office },
          { transferList: (line ? [line.port] : []) as never },
        );
      } catch (error) {
        throw line?.failure ?? error;
      } finally {
        line?.close();
      }
    }
  };
  try {
    await Promise.all(offices.map(work));
    return results;
  } finally {
    await pool.destroy();
  }
}
