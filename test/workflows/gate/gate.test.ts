import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { loadCase } from "../../../src/results/cases/store.js";
import { shownFault } from "../../../src/results/findings/ids.js";
import { driftOf } from "../../../src/workflows/gate/drift.js";
import { laws, main } from "../../support/cli.js";
import { scratch, starterFolder, unzip } from "../../support/files.js";
import { moody, small } from "../../support/moody.js";

const gate = (cwd, MOODS, ...flags) =>
  laws(["gate", ...moody, "--workers", "1", "--json", ...flags], { cwd, env: { MOODS } });
const ledger = (cwd) => readFileSync(join(cwd, "reports/ledger.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
/** Shrinking and scrubbing take most of a gate's time, and have tests of their own. */
const asFound = ["--no-shrink", "--unscrubbed"];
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
      ["-rn", process.execPath, main, "gate", ...moody, "--workers", "1", "--json"],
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

  it("is not overwritten for another engine, unless that is asked for", () => {
    const cwd = project();
    const before = baselineText(cwd);
    const record = (...flags) => laws(["gate", "--record-baseline", "--engine", "reference", ...flags], { cwd });
    expect(record()).toMatchObject({ status: 2, stderr: expect.stringMatching(/baseline of moody.*--replace/) });
    expect(baselineText(cwd)).toBe(before);
    expect([record("--replace").status, JSON.parse(baselineText(cwd)).run.engine.name]).toEqual([0, "reference"]);
  });

  it("names no document if it is private, and then asks for the corpus", () => {
    const cwd = project();
    expect(gate(cwd, "", "--record-baseline", "--private").status).toBe(0);
    expect(baselineText(cwd)).not.toMatch(/office-lease|corpus\/starter/);
    expect(gate(cwd, "", "--private").json().error).toContain("Give --corpus again");
    expect(gate(cwd, "", "--private", ...small()).status).toBe(0);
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
    const { stdout } = laws(["gate", ...moody, "--record-baseline", ...asFound], {
      cwd: project(),
      env: { MOODS: "drops-tabs" },
    });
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
  const project = recorded("signs pretends redates", ...asFound);
  const idsOf = (cwd, law) =>
    JSON.parse(baselineText(cwd)).findings.flatMap((each) => (each.law === law ? [each.id] : []));

  it("announces what is fixed, and labels what that unmasks", () => {
    const cwd = project();
    const { status, json } = gate(cwd, "signs redates", "--no-shrink");
    expect([status, json().regressions]).toEqual([1, []]);
    expect(json().findings).toMatchObject({
      known: idsOf(cwd, "roundtrip"),
      new: [{ law: "attribution", unmasked: true }],
    });
    expect([...json().findings.fixed, ...json().findings.masked].sort()).toEqual(idsOf(cwd, "effect"));
    expect(gate(cwd, "").json()).toMatchObject({ verdict: "held", findings: { known: [], masked: [] } });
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

describe("the gate on a baseline that knows a look-alike", () => {
  const project = recorded("drops-tabs rejects-tabs", ...asFound);
  const known = "drops-tabs rejects-tabs";

  it("passes the known faults, with their counts then and now", () => {
    const { status, stdout } = laws(["gate", ...moody], { cwd: project(), env: { MOODS: known } });
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/known +roundtrip-3720ea\.\w{4} +tab lost: (\d+) rounds? then, \1 now/),
    ]);
  });

  it("fails a new fault of a known family, shows that one, and accepts it by its narrow id", () => {
    const cwd = project();
    const { status, json } = gate(cwd, `${known} drops-a-word`);
    const [fresh] = json().findings.new;
    expect([status, fresh]).toMatchObject([
      1,
      { id: "roundtrip-3720ea", faults: [expect.stringMatching(/^roundtrip-3720ea\.\w{4}$/)] },
    ]);
    const saved = loadCase(join(cwd, json().out, fresh.case)).description;
    expect([shownFault(saved.violation).what, saved.size.paragraphs]).toEqual(["words lost", 1]);
    expect(
      gate(cwd, `${known} drops-a-word`, "--accept", fresh.faults[0], "--reason", "Reported", ...asFound).status,
    ).toBe(0);
    expect(gate(cwd, `${known} drops-a-word`).status).toBe(0);
  });
});

describe("the gate on a known fault that spreads", () => {
  it("fails the rounds that it did not break before, with a shrunk case, until they are accepted", () => {
    const cwd = scratch();
    expect(gate(cwd, "rejects-tabs", "--record-baseline", ...small(4), ...asFound).status).toBe(0);
    const { status, json } = gate(cwd, "rejects-tabs always");
    const [worse] = json().worse;
    expect([status, json().findings.new, worse]).toMatchObject([
      1,
      [],
      { words: "tab lost on rejecting", isKnown: true },
    ]);
    expect(loadCase(join(cwd, json().out, worse.case)).description.shrunk.finished).toBe(true);
    expect(
      gate(cwd, "rejects-tabs always", "--accept", worse.id, "--reason", "The same fault", ...asFound).status,
    ).toBe(0);
    expect(gate(cwd, "rejects-tabs always").status).toBe(0);
  });
});

describe("a saved case that fails in another way", () => {
  it("is masked, and nobody is told to record again", () => {
    const cwd = scratch();
    gate(cwd, "drops-typed-tabs", "--record-baseline", ...small(), "--unscrubbed");
    const { status, stdout } = laws(["gate", ...moody, "--no-shrink"], { cwd, env: { MOODS: "pretends" } });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/masked +effect-\S+ +tab lost/)]);
    expect(stdout).not.toMatch(/^fixed|--record-baseline/m);
  });
});

