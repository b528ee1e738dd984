import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { readProc, statOf } from "../../base/system/owner.js";

interface Row {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** With the id it names a process for good, since ids are used again. */
  readonly started: string;
  /** Where it can only be had with the rest of the table. */
  readonly kilobytes?: number;
}

const tableLifeMs = 500;
let table = { rows: [] as Row[], at: Number.NEGATIVE_INFINITY };

/** A child that leads its own process group, and all that it started. */
export class ProcessTree {
  readonly #root: number;
  readonly #mark: string;
  /** Remembered, because a descendant may leave the group and outlive its parent. */
  #members: Row[] = [];
  #rootExited = false;

  /** `mark` is the name of a variable in the root's environment, and in that of no process that it did not start. */
  constructor(root: number, mark: string) {
    this.#root = root;
    this.#mark = mark;
  }

  /** Resident memory. Windows has no cheap way to ask, so there it is 0. */
  megabytes(): number {
    this.survey(tableLifeMs);
    const root = this.#members.find(({ pid }) => pid === this.#root) ?? { pid: this.#root, kilobytes: undefined };
    return (
      [...new Set([root, ...this.#members])].reduce(
        (sum, row) => sum + (row.kilobytes ?? residentKilobytes(row.pid)),
        0,
      ) / 1024
    );
  }

  /** For each process, how long it has been ready to run and had no core. Only Linux tells. */
  starvedMs(): Map<number, number> {
    const pids = [this.#root, ...this.#members.map(({ pid }) => pid)];
    return new Map(pids.map((pid) => [pid, Number(readProc(`${pid}/schedstat`).split(" ")[1] ?? 0) / 1e6]));
  }

  /** Looks for descendants, in a table of processes that is no older than that. */
  survey(ageMs = 0): void {
    if (Math.abs(performance.now() - table.at) >= ageMs) table = { rows: readTable(), at: performance.now() };
    const known = new Map(this.#members.map(({ pid, started }) => [pid, started]));
    const members = new Set(
      table.rows.filter(({ pid, group, started }) => group === this.#root || known.get(pid) === started),
    );
    for (const { pid } of members) for (const row of table.rows) if (row.parent === pid) members.add(row);
    this.#members = [...members];
  }

  /** To be called as soon as the root exits. Its id may then go to another process, so nothing is sent afterwards. */
  killRemains(): void {
    if (process.platform !== "win32") this.kill();
    this.#rootExited = true;
  }

  kill(): void {
    if (this.#rootExited) return;
    if (process.platform === "win32") {
      spawnSync("taskkill", ["/T", "/F", "/PID", String(this.#root)], { windowsHide: true });
      return;
    }
    this.survey();
    killAll([-this.#root, ...this.#members.map(({ pid }) => pid), ...markedWith(this.#mark)]);
  }
}

export function killAll(targets: readonly number[]): void {
  for (const target of targets) {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
}

/** The processes that inherited a variable. Only Linux tells. */
export function markedWith(mark: string): number[] {
  if (process.platform !== "linux") return [];
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && `\0${readProc(`${name}/environ`)}`.includes(`\0${mark}=`))
    .map(Number);
}

function readTable(): Row[] {
  if (process.platform === "win32") return [];
  if (process.platform === "linux")
    return readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name))
      .flatMap(rowOfProc);
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,pgid=,rss=,lstart="], { encoding: "utf8" });
  return [...(stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +(\d+) +(.+)$/gm)].map(
    ([, pid, parent, group, rss, started]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: String(started),
      kilobytes: Number(rss),
    }),
  );
}

function rowOfProc(pid: string): Row[] {
  const fields = statOf(pid);
  return fields[19]
    ? [{ pid: Number(pid), parent: Number(fields[1]), group: Number(fields[2]), started: fields[19] }]
    : [];
}

function residentKilobytes(pid: number): number {
  return Number(readProc(`${pid}/status`).match(/^VmRSS:\s*(\d+)/m)?.[1] ?? 0);
}
