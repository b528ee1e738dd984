import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { driftOf } from "../../../src/workflows/gate/drift.js";
import { laws, main } from "../../support/cli.js";
import { scratch, unzip } from "../../support/files.js";
import { moody, small } from "../../support/moody.js";

const gate = (cwd, MOODS, ...flags) =>
  laws(["gate", ...moody, "--workers", "1", "--json", ...flags], { cwd, env: { MOODS } });
const ledger = (cwd) => readFileSync(join(cwd, "reports/ledger.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
const baselineText = (cwd) => readFileSync(join(cwd, "reports/baseline.json"), "utf8");

/** Records once, and gives each test a copy of its own. */
function recorded(moods, ...flags) {
  const original = mkdtempSync(join(tmpdir(), "laws-test-"));
  beforeAll(() => {
    const { status, stdout } = gate(original, moods, "--record-baseline", ...small(), ...flags);
    expect(status, stdout).toBe(0);
  });
  afterAll(() => rmSync(original, { recursive: true }));
  return () => {
    const copy = scratch();
    cpSync(original, copy, { recursive: true });
    return copy;
  };
}

describe("the gate on a clean baseline", () => {
  const project = recorded("");

  it("passes with one digest under another time zone, locale, version and worker count, and writes nothing", () => {
    const cwd = project();
    const before = baselineText(cwd);
    const env = { TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8", MOODY_VERSION: "2" };
    const { status, json } = laws(["gate", ...moody, "--workers", "2", "--json"], { cwd, env });
    expect([status, json().digest, json().engine.version]).toEqual([0, JSON.parse(before).runDigest, "2"]);
    expect([baselineText(cwd), ledger(cwd).length]).toEqual([before, 1]);
  });

  const hasNamespaces = spawnSync("unshare", ["-rn", "true"]).status === 0;
  it.skipIf(!hasNamespaces)("passes with no network (needs unshare)", () => {
    const { status, stdout } = spawnSync(
      "unshare",
      ["-rn", process.execPath, main, "gate", "--engine", "reference", "--json"],
      { cwd: project() },
    );
    expect([status, JSON.parse(stdout).verdict]).toEqual([0, "held"]);
  });

  it("fails a mutant, whatever the config knows", () => {
    const cwd = project();
    const mutant = ["gate", "--engine", shipped("benchmarks", "mutants"), "--no-shrink", "--workers", "1", "--json"];
    const known = [{ id: "roundtrip-3720ea", reason: "Let it through" }];
    writeFileSync(join(cwd, "laws.config.json"), JSON.stringify({ known }));
    const { status, json } = laws(mutant, { cwd, env: { MUTANT: "noop-save-drops-breaks" } });
    expect([status, json().findings.new]).toMatchObject([1, [{ id: "roundtrip-3720ea", unmasked: false }]]);
  });

  it("fails an engine that starts refusing", () => {
    const { status, json } = gate(project(), "refuses");
    expect([status, json().findings.new]).toEqual([1, []]);
    expect(json().regressions.join()).toMatch(/Refusals rose.*edits made fell.*exercised effect fell/);
  });

  it("says why another seed is not comparable, and records it as a new chain", () => {
    const cwd = project();
    const { status, json } = gate(cwd, "", "--seed", "2");
    expect([status, Object.keys(json())]).toEqual([2, ["formatVersion", "error"]]);
    expect(json().error).toMatch(/not comparable: the seed is 1 in one and 2 in the other/);
    gate(cwd, "", "--seed", "2", "--record-baseline");
    expect(ledger(cwd)).toMatchObject([
      { chain: 1, change: null },
      { chain: 2, change: null },
    ]);
  });

  it("refuses a baseline that was edited, but not one whose line ends changed", () => {
    const cwd = project();
    const text = baselineText(cwd);
    const write = (changed) => writeFileSync(join(cwd, "reports/baseline.json"), changed);
    write(
      text.replace('"findings": []', '"findings": [{ "id": "roundtrip-3720ea", "law": "roundtrip", "signature": "" }]'),
    );
    expect(gate(cwd, "drops-tabs")).toMatchObject({ status: 2, stderr: expect.stringContaining("edited by hand") });
    write(text.replaceAll("\n", "\r\n"));
    expect(gate(cwd, "").status).toBe(0);
    rmSync(join(cwd, "reports/ledger.jsonl"));
    expect(gate(cwd, "")).toMatchObject({ status: 2, stderr: expect.stringContaining("not the last baseline") });
  });

  it("says in words how a new baseline differs from the last", () => {
    const { stdout } = laws(["gate", ...moody, "--record-baseline"], { cwd: project(), env: { MOODS: "drops-tabs" } });
    expect(stdout).toMatch(/last comparable baseline: 1 new finding, 0 fixed, violated rounds \+\d/);
  });

  it("accepts one finding, with its reason and a scrubbed case, and no other", async () => {
    const cwd = project();
    expect(gate(cwd, "drops-tabs", "--accept", "roundtrip-3720ea").status).toBe(2);
    expect(gate(cwd, "drops-tabs", "--accept", "roundtrip-3720ea", "--reason", "Reported").status).toBe(0);
    expect(ledger(cwd)[1]).toMatchObject({
      chain: 1,
      reason: "Reported",
      change: { new: ["roundtrip-3720ea"], fixed: [] },
    });
    const source = await unzip(readFileSync(join(cwd, "reports/baseline-cases/roundtrip-3720ea/source.docx")));
    expect([...source.values()].join()).not.toMatch(/Scale:|Drawing:|Tenant/);
    expect(gate(cwd, "drops-tabs").json()).toMatchObject({
      verdict: "held",
      findings: { known: ["roundtrip-3720ea"] },
    });
    expect(gate(cwd, "drops-tabs redates", "--no-shrink").status).toBe(1);
  });
});

describe("the gate on a baseline with faults", () => {
  const project = recorded("signs pretends redates", "--unscrubbed", "--no-shrink");
  const idsOf = (cwd, law) =>
    JSON.parse(baselineText(cwd)).findings.flatMap((each) => (each.law === law ? [each.id] : []));

  it("announces what is fixed, and labels what that unmasks", () => {
    const cwd = project();
    const { status, json } = gate(cwd, "signs redates", "--no-shrink");
    expect([status, json().regressions]).toEqual([1, []]);
    expect(json().findings).toMatchObject({
      fixed: idsOf(cwd, "effect"),
      known: idsOf(cwd, "roundtrip"),
      new: [{ law: "attribution", unmasked: true }],
    });
    expect(gate(cwd, "").json()).toMatchObject({ verdict: "held", findings: { known: [] } });
  });

  it("says which cases a new boundary silences", () => {
    const cwd = project();
    const boundary = JSON.parse(readFileSync(shipped("boundaries", "rsid.json"), "utf8"));
    mkdirSync(join(cwd, "mine"));
    const rules = [{ rule: "drop-attribute", attributes: ["w:code"] }];
    writeFileSync(join(cwd, "mine/code.json"), JSON.stringify({ ...boundary, name: "paper-code", rules }));
    expect(gate(cwd, "signs pretends redates", "--boundaries", "mine").json()).toMatchObject({
      changedBoundaries: ["paper-code"],
      findings: { silenced: idsOf(cwd, "roundtrip"), fixed: [] },
    });
  });

  it("refuses a case that was taken away", () => {
    const cwd = project();
    const folder = join(cwd, "reports/baseline-cases", idsOf(cwd, "roundtrip")[0]);
    expect(existsSync(folder)).toBe(true);
    rmSync(folder, { recursive: true });
    expect(gate(cwd, "")).toMatchObject({ status: 2, stderr: expect.stringContaining("removed by hand") });
  });
});

describe("the drift from a baseline", () => {
  const regressions = (then, now) => driftOf([then], [now], ["effect"]).regressions;

  it("is exact while the rounds are shared, and free after a fix", () => {
    expect(regressions("0/9 2 1, 0/9 2 1", "0/9 2 1, 1/9 2 1")).toHaveLength(1);
    expect(regressions("0/9 2 1 fault, 0/9 2 1", "0/9 2 1, 1/9 1 0")).toEqual([]);
  });

  it("does not take a refusal for a fix", () => {
    expect(regressions("0/9 2 1 fault", "1/3 0 0")).toEqual([expect.stringContaining("edits made fell")]);
  });

  it("sees refusals after a fix once they are beyond chance", () => {
    expect(regressions("0/9 2 1 fault, 0/90 2 1", "0/9 2 1, 40/90 2 1")).toEqual([
      expect.stringContaining("Refusals rose"),
    ]);
  });
});
