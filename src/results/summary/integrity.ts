import { counted } from "../../base/text.js";
import type { Log } from "../log/log.js";
import { type Header, isDue, type Quarantined } from "../log/log-format.js";

/** How a log differs from one row for each lifecycle of its run. */
export interface Integrity {
  /** The first few of the lifecycles that have no row, and how many there are. */
  readonly missing: { readonly count: number; readonly first: readonly number[] };
  readonly duplicate: readonly number[];
  /** The keys of rows that belong to another run. */
  readonly foreign: readonly string[];
}

export interface InQuarantine {
  readonly lifecycle: number;
  readonly document: string;
  readonly reason: string;
  /** A resumed run has measured it since. */
  readonly measured: boolean;
}

const mostListed = 100;

/** `ranOut` says that time ended the run, so that no lifecycle after its last was due. */
export function integrityOf(
  header: Header,
  logged: ReadonlySet<number>,
  strays: Log["strays"],
  ranOut: boolean,
): Integrity {
  const last = [...logged].reduce((most, index) => Math.max(most, index), -1);
  const end = ranOut || header.lifecycles === null ? last + 1 : header.lifecycles;
  const [number, shards] = header.shard ?? [1, 1];
  const first: number[] = [];
  for (let index = 0; index < end && first.length < mostListed; index++)
    if (isDue(header, index) && !logged.has(index)) first.push(index);
  const due = Math.max(0, Math.ceil((end - number + 1) / shards));
  return { missing: { count: due - logged.size, first }, ...strays };
}

export function inQuarantine(entries: readonly Quarantined[], logged: ReadonlySet<number>): InQuarantine[] {
  return entries.map(({ index, document, reason }) => ({
    lifecycle: index,
    document,
    reason,
    measured: logged.has(index),
  }));
}

export function isTampered({ duplicate, foreign }: Integrity): boolean {
  return duplicate.length + foreign.length > 0;
}

const some = (items: readonly unknown[]): string => `${items.slice(0, 5).join(", ")}${items.length > 5 ? ", …" : ""}`;

export function doubtsOf({ missing, duplicate, foreign }: Integrity, quarantined: readonly InQuarantine[]): string[] {
  const unmeasured = new Set(quarantined.filter(({ measured }) => !measured).map(({ lifecycle }) => lifecycle));
  const [reason] = quarantined.find(({ measured }) => !measured)?.reason.split("\n") ?? [];
  return [
    missing.count > 0 &&
      `Missing from the log: ${counted(missing.count, "lifecycle")} (${some(missing.first)}). To play them: laws check --resume RUN`,
    unmeasured.size > 0 && `In quarantine, and so not measured: ${counted(unmeasured.size, "lifecycle")}. ${reason}`,
    duplicate.length > 0 &&
      `The log has ${counted(duplicate.length, "duplicate row")} (${some(duplicate)}), which are not counted.`,
    foreign.length > 0 &&
      `The log has ${counted(foreign.length, "foreign row")} (${some(foreign)}), which are not counted.`,
  ].filter((doubt) => doubt !== false);
}
