import { expect, it } from "vitest";
import { addToBands, emptyBands, sizeTable } from "../../src/results/summary/sizes.js";

const rowOf = (paragraphs, violated) => ({
  document: { paragraphs },
  rounds: [{ violated, edits: [{ status: "applied" }, { status: "refused" }] }],
  engineCalls: 4,
  seconds: { engine: 0.1 },
});

it("reports results by the size of the document, and prints only the sizes that were played", () => {
  const bands = emptyBands();
  for (const row of [rowOf(10, []), rowOf(99, [{}, {}]), rowOf(100, []), rowOf(4000, [{}])]) addToBands(bands, row);
  expect(sizeTable(bands).map((line) => line.trim().split(/ {2,}/))).toEqual([
    ["paragraphs", "lifecycles", "violated", "rounds", "edits", "ms a call"],
    ["10 to 99", "2", "1", "2", "2", "25"],
    ["100 to 499", "1", "0", "1", "1", "25"],
    ["1,500 or more", "1", "1", "1", "1", "25"],
  ]);
});
