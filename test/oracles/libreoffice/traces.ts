import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

export type Traces = {
  folder: string;
  processes: () => { pid: number; group: number; command: string }[];
  office: () => Promise<number>;
  remaining: () => string[];
};

export const patiently = { timeout: 60_000, interval: 50 };

/** Gives the test a temporary folder of its own. Its name tells the processes that this test started from all others. */
export function traceTest(): Traces {
  const folder = mkdtempSync(join(tmpdir(), "traces-"));
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });
  const processes: Traces["processes"] = () =>
    execFileSync("ps", ["-A", "-ww", "-o", "pid=,pgid=,args="], { encoding: "utf8", maxBuffer: 2 ** 26 })
      .split("\n")
      .filter((line) => line.includes(folder))
      .map((line) => line.trim().split(/\s+/))
      .map(([pid, group, ...command]) => ({ pid: Number(pid), group: Number(group), command: command.join(" ") }));
  return {
    folder,
    processes,
    office: () =>
      vi.waitFor(() => {
        const office = processes().find(({ command }) => /^\S*(soffice\.bin|MacOS\/soffice) /.test(command));
        if (!office) throw new Error("LibreOffice is not running");
        return office.pid;
      }, patiently),
    remaining: () => [...processes().map(({ command }) => command), ...readdirSync(folder)],
  };
}
