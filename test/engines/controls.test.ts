import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { mutants } from "../../benchmarks/mutants/mutants.js";
import { inexpressible, reported } from "../../benchmarks/mutants/reported.js";
import { subtle } from "../../benchmarks/mutants/subtle.js";
import { shipped } from "../../src/base/system/locations.js";
import { controlNames } from "../../src/engines/adapters/choose.js";
import { controls } from "../../src/engines/controls.js";
import { laws } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { small } from "../support/moody.js";

describe("the controls", () => {
  it.each([
    ["control-idle", 2],
    ["control-pretender", 1],
    ["control-untracked", 1],
  ])("%s does not hold, and is shown beside the floor", (engine, exitCode) => {
    const { status, stdout } = laws(["check", "--engine", engine, ...small(1), "--no-shrink", "--out", scratch()]);
    expect([status, stdout]).toEqual([
      exitCode,
      expect.stringMatching(/share held +floor: idle +floor: pretender +floor: untracked/),
    ]);
  });

  it("can all be named", () => {
    expect([...controls.keys()]).toEqual(controlNames);
  });
});

describe("the mutants", () => {
  const bugs = join(dirname(process.env.LAWS_DOCUMENTS ?? shipped("..", "shared", "documents")), "public-bugs.tsv");

  it.skipIf(!existsSync(bugs))("account for every reported bug, if the list is there", () => {
    const rows = readFileSync(bugs, "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split("\t"));
    expect([...reported.map(({ id }) => id), ...Object.keys(inexpressible)].sort()).toEqual(
      rows.map(([id]) => id).sort(),
    );
    expect(reported.filter(({ strict }) => strict).map(({ id }) => id)).toEqual(
      rows.filter((row) => row.at(-1).includes("warning")).map(([id]) => id),
    );
  });

  it("otherwise follow confirmed cases", () => {
    const others = mutants.filter((mutant) => !reported.includes(mutant) && !subtle.includes(mutant));
    expect(others.filter(({ id }) => !existsSync(shipped("reports", "findings", id)))).toEqual([]);
    expect(mutants.length).toBeGreaterThanOrEqual(45);
  });
});
