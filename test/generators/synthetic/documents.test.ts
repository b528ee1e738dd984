import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { sha256 } from "../../../src/base/hash.js";
import { shipped } from "../../../src/base/system/locations.js";
import { syntheticDocument } from "../../../src/generators/synthetic/document.js";
import { proposalsIn } from "../../../src/oracles/proposals/proposals.js";
import { outlineOf } from "../../../src/oracles/view/outline.js";
import { reader } from "../../support/build.js";
import { laws } from "../../support/cli.js";
import { scratch, unzip } from "../../support/files.js";

describe("synthetic documents", () => {
  const drawn = [];
  beforeAll(async () => {
    for (let index = 0; index < 100; index++) {
      const bytes = await syntheticDocument(1, index);
      const parts = await unzip(bytes);
      drawn.push({ bytes, names: [...parts.keys()].join(), xml: [...parts.values()].join("") });
    }
  });

  it("have no defect, not even a warning", () => {
    expect(drawn.flatMap(({ bytes }) => reader.read(bytes).defects)).toEqual([]);
  });

  it("follow from the seed and the index alone", async () => {
    expect(new Set(drawn.map(({ bytes }) => sha256(bytes))).size).toBe(drawn.length);
    expect(sha256(await syntheticDocument(1, 7))).toBe(sha256(drawn[7].bytes));
    expect(sha256(await syntheticDocument(2, 7))).not.toBe(sha256(drawn[7].bytes));
  });

  it.each([
    ["a run with several children", /<\/w:t><w:tab\/><w:t/],
    ["a field's code in one run", /"begin"\/><w:instrText/],
    ["a marker between rows", /<\/w:tr><w:bookmarkEnd/],
    ["a control around a cell", /<w:sdtContent><w:tc>/],
    ["a table in a cell", /<w:tc><w:tbl>/],
    ["a revision in a text box", /<w:txbxContent>(?:(?!<\/w:txbxContent>).)*<w:ins /],
    ["a deleted note reference", /<w:del [^>]*[^/]>(?:(?!<\/w:del>).)*noteReference/],
    ["another prefix", /<ns0:document/],
    ["a namespace declared where it is used", /<w:hyperlink xmlns:r=/],
  ])("include %s", (_, pattern) => {
    expect(drawn.some(({ xml }) => pattern.test(xml))).toBe(true);
  });

  it("include some without styles or settings", () => {
    expect(drawn.some(({ names }) => !/styles|settings/.test(names))).toBe(true);
  });

  it("keep their text in a conventional package, which has every usual part and name", async () => {
    const textOf = (bytes) =>
      reader
        .read(bytes)
        .view.parts[0].stories[0].tokens.map(({ text }) => text)
        .join("");
    for (const [index, { bytes }] of drawn.slice(0, 30).entries()) {
      const conventional = await syntheticDocument(1, index, true);
      const parts = await unzip(conventional);
      expect(reader.read(conventional).defects).toEqual([]);
      expect(textOf(conventional)).toBe(textOf(bytes));
      expect([...parts.keys()]).toEqual(expect.arrayContaining(["word/document.xml", "word/styles.xml"]));
      expect([...parts.values()].join("")).not.toMatch(/ (Id|r:id)="(?!rId\d+")|<ns0:|<!--/);
    }
  });

  it("are written by laws corpus synthesize, which overwrites nothing", () => {
    const folder = scratch();
    const write = (count) => laws(["corpus", "synthesize", folder, "--seed", "1", "--count", count, "--json"]);
    expect(write("2").json().files).toEqual(["synthetic-1-0.docx", "synthetic-1-1.docx"]);
    expect(sha256(readFileSync(join(folder, "synthetic-1-1.docx")))).toBe(sha256(drawn[1].bytes));
    expect(write("2").status).toBe(2);
  });
});

describe("the long agreements", () => {
  it.each([50, 150])("include a valid, heavily negotiated one of %i pages", (pages) => {
    const { view, defects } = reader.read(readFileSync(shipped("corpus", "long", `agreement-${pages}-pages.docx`)));
    const words = outlineOf(view.parts[0].stories[0]).flatMap(({ text }) => text.split(" ")).length;
    expect([defects, words > 400 * pages, proposalsIn(view).length > 5 * pages]).toEqual([[], true, true]);
  });
});