describe("the files of the release before narrow ids", () => {
  function project() {
    const cwd = scratch();
    cpSync(shipped("test", "stored", "before-narrow-ids"), join(cwd, "reports"), { recursive: true });
    cpSync(join(starterFolder, "office-lease.docx"), join(cwd, "office-lease.docx"));
    return cwd;
  }

  const family = "resolution-b182f4";

  it("pass the gate with their fault and without it, and fail it when it spreads to other rounds", () => {
    const cwd = project();
    expect(gate(cwd, "rejects-tabs").json()).toMatchObject({ verdict: "held", findings: { known: [family] } });
    expect(gate(cwd, "").json()).toMatchObject({ verdict: "held", findings: { fixed: [family] } });
    const { status, json } = gate(cwd, "rejects-tabs always", "--no-shrink");
    expect([status, json().findings.new, json().worse[0]]).toMatchObject([
      1,
      [],
      { finding: family, case: expect.any(String) },
    ]);
  });

  it("can take a further fault, and be recorded anew", () => {
    const cwd = project();
    const [id] = gate(cwd, "rejects-tabs signs", "--no-shrink").json().findings.new[0].faults;
    expect(gate(cwd, "rejects-tabs signs", "--accept", id, "--reason", "Reported", ...asFound).status).toBe(0);
    expect(gate(cwd, "rejects-tabs signs").status).toBe(0);
    expect(
      gate(cwd, "rejects-tabs", "--record-baseline", "--lifecycles", "2", ...asFound).json().findings,
    ).toMatchObject([{ faults: [{ words: "tab lost on rejecting" }] }]);
  });

  it("replay their case", () => {
    const replaying = (MOODS) =>
      laws(["replay", `reports/baseline-cases/${family}`, ...moody], { cwd: project(), env: { MOODS } }).status;
    expect([replaying("rejects-tabs"), replaying("")]).toEqual([1, 0]);
  });
});

describe("a pinned round", () => {
  const outcomes = (...damage) => ({
    lifecycles: [damage.map((each) => `0/9 2 1${each ? " family" : ""}`).join(", ")],
    damage: [damage.join(",")],
  });
  const worse = (then, now) => driftOf(outcomes(...then), outcomes(...now), ["effect"]).worse.map(({ round }) => round);

  it.each([
    ["a known fault where there was none", ["3:x:a=1", ""], ["3:x:a=1", "3:x:a=1"], [2]],
    ["a known fault in a further call", ["3:x:a=1"], ["3:x:a=1 5:x:a=1"], [1]],
    ["more of it in one call", ["3:x:a=1"], ["3:y:a=2"], [1]],
    ["as much of other letters", ["3:x:a=1"], ["3:y:a=1"], [1]],
    ["an earlier fault that keeps the known one from showing", ["3:x:a=1"], ["2:x:b=1"], [1]],
    [
      "one fault in the place of another that is still there elsewhere",
      ["3:x:a=1", "3:x:a=1"],
      ["3:x:b=1", "3:x:a=1"],
      [1],
    ],
  ])("is worse with %s", (_, then, now, rounds) => expect(worse(then, now)).toEqual(rounds));

  it.each([
    ["nothing changed", ["3:x:a=1", "4:x:b=2"], ["3:x:a=1", "4:x:b=2"]],
    ["a fix in an earlier round", ["3:x:a=1", ""], ["", "4:x:b=2"]],
    ["a fix in an earlier call", ["3:x:a=1"], ["5:x:b=1"]],
    ["a fix that uncovers another fault of the same call", ["3:x:a=1"], ["3:x:b=1"]],
  ])("is not worse with %s", (_, then, now) => expect(worse(then, now)).toEqual([]));
});

describe("the drift from a baseline", () => {
  const regressions = (then, now) => driftOf({ lifecycles: [then] }, { lifecycles: [now] }, ["effect"]).regressions;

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
