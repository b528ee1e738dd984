import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { bootstrap, median, wilson } from "../../src/base/intervals.js";
import { compareRuns, timingOf } from "../../src/results/compare/compare.js";
import { laws } from "../support/cli.js";
import { moody, small } from "../support/moody.js";

describe("the statistics", () => {
  // The last four are the examples of Newcombe, Statistics in Medicine 17 (1998), 857 to 872.
  it.each([
    [141, 150, 0.89, 0.968, 3],
    [81, 263, 0.2553, 0.3662, 4],
    [15, 148, 0.0624, 0.1605, 4],
    [0, 20, 0, 0.1611, 4],
    [1, 29, 0.0061, 0.1718, 4],
  ])("give Wilson's interval for %i of %i", (hits, trials, low, high, digits) => {
    expect(wilson(hits, trials).map((end) => Number(end.toFixed(digits)))).toEqual([low, high]);
  });

  it("resample to the normal interval of a paired difference, alike for one seed", () => {
    // B alone fails in 60 of 400 units and A alone in 20, so the difference is 0.1 with a standard error of 0.0218.
    const pairs = Array.from({ length: 400 }, (_, unit) => [
      unit,
      Number(unit >= 60 && unit < 180),
      1,
      Number(unit < 60 || (unit >= 80 && unit < 180)),
      1,
    ]);
    const [{ difference, ratio }] = bootstrap(400, [pairs], "seed");
    expect(difference[0]).toBeCloseTo(0.1 - 1.96 * 0.0218, 2);
    expect(difference[1]).toBeCloseTo(0.1 + 1.96 * 0.0218, 2);
    expect([ratio[0] > 1, ratio[0] < 4 / 3, ratio[1] > 4 / 3]).toEqual([true, true, true]);
    expect(bootstrap(400, [pairs], "seed")).toEqual([{ difference, ratio }]);
  });

  it("give a time only for three repeats, and doubt one that spreads over 15%", () => {
    const timed = (...seconds) => timingOf(seconds.map((engine) => ({ seconds: { engine }, engineCalls: 1000 })));
    expect(timed(10, 10)).toEqual({ repeats: 2 });
    expect(timed(10, 9.3, 10.7)).toMatchObject({ median: 10, suspect: false });
    expect(timed(10, 9.2, 10.8)).toMatchObject({ median: 10, suspect: true });
    expect(median([4, 1, 3, 2])).toBe(2.5);
  });
});

describe("laws compare", () => {
  const home = mkdtempSync(join(tmpdir(), "laws-test-"));
  const [sound, faulty, other] = ["sound", "faulty", "other"].map((name) => join(home, name));
  beforeAll(() => {
    laws(["check", ...small(8), "--out", sound]);
    laws(["check", ...small(9), ...moody, "--no-shrink", "--out", faulty], { env: { MOODS: "pretends" } });
    laws(["check", ...small(1, 2), "--out", other]);
  });
  afterAll(() => rmSync(home, { recursive: true }));

  it("shows no difference between a run and itself", () => {
    const { status, stdout } = laws(["compare", faulty, faulty]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("SAME: no difference is shown")]);
    expect(stdout).not.toContain("higher in");
  });

  it("pairs rounds until they diverge, and tells new findings from fixed ones", async () => {
    const { status, json } = laws(["compare", sound, faulty, "--json"]);
    const { paired, measures, findings, timings } = json();
    expect([status, paired]).toEqual([1, { lifecycles: 8, rounds: 8, diverged: 8, unpaired: 1 }]);
    expect(measures.find(({ name }) => name === "effect")).toMatchObject({
      a: { hits: 0, trials: 8 },
      b: { hits: 8 },
      differs: true,
    });
    expect(measures.find(({ name }) => name === "roundtrip")).toMatchObject({
      differs: false,
      difference: { interval: [0, 0] },
    });
    expect(new Set(measures.map(({ breakdown }) => breakdown))).toEqual(new Set(["overall", "law", "edit", "place"]));
    expect([findings.fixed, timings.a]).toEqual([[], { repeats: 1 }]);
    expect((await compareRuns([faulty], [sound])).findings).toEqual({ new: [], fixed: findings.new, shared: [] });
  });

  it("refuses runs that cannot be paired, and repeats that are none", async () => {
    await expect(compareRuns([sound], [other])).rejects.toThrow(/cannot be paired: the seed is 1 in one and 2/);
    await expect(compareRuns([sound, faulty], [sound])).rejects.toThrow(/is no repeat/);
    await expect(compareRuns([sound, sound], [sound])).rejects.toThrow(/given twice/);
  });
});
