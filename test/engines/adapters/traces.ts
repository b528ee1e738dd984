import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratch } from "../../support/files.js";

const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

/** An unruly adapter, with a temporary folder of its own and a record of the processes that it was and started. */
export function unruly(how) {
  const folder = scratch();
  const [pidFile, temporary] = [join(folder, "pids"), join(folder, "tmp")];
  mkdirSync(temporary);
  const command = [process.execPath, join(import.meta.dirname, "unruly.mjs"), how, pidFile];
  const pids = () => (existsSync(pidFile) ? readFileSync(pidFile, "utf8").split("\n").filter(Boolean) : []);
  return {
    folder,
    temporary,
    command,
    commandLine: command.map((word) => `'${word}'`).join(" "),
    pids,
    running: () => pids().filter(isRunning),
    async expectNoTrace() {
      expect(pids()).not.toEqual([]);
      await expect.poll(() => pids().filter(isRunning), { timeout: 20_000 }).toEqual([]);
      expect(readdirSync(temporary)).toEqual([]);
    },
  };
}
