import { describe, expect, it } from "vitest";
import { referenceEngine as reference } from "../../../src/engines/reference/reference.js";
import { defectsAdded } from "../../../src/oracles/validity/defects.js";
import { broken, brokenEngines } from "../../support/broken-engines.js";
import { reader } from "../../support/build.js";
import { firstCases, replayed, shrunk } from "./support.js";

async function expectMinimal(engine, found, most) {
  const small = await shrunk(found, engine);
  const { violation, size, shrunk: effort, flaky } = small.description;
  expect([violation.finding, effort.finished, flaky]).toEqual([found.description.violation.finding, true, undefined]);
  expect(size.rounds).toBe(1);
  expect(size.edits).toBeLessThanOrEqual(2);
  expect(size.paragraphs).toBeLessThanOrEqual(most.paragraphs);
  if (most.calls) expect(effort.engineCalls).toBeLessThanOrEqual(most.calls);
  const added = defectsAdded(reader.read(found.source).defects, reader.read(small.source).defects);
  expect(added.filter(({ severity }) => severity === "error")).toEqual([]);
  for (const each of [found, small]) {
    expect(await replayed(each, engine)).toMatchObject({ outcome: "reproduced" });
    expect(await replayed(each, reference)).toMatchObject({ outcome: "fixed", others: [] });
  }
}

describe("a finding shrinks, replays, and holds against the reference engine", () => {
  it.each(Object.entries(brokenEngines))("for an engine that %s", async (_, engine) => {
    await expectMinimal(engine, (await firstCases(engine))[0], { paragraphs: 3, calls: 150 });
  });

  it.each(["accept-direct", "reject-identity", "commutation", "counterparty"])(
    "for %s, which needs a whole round",
    async (law) => {
      const engine = Object.values(broken[law])[0];
      const [found] = await firstCases(engine, { rules: { laws: [law] } });
      expect(found.description.violation.law).toBe(law);
      await expectMinimal(engine, found, { paragraphs: 5 });
    },
  );
});
