import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { main } from "../../../support/cli.js";
import { scratch } from "../../../support/files.js";

/** For `describe.skipIf`: says so when Redis is missing, and fails in CI. */
export function lacksRedis() {
  if (spawnSync("redis-server", ["--version"]).status === 0) return false;
  const message = "redis-server was not found. To install it: sudo apt-get install redis-server";
  if (process.env.CI) throw new Error(message);
  process.stderr.write(`SKIPPED: ${message}\n`);
  return true;
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 90_000, interval: 10 });

/** A process in a folder of its own, which ends with the test. */
function started(program, args, env = {}) {
  const child = spawn(program, args, { cwd: scratch(), env: { ...process.env, ...env } });
  const heard = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (chunk) => {
      heard[name] += chunk;
    });
  const ended = once(child, "close").then(([status]) => ({ status, ...heard, json: () => JSON.parse(heard.stdout) }));
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await stop()));
  return { heard, ended, stop };
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

export async function startRedis(...flags) {
  const port = await freePort();
  const server = started("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...flags]);
  await until(() => server.heard.stdout.includes("Ready to accept"));
  const ask = (...words) => spawnSync("redis-cli", ["-p", String(port), ...words], { encoding: "utf8" }).stdout.trim();
  return { ...server, port, ask, queue: ["--queue", `redis://127.0.0.1:${port}`] };
}

export const startLaws = (args, env = {}) => started(process.execPath, [main, ...args], env);

export async function startWorker(args, env = {}) {
  const worker = startLaws(["worker", "--workers", "1", "--consumer", "none", "--json", ...args], env);
  await until(() => worker.heard.stderr.includes("Waiting for runs"));
  return worker;
}

export function rowsIn(run) {
  const log = join(run, "log.jsonl");
  return existsSync(log) ? readFileSync(log, "utf8").split("\n").length - 2 : 0;
}
