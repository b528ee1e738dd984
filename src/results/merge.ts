import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../base/system/input-error.js";
import { caseFolder } from "./cases/format.js";
import { copyCase, holdsCase, readDescription } from "./cases/store.js";
import { faultsOf } from "./findings/ids.js";
import { runTraits, traitsOf, unlike } from "./log/comparability.js";
import { appendRow, logPath, quarantine, readHeader, readLog, readQuarantine, startLog } from "./log/log.js";
import type { Header } from "./log/log-format.js";
import { idPattern } from "./log/log-format.js";

/** Writes the shards of one run into `out` as that run. A shard that is given twice, or not at all, shows in its log. */
export async function merge(shards: readonly string[], out: string): Promise<void> {
  if (existsSync(logPath(out)))
    throw new InputError(`${out} already holds a run. Remove it, or name another folder with --out.`);
  const headers = await Promise.all(shards.map(readHeader));
  const first = headers[0] as Header;
  const described = (header: Header): Record<string, unknown> => ({
    ...traitsOf(header, runTraits),
    "number of lifecycles": header.lifecycles,
  });
  for (const [at, header] of headers.entries()) {
    const reasons = unlike(described(first), described(header));
    if (reasons.length > 0)
      throw new InputError(
        `${shards[0]} and ${shards[at]} are not shards of one run: ${reasons.join("; ")}. To set two runs side by side, use laws compare.`,
      );
  }
  for (const shard of shards) {
    const { rows, strays } = await readLog(shard);
    for await (const _ of rows);
    if (strays.duplicate.length + strays.foreign.length > 0)
      throw new InputError(`${logPath(shard)} has rows twice, or rows of another run. See: laws report ${shard}`);
  }

  startLog(out, { ...first, shard: undefined });
  const cases = new Map<string, { folder: string; lifecycle: number }>();
  for (const shard of shards) {
    const findings = new Set<string>();
    for await (const row of (await readLog(shard)).rows) {
      appendRow(out, row);
      for (const violation of row.rounds.flatMap(({ violated }) => violated))
        for (const id of [violation.finding, ...faultsOf(violation).map(({ id }) => id)]) findings.add(id);
    }
    for (const entry of await readQuarantine(shard)) quarantine(out, entry);
    for (const finding of findings) {
      const folder = join(shard, caseFolder(finding));
      if (!idPattern.test(finding) || !holdsCase(folder)) continue;
      const { lifecycle } = readDescription(folder);
      if (lifecycle < (cases.get(finding)?.lifecycle ?? Infinity)) cases.set(finding, { folder, lifecycle });
    }
  }
  for (const [finding, { folder }] of cases) copyCase(folder, join(out, caseFolder(finding)));
}
