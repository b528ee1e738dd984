import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { groupsIn } from "../../src/oracles/model/pending.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { perform } from "../../src/oracles/model/predict.js";
import { selectorByIds } from "../../src/oracles/model/selection.js";
import {
  bold,
  center,
  change,
  commented,
  comments,
  del,
  end,
  field,
  flag,
  fldChar,
  footnote,
  inRun,
  ins,
  lines,
  link,
  mark,
  moveFrom,
  moveTo,
  noteReference,
  open,
  p,
  pPr,
  r,
  reader,
  sdt,
  seller,
  stamp,
  start,
  tbl,
  tc,
  tcPr,
  textBox,
  tr,
  trPr,
} from "../support/build.js";

/** The engine and the model must each give the document that is written out here. */
async function expectBoth(before, decision, select, after) {
  const [input, expected] = [await open(before), await open(after)];
  const request = { verb: "resolve", decision, select: typeof select === "function" ? select(input.view) : select };
  const output = reader.read((await referenceEngine.resolve(input.bytes, request)).output);
  expect(lines(expected.view, output.view, "after-edit"), "engine").toEqual([]);
  expect(lines(expected.view, perform(input.view, request, policyOf()), "after-edit"), "model").toEqual([]);
  const messages = ({ defects }) => defects.map(({ message }) => message);
  expect(messages(output)).toEqual(messages(expected));
  return output;
}

const range = (name, id, attributes = "") => [
  `<w:${name}Start w:id="${id}" w:author="Buyer" ${attributes}/>`,
  `<w:${name}End w:id="${id}"/>`,
];
const [from, to] = [range("moveFromRange", 1, 'w:name="m"'), range("moveToRange", 2, 'w:name="m"')];
const moved =
  p(mark(flag("moveFrom")), from[0], moveFrom("One")) +
  from[1] +
  p("Two") +
  p(mark(flag("moveTo")), to[0], moveTo("One")) +
  to[1] +
  p("End");
const marked = (name) => {
  const [first, last] = [range(name, 1), range(name, 2)];
  return p(first[0], sdt(first[1] + r("Fee") + last[0]), last[1]);
};
const numbered = (id, inside = "") => `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${id}"/>${inside}</w:numPr>`;
const width = (name, twips) => `<w:${name} w:w="${twips}"/>`;
const grid = (inside) => `<w:tblGrid>${inside}</w:tblGrid>`;
const gridChange = `<w:tblGridChange w:id="9">${grid(width("gridCol", 1))}</w:tblGridChange>`;
const table = (...parts) => tbl(...parts) + p();
const section = (inside) => ({
  body: `${p()}<w:sectPr><w:headerReference w:type="default" r:id="header"/>${inside}</w:sectPr>`,
  header: p("Draft"),
});
const style = (inside) => ({ body: p(), styles: `<w:style w:styleId="Term"><w:rPr>${inside}</w:rPr></w:style>` });
const math = (inside) => p(`<m:oMath><m:r><m:t>x</m:t></m:r>${inside}</m:oMath>`);
const fraction = (control, top) =>
  `<m:f><m:fPr><m:ctrlPr>${control}</m:ctrlPr></m:fPr><m:num><m:r>${top}</m:r></m:num></m:f>`;
const code = inRun("<w:instrText>PAGE</w:instrText>");
const two = "<m:t>2</m:t>";

