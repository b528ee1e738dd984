// The folder holds what the release at commit 2622114 wrote and read, byte for byte.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { laws } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { moody } from "../support/moody.js";

function run(command, MOODS = "") {
  const cwd = scratch();
  cpSync(join(import.meta.dirname, "whole-project"), cwd, { recursive: true });
  return laws([...command, "--json"], { cwd, env: { MOODS } });
}

describe("a project of the first release", () => {
  it("passes the gate on the default corpus, with its config and its boundary", () => {
    const { status, json } = run(["gate"]);
    expect([status, json()]).toMatchObject([0, { verdict: "held", seed: 7, lifecycles: 5, changedBoundaries: [] }]);
  });

  it("fails the gate with an engine that got worse", () => {
    expect(run(["gate", ...moody, "--no-shrink"], "refuses").status).toBe(1);
  });

  it("gets a report from its log, with the digest that the run had", () => {
    const { digest, findings } = run(["report", "run"]).json();
    expect([digest.slice(0, 16), findings]).toMatchObject(["23e6b43b62fdca45", [{ id: "roundtrip-3720ea" }]]);
  });

  it("replays its case", () => {
    const replay = ["replay", "run/cases/roundtrip-3720ea", ...moody];
    expect([run(replay, "drops-tabs").status, run(replay).status]).toEqual([1, 0]);
  });

  it("tests its boundary", () => {
    const { status, stdout } = run(["boundaries", "test"]);
    expect([status, stdout]).toEqual([0, expect.stringContaining('"paper"')]);
  });

  it("grades with its gates file", () => {
    const audit = (after) =>
      run(`audit audit/sent.docx audit/${after} --allow-resolve Supplier --gates audit/gates.json`.split(" ")).status;
    expect([audit("second-try.docx"), audit("sent.docx")]).toEqual([0, 1]);
  });
});
