import { describe, expect, it } from "vitest";
import { causeNamedBy } from "../../src/laws/cause.js";
import { sortNamed } from "../../src/oracles/diff/difference.js";

describe("the name of a cause", () => {
  it.each([
    ["text lost", "body", "text lost"],
    ["footnote lost", "footnote 2", "text lost"],
    ["text added", "default header of section 1", "text changed"],
    ["text lost", "comment 1", "comment changed"],
    ["footnote added", "unreferenced footnote 1", "note left behind"],
    ["p added", "body", "p added"],
    ["ins of numbering lost", "body", "revision lost"],
    ["rPrChange restamped", "body", "revision restamped"],
    ["v:rect changed", "body", "drawing changed"],
    ["sym lost", "body", "other content changed"],
    ["fontTable changed", "fontTable", "supporting part changed"],
    ["input changed", undefined, "input changed"],
  ])("for %s in %s is %s", (signature, story, name) => {
    expect(causeNamedBy({ ...sortNamed(signature), path: story ? [story] : [] })).toBe(name);
  });
});
