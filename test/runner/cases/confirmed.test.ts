import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { describe, expect, it } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { loadCase } from "../../../src/results/cases/store.js";
import { replayed } from "../shrink/support.js";

const root = shipped("reports", "findings");
const ownNames = ["starter", "templates", "long"].flatMap((folder) => readdirSync(shipped("corpus", folder)));
const index = readFileSync(join(root, "README.md"), "utf8");
const folders = readdirSync(root, { recursive: true })
  .filter((path) => path.endsWith("case.json"))
  .map((path) => dirname(path).replace(sep, "/"));

describe("a confirmed fault", () => {
  it.each(folders)(
    "%s is listed, comes from a document of the project's own, and is not the reference engine's",
    async (folder) => {
      const saved = loadCase(join(root, folder));
      expect(index).toContain(`](${folder})`);
      const { file } = saved.description.document;
      if (!/^synthetic-\d+-\d+\.docx$/.test(file)) expect(ownNames).toContain(file);
      // The reference engine declines some comparisons.
      const outcomes = saved.description.request.verb === "compare" ? ["fixed", "not-exercised"] : ["fixed"];
      expect(outcomes).toContain((await replayed(saved, referenceEngine)).outcome);
    },
  );
});
