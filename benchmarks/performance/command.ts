import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../dist/base/system/input-error.js";
import { shipped } from "../../dist/base/system/locations.js";
import type { Summary } from "../../dist/results/summary/format.js";
import { newRunFolder } from "../../dist/workflows/check/run-options.js";
import { medianOf } from "./timing.js";

export interface Cost {
  readonly stdout: string;
  /** Of the whole process. */
  readonly ms: number;
  readonly peakMb: number;
  /** How many it kept busy, on average. */
  readonly cores: number;
}

export interface Run extends Cost {
  readonly summary: Summary;
}

export async function inScratch<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), "laws-benchmark-"));
  return work(folder).finally(() => rmSync(folder, { recursive: true }));
}

export function laws(...args: string[]): Cost {
  const started = performance.now();
  const { stdout, output } = spawnSync(
    process.execPath,
    ["--import", new URL("./usage.js", import.meta.url).href, shipped("dist", "cli", "main.js"), ...args],
    { encoding: "utf8", stdio: ["ignore", "pipe", "ignore", "pipe"], maxBuffer: 2 ** 28 },
  );
  const ms = performance.now() - started;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3] || "{}") as NodeJS.ResourceUsage;
  return { stdout, ms, peakMb: maxRSS / 1024, cores: (userCPUTime + systemCPUTime) / 1000 / ms };
}

/** `laws check`, as a user runs it. The reference engine has to hold, or there is nothing to time. */
export function checkOnce(settings: Record<string, string | number | boolean>): Promise<Run> {
  const flags = Object.entries<string | number | boolean>({ consumer: "none", workers: 1, ...settings }).flatMap(
    ([name, value]) => (value === false ? [] : [`--${name}`, ...(value === true ? [] : [String(value)])]),
  );
  const once = async (out: string): Promise<Run> => {
    const cost = laws("check", ...flags, "--no-shrink", "--json", "--out", out);
    const summary = JSON.parse(cost.stdout || '{"error": "it died"}') as Summary | { error: string };
    const failure = (cause: string): InputError => new InputError(`laws check ${flags.join(" ")}: ${cause}`);
    if ("error" in summary) throw failure(summary.error);
    if (summary.verdict !== "held" && !settings.engine) {
      const kept = newRunFolder("benchmark");
      cpSync(out, kept, { recursive: true });
      throw failure(`the verdict is ${summary.verdict}. See: laws report ${kept}`);
    }
    return { ...cost, summary };
  };
  return inScratch(once);
}

export function check(settings: Record<string, string | number>): Promise<Run> {
  return medianOf(
    () => checkOnce(settings),
    ({ ms }) => ms,
  );
}
