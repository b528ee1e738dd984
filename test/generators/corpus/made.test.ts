import { describe, expect, it } from "vitest";
import { madeDocumentFor, turnOnCorpus } from "../../../src/generators/corpus/made.js";
import { readLog } from "../../../src/results/log/log.js";
import { laws } from "../../support/cli.js";
import { scratch } from "../../support/files.js";

describe("the default corpus", () => {
  it("gives a fifth of a run to made documents, and leaves out no turn of the others", () => {
    const lifecycles = Array.from({ length: 400 }, (_, index) => index);
    const made = lifecycles.flatMap((index) => madeDocumentFor(1, index)?.file ?? []);
    expect([made.length, new Set(made).size]).toEqual([80, 80]);
    expect(made.filter((file) => !file.startsWith("synthetic"))).toEqual([
      "agreement-50-pages.docx",
      "agreement-150-pages.docx",
    ]);
    expect(lifecycles.filter((index) => !madeDocumentFor(1, index)).map(turnOnCorpus)).toEqual(
      lifecycles.slice(0, 320),
    );
  });

  it("has a synthetic document played in a run", async () => {
    const out = scratch();
    expect(laws(["check", ..."--seed 1 --lifecycles 5 --shard 5/5 --consumer none --out".split(" "), out]).status).toBe(
      0,
    );
    const files = [];
    for await (const { document } of (await readLog(out)).rows) files.push(document.file);
    expect(files).toEqual(["synthetic-1-0.docx"]);
  });
});