// name: [pending, accepted, rejected]
const rules = {
  "inserted text": [p("a", ins("b")), p("ab"), p("a")],
  "deleted text": [p("a", del("b ")), p("a"), p("ab ")],
  "a deleted field": [p("a", del(field("PAGE", "3"))), p("a"), p("a", field("PAGE", "3"))],
  "an inserted field whose separator is not marked": [
    p(ins(fldChar("begin"), code), fldChar("separate"), ins("3", fldChar("end"))),
    p(field("PAGE", "3")),
    p(),
  ],
  "a deletion inside another's insertion": [p("a", ins("b", seller.del("c"))), p("ab"), p("a")],
  "an inserted mark, where the second paragraph's properties win": [
    p(mark(flag("ins"), center), "a") + p("b"),
    p(pPr(center), "a") + p("b"),
    p("ab"),
  ],
  "a deleted mark": [
    p(mark(flag("del")), "a") + p(pPr(center), "b"),
    p(pPr(center), "ab"),
    p("a") + p(pPr(center), "b"),
  ],
  "a mark both inserted and deleted": [p(mark(flag("ins") + seller.flag("del")), "a") + p("b"), p("ab"), p("ab")],
  "a deleted last mark, which stays": [
    table(tr(tc(p("a"), p(mark(flag("del")), del("b"))))),
    table(tr(tc("a", p()))),
    table(tr(tc("a", "b"))),
  ],
  "an emptied paragraph before a table": [
    p(mark(flag("del")), del("a")) + table(tr("b")),
    table(tr("b")),
    p("a") + table(tr("b")),
  ],
  "a paragraph with text before a table": [
    p(mark(flag("del")), "a") + table(tr("b")),
    table(tr("ab")),
    p("a") + table(tr("b")),
  ],
  "an inserted row": [table(tr("a"), tr(trPr(flag("ins")), "b")), table(tr("a"), tr("b")), table(tr("a"))],
  "all rows, so that a join crosses the gap": [
    p(mark(flag("del")), "a") + tbl(tr(trPr(flag("del")), "b")) + p("c"),
    p("ac"),
    p("a") + tbl(tr("b")) + p("c"),
  ],
  "a move": [moved, p("Two") + p("One") + p("End"), p("One") + p("Two") + p("End")],
  "run formatting": [p(r("a", bold + change("rPr", "<w:i/>"))), p(r("a", bold)), p(r("a", "<w:i/>"))],
  "paragraph formatting, which keeps the mark's": [
    p(pPr(`${center}<w:rPr>${bold}</w:rPr>${change("pPr", "<w:keepNext/>")}`), "a"),
    p(mark(bold, center), "a"),
    p(mark(bold, "<w:keepNext/>"), "a"),
  ],
  "section formatting, which keeps the header": [
    section(`<w:titlePg/>${change("sectPr", "<w:bidi/>")}`),
    section("<w:titlePg/>"),
    section("<w:titlePg/><w:bidi/>"),
  ],
  "table, grid, row and cell formatting": [
    table(
      `<w:tblPr>${center}${change("tblPr")}</w:tblPr>`,
      grid(width("gridCol", 2) + gridChange),
      tr(
        `<w:tblPrEx>${center}${change("tblPrEx")}</w:tblPrEx>`,
        trPr(center + change("trPr")),
        tc(tcPr(width("tcW", 2) + change("tcPr", width("tcW", 1))), "a"),
      ),
    ),
    table(`<w:tblPr>${center}</w:tblPr>`, grid(width("gridCol", 2)), tr(trPr(center), tc(tcPr(width("tcW", 2)), "a"))),
    table(grid(width("gridCol", 1)), tr(tc(tcPr(width("tcW", 1)), "a"))),
  ],
  "a style's formatting": [style(bold + change("rPr")), style(bold), style("")],
  "inserted numbering": [p(pPr(numbered(1, flag("ins"))), "a"), p(pPr(numbered(1)), "a"), p("a")],
  "inserted numbering under a later format change": [
    p(pPr(numbered(1, flag("ins")) + center + change("pPr", numbered(1))), "a"),
    p(pPr(numbered(1) + center), "a"),
    p("a"),
  ],
  "inserted numbering that replaced other numbering": [
    p(pPr(numbered(2, flag("ins")) + change("pPr", numbered(1))), "a"),
    p(pPr(numbered(2)), "a"),
    p(pPr(numbered(1)), "a"),
  ],
  "a changed list number": [
    p(pPr(numbered(1, flag("numberingChange", 'w:original="1."')))),
    p(pPr(numbered(1))),
    p(pPr(numbered(1))),
  ],
  "an inserted cell": [
    table(tr("a", tc(tcPr(flag("cellIns") + change("tcPr", flag("cellIns"))), "b"))),
    table(tr("a", "b")),
    table(tr("a")),
  ],
  "a row's only cell": [table(tr("a"), tr(tc(tcPr(flag("cellDel")), "b"))), table(tr("a")), table(tr("a"), tr("b"))],
  "merged cells": [
    table(
      tr(tc(tcPr(flag("cellMerge", 'w:vMerge="rest"')), "a")),
      tr(tc(tcPr(flag("cellMerge", 'w:vMerge="cont" w:vMergeOrig="rest"')), "b")),
    ),
    table(tr(tc(tcPr('<w:vMerge w:val="restart"/>'), "a")), tr(tc(tcPr("<w:vMerge/>"), "b"))),
    table(tr("a"), tr(tc(tcPr('<w:vMerge w:val="restart"/>'), "b"))),
  ],
  "an inserted content control": [marked("customXmlInsRange"), p(sdt("Fee")), p("Fee")],
  "a deleted content control": [marked("customXmlDelRange"), p("Fee"), p(sdt("Fee"))],
  "all the text of a link": [p("a", link(del("b"))), p("a", link()), p("a", link("b"))],
  "all the text of a control": [p(sdt(del("a"))), p(sdt("")), p(sdt("a"))],
  "a note's reference": [
    { body: p(del(noteReference(1)), noteReference(2)), footnotes: footnote(1, p("one")) + footnote(2, p("two")) },
    { body: p(noteReference(2)), footnotes: footnote(2, p("two")) },
    { body: p(noteReference(1), noteReference(2)), footnotes: footnote(1, p("one")) + footnote(2, p("two")) },
  ],
  "one of a note's two references": [
    {
      body: p(del(noteReference(1)), noteReference(2)),
      footnotes: footnote(1, p("one")) + footnote(2, p(noteReference(1))),
    },
    { body: p(noteReference(2)), footnotes: footnote(1, p("one")) + footnote(2, p(noteReference(1))) },
    {
      body: p(noteReference(1), noteReference(2)),
      footnotes: footnote(1, p("one")) + footnote(2, p(noteReference(1))),
    },
  ],
  "a bookmark inside a revision": [p(ins(start(), "a", end())), p(start(), "a", end()), p()],
  "one end of a bookmark": [p(ins(start(), "a"), "b", end()), p(start(), "ab", end()), p(start(), "b", end())],
  "a row with one end of a bookmark": [
    table(tr(tc(p(start(), "a"))), tr(trPr(flag("del")), tc(p("b", end())))),
    table(tr(tc(p(start(), "a"))), end()),
    table(tr(tc(p(start(), "a"))), tr(tc(p("b", end())))),
  ],
  "commented text": [{ body: p(ins(commented("a"))), comments }, { body: p(commented("a")), comments }, p()],
  "a row with a comment": [
    { body: table(tr("a"), tr(trPr(flag("del")), tc(p(commented("b"))))), comments },
    table(tr("a")),
    { body: table(tr("a"), tr(tc(p(commented("b"))))), comments },
  ],
  "a text box": [p(textBox(p(mark(flag("ins")), ins("a")) + p("b"))), p(textBox(p("a") + p("b"))), p(textBox(p("b")))],
  "a header that is one table": [
    { ...section(""), header: tbl(tr(trPr(flag("del")), "a")) },
    { ...section(""), header: p() },
    { ...section(""), header: tbl(tr("a")) },
  ],
  "a fraction": [
    math(fraction(`<w:ins ${stamp()}><w:rPr/></w:ins>`, `<w:ins ${stamp()}>${two}</w:ins>`)),
    math(fraction("", two)),
    math(""),
  ],
};

