import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { InputError } from "../../../src/base/system/input-error.js";
import { shipped } from "../../../src/base/system/locations.js";
import { matches } from "../../../src/oracles/boundaries/rules.js";
import { firstDifference } from "../../../src/oracles/diff/diff.js";
import { Reader } from "../../../src/oracles/reader.js";
import { draftBoundary } from "../../../src/workflows/boundaries/draft.js";
import { inForce, loadRecorded } from "../../../src/workflows/boundaries/recorded.js";
import { casesOn } from "../../runner/shrink/support.js";
import { spoiling } from "../../support/broken-engines.js";
import { boundaries, p, pack } from "../../support/build.js";

describe("a pattern", () => {
  it.each([
    ["_bk_*", "_bk_3fa9", true],
    ["_bk_*", "my_bk_3fa9", false],
    ["a*b*c", "a-b-c", true],
    ["ab*bc", "abc", false],
    ["a.c", "abc", false],
  ])("%s on %s: %s", (pattern, text, isMatch) => expect(matches({ pattern }, text)).toBe(isMatch));
});

describe("a draft", () => {
  it("for generated bookmarks hides the next one too, and no other", async () => {
    const marked = (name) => (xml) =>
      xml.replace("</w:p>", `<w:bookmarkStart w:id="77" w:name="${name}"/><w:bookmarkEnd w:id="77"/>$&`);
    const [found] = await casesOn(await pack(p("Pay")), spoiling("save", marked("_bk_3fa9c01e")), [() => []]);
    const { boundary } = await draftBoundary("hashed", found, boundaries);
    expect(boundary.rules).toEqual([{ rule: "drop-bookmark", name: { pattern: "_bk_*" } }]);
    const reader = new Reader([...boundaries, boundary]);
    const differs = async (name) =>
      !!firstDifference(
        reader.read(await pack(p("Pay"))).view,
        reader.read(await pack(marked(name)(p("Pay")))).view,
        "exact",
      );
    expect([await differs("_bk_77d0b2aa"), await differs("Clause1")]).toEqual([false, true]);
  });

  const root = shipped("reports", "findings");
  it.each(readdirSync(root, { recursive: true }).filter((path) => path.endsWith("case.json")))(
    "or a reason is given for %s",
    async (path) => {
      const drafting = async () => {
        const recorded = loadRecorded(join(root, path));
        return (await draftBoundary("drafted", recorded, inForce(recorded, boundaries))).boundary.ignores;
      };
      expect(await drafting().catch((error) => error instanceof InputError && error.message)).toMatch(/\w/);
    },
  );
});
