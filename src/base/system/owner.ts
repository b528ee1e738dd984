// Names this process in what it leaves on disk, so that a later one can tell a leftover from work in hand.
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { sha256 } from "../hash.js";

export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return "";
  }
}

/** The fields after the program's name, which may hold anything. See proc(5). */
export function statOf(pid: number | string): string[] {
  const stat = readProc(`${pid}/stat`);
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Where a process id means the same: containers may share a folder and a host name. */
function place(): string {
  const namespace = existsSync("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid") : "";
  return sha256(hostname() + namespace).slice(0, 12);
}

/** Ids are used again, so where the system tells, the name has the time at which the process started. */
export function ownerName(): string {
  return `${place()}-${process.pid}-${statOf(process.pid)[19] ?? 0}`;
}

export function standingOfOwner(name: string): "alive" | "dead" | "elsewhere" {
  const [, where, pid = "", started] = /^(\w+)-([1-9]\d*)-(\d+)$/.exec(name) ?? [];
  if (where !== place()) return "elsewhere";
  const stat = statOf(pid);
  if (stat[19]) return stat[19] === started && stat[0] !== "Z" ? "alive" : "dead";
  try {
    // Signal 0 only asks.
    process.kill(Number(pid), 0);
    return "alive";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH" ? "dead" : "alive";
  }
}
