import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { answering, findParagraph, utf16Range } from "../../../adapters/templates/typescript/helpers.js";
import { shipped } from "../../../src/base/system/locations.js";

const at = { paragraph: 1, paragraphText: "😀 Pay", start: 2, end: 5 };
const searches = [
  [["😀 Pay", "Other"], false, 0],
  [["😀 Pay", "😀 Pay"], true, 1],
  [["😀 Pay", "😀 Pay"], false, "unsupported"],
  [["😀 Pay", "Other"], true, "unsupported"],
  [["Other"], false, "refused"],
];
const expected = [[3, 6], ...searches.map(([, , found]) => found)];

describe("the scaffolds' helpers", () => {
  it("count UTF-16 and find the paragraph, in TypeScript", async () => {
    const found = searches.map(([texts, countsAll]) =>
      answering(() => findParagraph([...texts.keys()], (index) => texts[index], at, countsAll)),
    );
    expect([utf16Range(at), ...(await Promise.all(found)).map((each) => each.status ?? each)]).toEqual(expected);
  });

  it("do the same in Python", () => {
    const script = `
import json, sys
from laws_addresses import *
at, searches = json.load(sys.stdin.buffer)
def find(texts, counts_all, _):
    try:
        return find_paragraph(range(len(texts)), texts.__getitem__, at, counts_all)
    except (Refused, Unsupported) as error:
        return type(error).__name__.lower()
print(json.dumps([utf16_range(at), *(find(*each) for each in searches)]))`;
    const options = { cwd: shipped("adapters"), input: JSON.stringify([at, searches]), encoding: "utf8" };
    expect(JSON.parse(execFileSync("python3", ["-B", "-c", script], options))).toEqual(expected);
  });

  it("take only the engine's own errors for refusals", async () => {
    const failing = (error) =>
      answering(
        () => Promise.reject(error),
        (each) => each instanceof RangeError,
      );
    expect(await failing(new RangeError("no"))).toEqual({ status: "refused", reason: "no" });
    await expect(failing(new TypeError("bug"))).rejects.toThrow("bug");
  });
});
