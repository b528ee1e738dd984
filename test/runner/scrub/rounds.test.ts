import { expect, test } from "vitest";
import { referenceEngine as reference } from "../../../src/engines/reference/reference.js";
import { authors } from "../../../src/generators/programs/payloads.js";
import { scrub } from "../../../src/runner/scrub/scrub.js";
import { broken, spoiling } from "../../support/broken-engines.js";
import { contextOf, firstCases, replayed } from "../shrink/support.js";

const byMany = (xml) => authors.filter((name) => xml.includes(`w:author="${name}"`)).length >= 3;
const lateFault = spoiling("resolve", (xml) => (byMany(xml) ? xml.replace("<w:body>", "<w:body><w:p/>") : xml));

test.each([
  ["a fault of a late round", lateFault, {}, 3],
  ...["resolution", "commutation", "counterparty", "refusal"].map((law) => [
    law,
    Object.values(broken[law])[0],
    { rules: { laws: [law] } },
    1,
  ]),
])("an unshrunk case of %s keeps its rounds and finding, and nothing else", async (_, engine, options, rounds) => {
  const [found] = await firstCases(engine, options);
  expect(found.description.size.rounds).toBeGreaterThanOrEqual(rounds);
  const task = { found, timeLimitMs: 600_000, timeoutMs: 60_000, mayKeepWording: true };
  const scrubbed = await scrub(task, contextOf(engine));
  const { violation, size } = found.description;
  expect(scrubbed.description).toMatchObject({
    violation: { finding: violation.finding },
    size,
    scrubbed: { kept: [], finished: true },
  });
  expect(await replayed(scrubbed, engine)).toMatchObject({ outcome: "reproduced" });
  expect(await replayed(scrubbed, reference)).toMatchObject({ outcome: "fixed" });
});
