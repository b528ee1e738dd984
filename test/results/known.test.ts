import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shipped } from "../../src/base/system/locations.js";
import { reasonFor } from "../../src/results/findings/known.js";
import { readLog } from "../../src/results/log/log.js";
import { summarize } from "../../src/results/summary/summary.js";
import { laws } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { moody, small } from "../support/moody.js";

describe("a known entry", () => {
  const fault = { id: "effect-aaaaaa.1111", what: "tab lost", stories: ["header", "footer"] };
  const violation = { finding: "effect-bbbbbb", details: [fault], edits: ["insert-text", "delete-row"] };
  const knows = (...entries) =>
    reasonFor(
      { known: {}, knownWhere: entries.map((each) => ({ id: fault.id, reason: "Why", ...each })) },
      violation,
      fault,
    ) === "Why";

  it.each([
    [true, { id: "effect-bbbbbb" }],
    [true, { id: "effect-cccccc.1111" }],
    [false, { id: "effect-aaaaaa.2222" }],
    [false, { id: "resolution-aaaaaa.1111" }],
    [true, { story: ["header", "footer"] }],
    [false, { story: ["header"] }],
    [true, { edit: ["delete-row"] }],
    [false, { edit: ["move-text"] }],
  ])("matches: %s, with %j", (isMatch, entry) => expect(knows(entry)).toBe(isMatch));
});

describe("laws check", () => {
  function checking(cwd, MOODS, known, ...flags) {
    writeFileSync(
      join(cwd, "laws.config.json"),
      JSON.stringify({ known: known.map((each) => ({ reason: "Reported", ...each })) }),
    );
    return laws(["check", ...moody, ...small(), "--json", ...flags], { cwd, env: { MOODS } });
  }

  it("keeps a second fault red under the narrow id of the first, and green under their family's", () => {
    const cwd = scratch();
    const [id] = checking(cwd, "drops-tabs", [], "--no-shrink", "--out", "one").json().findings[0].faults;
    expect(checking(cwd, "drops-tabs", [{ id }]).status).toBe(0);
    expect(checking(cwd, "drops-tabs", [{ id, story: "header" }], "--no-shrink").status).toBe(1);
    expect(checking(cwd, "drops-tabs", [{ id, story: "body" }]).status).toBe(0);
    expect(checking(cwd, "drops-tabs drops-a-word", [{ id: "roundtrip-3720ea" }]).status).toBe(0);

    const { status, json } = checking(cwd, "drops-tabs drops-a-word", [{ id }], "--no-shrink", "--out", "two");
    const [finding] = json().findings;
    expect([status, finding.faults.length, finding.details]).toMatchObject([
      1,
      2,
      [{ what: "words lost" }, { id, known: "Reported" }],
    ]);
    expect(finding.expected).toContain("Tenant");
    expect(laws(["compare", "one", "two", "--json"], { cwd }).json().faults.new).toMatchObject([
      { signature: "words lost" },
    ]);
  });

  it("shrinks a case for each fault of one call, and each stays on its fault", () => {
    const cwd = scratch();
    const [{ details }] = checking(cwd, "drops-tabs drops-a-word", [], "--out", "run").json().findings;
    const outcomes = (MOODS) =>
      details
        .toSorted((a, b) => a.what.localeCompare(b.what))
        .map((each) => laws(["replay", join("run", each.case), ...moody], { cwd, env: { MOODS } }).status);
    expect([outcomes("drops-tabs"), outcomes("drops-a-word")]).toEqual([
      [1, 0],
      [0, 1],
    ]);
  });
});

describe("an engine that declines", () => {
  async function verdictAt(refused, more = {}) {
    const { header, rows } = await readLog(shipped("test", "stored", "released-run"));
    const { value: row } = await rows[Symbol.asyncIterator]().next();
    const round = {
      ...row.rounds[0],
      violated: [],
      edits: [{ kind: header.edits[0], places: [], status: "applied" }],
      replies: { apply: { ok: 100 - refused, refused } },
    };
    return (await summarize({ ...header, lifecycles: 1, ...more }, [{ ...row, index: 0, rounds: [round] }])).verdict;
  }

  it("more than the ceiling gets no verdict", async () => {
    expect([await verdictAt(90), await verdictAt(96)]).toEqual(["held", "inconclusive"]);
    expect([await verdictAt(96, { maxDeclined: 0.99 }), await verdictAt(20, { maxDeclined: 0.1 })]).toEqual([
      "held",
      "inconclusive",
    ]);
  });
});
