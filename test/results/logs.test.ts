import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { summarizeRun } from "../../src/results/summary/summary.js";
import { laws, main } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { moody, small } from "../support/moody.js";

const home = mkdtempSync(join(tmpdir(), "laws-test-"));
const whole = join(home, "whole");
const flags = small(12);
const linesOf = (run) => readFileSync(join(run, "log.jsonl"), "utf8").split("\n").slice(0, -1);
let digest = "";
beforeAll(() => {
  digest = laws(["check", ...flags, "--out", whole, "--json"]).json().digest;
});
afterAll(() => rmSync(home, { recursive: true }));

function copyWith(change) {
  // As deep as the original, since a run names its corpus by a relative path.
  const run = join(scratch(), "copy");
  cpSync(whole, run, { recursive: true });
  writeFileSync(join(run, "log.jsonl"), `${change(linesOf(whole)).join("\n")}\n`);
  return run;
}

describe("a run that is resumed", () => {
  it("has the digest of an unbroken one, after a kill in the middle of a line", async () => {
    const run = join(scratch(), "run");
    const child = spawn(process.execPath, [main, "check", ...flags, "--out", run], { stdio: "ignore" });
    await vi.waitUntil(() => existsSync(join(run, "log.jsonl")) && linesOf(run).length > 2, {
      timeout: 60_000,
      interval: 5,
    });
    child.kill("SIGKILL");
    await once(child, "exit");
    const kept = linesOf(run).slice(0, -1);
    truncateSync(join(run, "log.jsonl"), Buffer.byteLength(kept.join("\n")) + 200);
    expect((await summarizeRun(run)).verdict).toBe("inconclusive");

    const { status, json } = laws(["check", "--resume", run, "--workers", "1", "--json"]);
    expect([status, json().digest, linesOf(run).length]).toEqual([0, digest, 13]);
    expect(linesOf(run).slice(1, kept.length).map(JSON.parse)).toEqual(kept.slice(1).map(JSON.parse));
  });

  it("is refused with another seed, and left as it was", () => {
    const run = copyWith((lines) => lines.slice(0, 3));
    expect(laws(["check", "--resume", run, "--seed", "2"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the seed is 1"),
    });
    expect(linesOf(run)).toHaveLength(3);
  });

  it("makes the case that a logged finding lacks", () => {
    const [run, env] = [scratch(), { MOODS: "drops-tabs" }];
    const [{ case: folder }] = laws(["check", ...moody, ...small(1), "--no-shrink", "--out", run, "--json"], {
      env,
    }).json().findings;
    rmSync(join(run, folder), { recursive: true });
    expect(laws(["check", "--resume", run], { env }).stderr).toContain("never names a program");
    expect(laws(["check", ...moody, "--resume", run], { env }).status).toBe(1);
    expect([existsSync(join(run, folder, "case.json")), linesOf(run).length]).toEqual([true, 2]);
  });
});

describe("a log", () => {
  it.each([
    ["missing", (lines) => lines.toSpliced(4, 1), { missing: { count: 1, first: [3] } }],
    ["duplicate", (lines) => [...lines, lines[2]], { duplicate: [1] }],
    [
      "foreign",
      (lines) => [...lines, lines[2].replace('/1/1"', '/2/1"')],
      { foreign: [expect.stringMatching(/\/2\/1$/)] },
    ],
  ])("with a %s row gives no verdict", async (word, change, log) => {
    const summary = await summarizeRun(copyWith(change));
    expect(summary).toMatchObject({ verdict: "inconclusive", log });
    expect(summary.notes.join().toLowerCase()).toContain(word);
  });

  it("names a line that is damaged", async () => {
    const run = copyWith((lines) => lines.with(2, lines[2].slice(0, 90)));
    appendFileSync(join(run, "log.jsonl"), "\n");
    await expect(summarizeRun(run)).rejects.toThrow(/line 3: it is not JSON/);
  });
});

describe("shards", () => {
  it("merge into the digest of the single run, and not without one another", () => {
    const shards = [1, 2, 3, 4].map((number) => join(home, `shard-${number}`));
    for (const [at, out] of shards.entries())
      expect(laws(["check", ...flags, "--shard", `${at + 1}/4`, "--out", out]).status).toBe(0);
    const merged = (...runs) => laws(["report", ...runs, "--out", scratch(), "--json"]);
    expect(merged(...shards).json()).toMatchObject({ verdict: "held", lifecycles: 12, digest });
    expect(merged(...shards.slice(1)).json()).toMatchObject({
      verdict: "inconclusive",
      log: { missing: { first: [0, 4, 8] } },
    });
    expect(merged(...shards, shards[0]).json()).toMatchObject({
      verdict: "inconclusive",
      log: { duplicate: [0, 4, 8] },
    });
  });
});

describe("the quarantine", () => {
  it.each([
    ["fills-the-disk", "disk full"],
    ["breaks-down", "did not start"],
  ])("takes the lifecycles of an adapter that %s, and keeps them once they are measured", (MOODS, reason) => {
    const run = scratch();
    const env = { MOODS, BROKEN_DOWN: join(run, "broken-down") };
    const first = laws(["check", ...moody, ...small(), "--no-shrink", "--out", run, "--json"], { env });
    const entry = { lifecycle: 1, reason: expect.stringContaining(reason) };
    expect(first.status).toBe(2);
    expect(first.json().quarantined.at(-1)).toMatchObject({ ...entry, measured: false });
    const second = laws(["check", ...moody, "--resume", run, "--json"]);
    expect([second.status, second.json().quarantined.at(-1)]).toMatchObject([0, { ...entry, measured: true }]);
  });
});
