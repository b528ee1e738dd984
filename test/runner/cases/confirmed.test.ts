import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { describe, expect, it } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { loadCase } from "../../../src/results/cases/store.js";
import { starterNames } from "../../support/files.js";
import { replayed } from "../shrink/support.js";

const root = shipped("reports", "findings");
const index = readFileSync(join(root, "README.md"), "utf8");
const folders = readdirSync(root, { recursive: true })
  .filter((path) => path.endsWith("case.json"))
  .map((path) => dirname(path).replace(sep, "/"));

describe("a confirmed fault", () => {
  it.each(folders)("%s is listed, comes from a starter document, and is not the reference engine's", async (folder) => {
    const saved = loadCase(join(root, folder));
    expect(index).toContain(`](${folder})`);
    expect(starterNames).toContain(saved.description.document.file);
    // The reference engine does not compare.
    const outcome = saved.description.request.verb === "compare" ? "not-exercised" : "fixed";
    expect((await replayed(saved, referenceEngine)).outcome).toBe(outcome);
  });
});
