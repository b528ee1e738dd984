// A finding's case shows one of its faults. The others are chosen from the log, and their lifecycles played again.
import { join } from "node:path";
import { caseFolder } from "../../results/cases/format.js";
import { holdsCase, readDescription } from "../../results/cases/store.js";
import { byPriority } from "../../results/findings/priority.js";
import { readLog } from "../../results/log/log.js";
import { summarize } from "../../results/summary/summary.js";
import type { RunOptions, WantedCase } from "./options.js";

/** Beyond each finding's own case. Each takes up to `--shrink-time`. */
const [mostForAFinding, mostForARun] = [4, 30];

/** Each finding gets a second case before any gets a third. */
export async function wantedCases(options: RunOptions): Promise<WantedCase[]> {
  const { header, rows } = await readLog(options.out);
  const { findings } = await summarize(header, rows);
  const hasCase = ({ id, lifecycle, round }: WantedCase): boolean =>
    findings.some(
      (each) =>
        each.fault === id &&
        each.lifecycle === lifecycle &&
        each.round === round &&
        !options.caseless?.includes(each.id),
    );
  const lists = byPriority(findings).map(({ details }) => details.filter((fault) => !fault.known && !hasCase(fault)));
  const inTurn = Array.from({ length: mostForAFinding }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat();
  const all = [...((await options.moreCases?.()) ?? []), ...inTurn];
  const isFinished = (folder: string): boolean =>
    holdsCase(folder) && (readDescription(folder).shrunk !== undefined || options.shrinkTimeMs === undefined);
  return all
    .filter(({ id }, at) => all.findIndex((each) => each.id === id) === at)
    .slice(0, mostForARun)
    .filter(({ id }) => !isFinished(join(options.out, caseFolder(id))));
}