describe.each(Object.entries(rules))("%s", (_, [pending, accepted, rejected]) => {
  it.each([
    ["accept", accepted],
    ["reject", rejected],
  ])("%s", async (decision, expected) => {
    const output = await expectBoth(pending, decision, { all: true }, expected);
    expect(output.revisionMarkup).toEqual([]);
  });
});

describe("a selection", () => {
  const nested = p(ins("a", seller.del("b")));

  it("by author leaves the others pending", async () => {
    await expectBoth(nested, "accept", { authors: ["Buyer"] }, p("a", seller.del("b")));
    await expectBoth(nested, "reject", { authors: ["Seller"] }, p(ins("ab")));
  });

  it("takes along what is nested in a rejected insertion", async () => {
    await expectBoth(nested, "reject", { authors: ["Buyer"] }, p());
  });

  it("by author takes the grid change of that author's table alone", async () => {
    const changed = (record) => table(`<w:tblPr>${record}</w:tblPr>`, grid(width("gridCol", 2) + gridChange), tr("a"));
    const other = changed(seller.change("tblPr")).replace('w:id="9"', 'w:id="8"');
    await expectBoth(
      changed(change("tblPr")) + other,
      "reject",
      { authors: ["Buyer"] },
      table(grid(width("gridCol", 1)), tr("a")) + other,
    );
  });

  it("keeps a mark's other revisions when its format is restored", async () => {
    await expectBoth(
      p(mark(seller.flag("ins") + bold + change("rPr"))) + p(),
      "reject",
      { authors: ["Buyer"] },
      p(mark(seller.flag("ins"))) + p(),
    );
  });

  it("by id tells apart the same id in a header and the body", async () => {
    const same = ins("a");
    const inBody = (view) => selectorByIds(view, new Set(groupsIn(view)[0].map(({ revision }) => revision)));
    const withBody = (body) => ({ body: body + section("").body, header: p(same) });
    await expectBoth(withBody(p(same)), "reject", inBody, withBody(p()));
  });
});

describe("groups of revisions", () => {
  const kindsOf = async (document) =>
    groupsIn((await open(document)).view).map((group) => group.map(({ revision }) => revision.kind).join());

  it.each([
    ["a wrapper split in two", p(ins("a"), start(), ins("b"), end()), ["ins,ins"]],
    ["two authors side by side", p(ins("a"), seller.ins("b")), ["ins", "ins"]],
    ["one author in two places", p(ins("a"), "b", ins("c")), ["ins", "ins"]],
    ["a replacement", p(del("a"), ins("b")), ["del", "ins"]],
    ["a move", moved, ["moveFromRange,moveFrom,moveFrom,moveToRange,moveTo,moveTo"]],
    [
      "a field around live text",
      p(
        ins(fldChar("begin"), inRun("<w:instrText>REF a</w:instrText>"), fldChar("separate")),
        "a",
        ins(fldChar("end")),
      ),
      ["ins,ins"],
    ],
    ["a row and its content", table(tr(trPr(flag("ins")), tc(p(ins("a"), seller.ins("b"))))), ["ins,ins", "ins"]],
    ["a control's two ranges", marked("customXmlInsRange"), ["customXmlInsRange,customXmlInsRange"]],
    [
      "a note and its reference",
      { body: p(ins(noteReference())), footnotes: footnote(1, p(ins(inRun("<w:footnoteRef/>")))) },
      ["ins,ins"],
    ],
  ])("of %s", async (_, document, kinds) => {
    expect(await kindsOf(document)).toEqual(kinds);
  });
});
