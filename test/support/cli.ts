import { spawnSync } from "node:child_process";
import { shipped } from "../../src/base/system/locations.js";

export const main = shipped("dist", "cli", "main.js");

/** Runs the built command line. */
export function laws(args, { cwd = undefined, env = {} } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [main, ...args], {
    cwd,
    env: { ...process.env, LAWS_CACHE: shipped("node_modules", ".cache", "empty"), ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
