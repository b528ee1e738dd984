// Two commands at once, and what a killed one leaves.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { withLock } from "../../src/base/system/lock.js";
import { ownerName } from "../../src/base/system/owner.js";
import { sweep } from "../../src/engines/adapters/leftovers.js";
import { unruly } from "../engines/adapters/traces.js";
import { laws } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { small } from "../support/moody.js";
import { rowsIn, startLaws, until } from "../workflows/check/queue/support.js";

const inUse = { status: 2, stderr: expect.stringContaining("Another laws command is writing in") };

describe("a folder that is being written", () => {
  it("takes one of two runs that start together", async () => {
    const out = join(scratch(), "run");
    const ended = await Promise.all([0, 1].map(() => startLaws(["check", ...small(3), "--out", out]).ended));
    expect([ended.map(({ status }) => status).sort(), rowsIn(out)]).toEqual([[0, 2], 3]);
    expect(readdirSync(out).filter((name) => name.startsWith("."))).toEqual([]);
  });

  it("refuses to resume a run that lives, and resumes it as soon as it is killed", async () => {
    const out = join(scratch(), "run");
    const run = startLaws(["check", ...small(5000), "--out", out]);
    await until(() => rowsIn(out) > 0);
    expect(laws(["check", "--resume", out])).toMatchObject(inUse);
    await run.stop("SIGKILL");
    const more = String(rowsIn(out) + 2);
    expect(laws(["check", "--resume", out, "--lifecycles", more, "--workers", "1"]).status).toBe(0);
  });

  it.each([
    [["gate", "--record-baseline", "--baseline"]],
    [["gate", "--accept", "effect-000000", "--reason", "Why", "--baseline"]],
    [["bench", "run", "--agent-command", "true", "--out"]],
  ])("refuses laws %j", async (command) => {
    const folder = scratch();
    expect(await withLock(folder, async () => laws([...command, folder], { cwd: scratch() }))).toMatchObject(inUse);
  });

  it("respects the fresh lock of another machine", async () => {
    const folder = scratch();
    mkdirSync(join(folder, ".lock"));
    writeFileSync(join(folder, ".lock-owner-elsewhere-1-1"), "");
    await expect(withLock(folder, async () => {})).rejects.toThrow("Another laws command");
  });

  it("is not left behind by work that wrote nothing", async () => {
    const root = scratch();
    await withLock(join(root, "a", "b"), async () => {});
    expect(readdirSync(root)).toEqual([]);
  });
});

describe.runIf(process.platform === "linux")("an adapter", () => {
  const check = ({ commandLine, folder, temporary }, ...flags) =>
    startLaws(["check", ...small(1), "--engine-command", commandLine, "--out", join(folder, "run"), ...flags], {
      TMPDIR: temporary,
    });

  it("ends with a run that is killed in a hung call, and leaves no copy of the document", async () => {
    const rig = unruly("hangs");
    const run = check(rig, "--private");
    await until(() => rig.pids().length === 2);
    expect(readdirSync(rig.temporary, { recursive: true }).join()).toContain(".docx");
    await run.stop("SIGKILL");
    await until(() => readdirSync(rig.temporary).length === 0);
    await rig.expectNoTrace();
  });

  it("leaves no process that it started in a session of its own, by way of one that has ended", async () => {
    const rig = unruly("starts a daemon");
    expect((await check(rig).ended).status).toBe(0);
    expect(rig.pids().length).toBeGreaterThan(1);
    await rig.expectNoTrace();
  });

  it("has its crash told in one line, with all of the run's time", async () => {
    const rig = unruly("crashes");
    const { stdout } = await check(rig).ended;
    expect(stdout).toContain("the adapter crashed; it exited with code 3");
    const file = (name) => readFileSync(join(rig.folder, "run", name), "utf8");
    const { wall, shrinking } = JSON.parse(file("summary.json")).seconds;
    expect(shrinking).toBeGreaterThan(0);
    expect(wall).toBeCloseTo(JSON.parse(file("log.jsonl").split("\n")[1]).seconds.wall + shrinking);
    const timeOf = (tag) =>
      [...file("junit.xml").matchAll(new RegExp(`<${tag} [^>]*`, "g"))].reduce(
        (sum, [each]) => sum + Number(/ time="(.*?)"/.exec(each)[1]),
        0,
      );
    for (const tag of ["testsuites", "testsuite", "testcase"]) expect(timeOf(tag)).toBeCloseTo(wall, 1);
  });
});

it.runIf(process.platform === "linux")("sweeps up after the dead alone", () => {
  const temporary = scratch();
  const owners = { AAAAAA: ownerName().replace(/\d+$/, "1"), BBBBBB: ownerName(), CCCCCC: "elsewhere-1-1", DDDDDD: "" };
  for (const [name, owner] of Object.entries(owners)) {
    mkdirSync(join(temporary, `laws-adapter-${name}`));
    if (owner) writeFileSync(join(temporary, `.laws-adapter-${name}.owner-${owner}`), "");
  }
  sweep(temporary);
  const left = Object.keys(owners).filter((name) => existsSync(join(temporary, `laws-adapter-${name}`)));
  expect([left, readdirSync(temporary).length]).toEqual([["BBBBBB", "CCCCCC", "DDDDDD"], 5]);
});
