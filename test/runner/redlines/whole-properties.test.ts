import { describe, expect, it } from "vitest";
import { addressOf } from "../../../src/generators/programs/concrete.js";
import { firstDifference } from "../../../src/oracles/diff/diff.js";
import { outlineOf } from "../../../src/oracles/view/outline.js";
import { textSections } from "../../../src/oracles/view/sections.js";
import { standIn } from "../../../src/runner/play/stand-in.js";
import { open, p, reader, tc, tcPr, tr } from "../../support/build.js";

const grid = (width) => `<w:tblGrid><w:gridCol w:w="${width}"/></w:tblGrid>`;
const table = `<w:tbl><w:tblPr><w:jc w:val="center"/></w:tblPr>${grid(900)}${tr(tc(tcPr("<w:noWrap/>"), "a"))}</w:tbl>`;

describe.each(["tracked", "direct"])("the model and the reference engine agree on a %s", (mode) => {
  it.each([
    { kind: "format-table", tableProperties: "<w:tblPr><w:bidiVisual/></w:tblPr>", gridProperties: grid(1200) },
    {
      kind: "format-row",
      rowProperties: "<w:trPr><w:tblHeader/></w:trPr>",
      exceptionProperties: '<w:tblPrEx><w:jc w:val="right"/></w:tblPrEx>',
    },
    { kind: "format-cell", cellProperties: "<w:tcPr></w:tcPr>" },
    { kind: "format-section", sectionProperties: "<w:sectPr><w:titlePg/></w:sectPr>" },
    {
      kind: "insert-field",
      instruction: "PAGE",
      text: "1\u20112\u00ad3",
      runProperties: "<w:rPr><w:b/></w:rPr>",
      instructionProperties: "<w:rPr><w:i/></w:rPr>",
    },
  ])("$kind with whole properties", async (fields) => {
    const before = await open(`${table}${p()}<w:sectPr><w:bidi/></w:sectPr>`);
    const body = textSections(before.view).get("body");
    const edit = { at: addressOf(body, outlineOf(body.story)[0], 0, 0), attach: "next", format: {}, ...fields };
    const request = { verb: "apply", mode, author: "Counsel", date: "2024-01-03T10:00:00Z", edits: [edit] };
    const step = await standIn(reader, "testing", before, request);
    expect(step?.output.defects).toEqual([]);
    expect(firstDifference(before.view, step.output.view, "exact")).toBeDefined();
  });
});
