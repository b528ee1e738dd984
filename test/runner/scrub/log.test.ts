import { expect, test } from "vitest";
import { causeNamedBy } from "../../../src/laws/cause.js";
import { sortNamed } from "../../../src/oracles/diff/difference.js";
import { privateViolation } from "../../../src/results/privacy/log.js";

const logged = (law, signature, path = []) =>
  privateViolation({ finding: "id", law, signature, during: "saving", path, expected: "a", actual: "b", stderr: "c" });

test.each([
  ["roundtrip", "save: acmePrice lost", "save: … lost"],
  ["totality", "apply: the text lost a date", "apply: an error, whose reason is withheld"],
  ["totality", "Acme: no", "an error, whose reason is withheld"],
  ["totality", "save: the adapter crashed", "save: the adapter crashed"],
])("a private log gives the %s signature %j as %j", (law, signature, shown) => {
  expect(logged(law, signature).signature).toBe(shown);
});

test("the names of the tool's own families of difference stay readable", () => {
  const names = "rPr,pPr,tcPr,tr lost,pairing,instrText lost,sdt lost,pict lost,part lost,footnoteRef lost,text moved"
    .split(",")
    .map((signature) => `apply: ${causeNamedBy({ ...sortNamed(signature), path: [] })}`);
  expect(names.map((name) => logged("effect", name).signature)).toEqual(names);
});

test("a path ends before its first quote, and values and standard error go", () => {
  const { path, ...rest } = logged("effect", "apply: text lost", ["body", "paragraph 2", '"Acme"', "rPr"]);
  expect(path).toEqual(["body", "paragraph 2"]);
  expect(Object.values(rest)).toEqual(["id", "effect", "apply: text lost", "saving", "(withheld)", "(withheld)"]);
});
