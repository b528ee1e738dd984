import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { applyEdits } from "../../src/oracles/model/apply.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { defectsAdded } from "../../src/oracles/validity/defects.js";
import {
  bold,
  by,
  center,
  change,
  commented,
  comments,
  del,
  end,
  field,
  flag,
  inRun,
  ins,
  lines,
  link,
  mark,
  open,
  p,
  pPr,
  r,
  reader,
  sdt,
  start,
  tbl,
  tc,
  tcPr,
  tr,
  trPr,
} from "../support/build.js";
import { editPart, starter, unzip } from "../support/files.js";
import { applying, mine } from "../support/requests.js";
import { respellEveryWay } from "../support/respell.js";

const earlier = by("Counsel", 1);
const [newMark, goneMark] = [() => mark(mine.flag("ins")), () => mark(mine.flag("del"))];
const table = (...rows) => tbl(...rows) + p();
const shaded = tcPr('<w:shd w:val="clear" w:fill="EEEEEE"/>');
const insert = (at, text, attach = "previous") => ({ kind: "insert-text", at, attach, text });
const identified = pPr('<w:rPr xmlns:x="urn:x" x:id="1"/>');
const tabbed = inRun("<w:t>a</w:t><w:tab/><w:t>b</w:t>");

// name: [before, edit, tracked, direct]
const edits = {
  "insert text with a tab and a break": [
    p(r("ab", bold)),
    insert([0, 1], "x\t\n"),
    p(r("a", bold), mine.ins(inRun(`<w:rPr>${bold}</w:rPr><w:t>x</w:t><w:tab/><w:br/>`)), r("b", bold)),
    p(inRun(`<w:rPr>${bold}</w:rPr><w:t>ax</w:t><w:tab/><w:br/><w:t>b</w:t>`)),
  ],
  "count code points and pass over deleted text": [
    p("𝒜", del("gone"), "b"),
    insert([0, 2], " <&> "),
    p("𝒜", del("gone"), "b", mine.ins(" &lt;&amp;> ")),
    p("𝒜", del("gone"), "b &lt;&amp;> "),
  ],
  "insert into another's insertion": [
    p(ins("ab")),
    insert([0, 1], "x"),
    p(ins("a"), mine.ins("x"), ins("b")),
    p(ins("a"), "x", ins("b")),
  ],
  "insert into a link": [
    p("a", link("b")),
    insert([0, 1], "x", "next"),
    p("a", link(mine.ins("x"), "b")),
    p("a", link("xb")),
  ],
  "insert after a field": [
    p(field("PAGE", "3")),
    insert([0, 1], "x", "next"),
    p(field("PAGE", "3"), mine.ins("x")),
    p(field("PAGE", "3"), "x"),
  ],
  "insert into an empty paragraph": [
    p(mark(bold)),
    insert([0, 0], "x"),
    p(mark(bold), mine.ins(r("x", bold))),
    p(mark(bold), r("x", bold)),
  ],
  "delete from a run with a tab": [
    p(tabbed),
    { kind: "delete-text", at: [0, 0, 2] },
    p(mine.del(inRun("<w:t>a</w:t><w:tab/>")), "b"),
    p("b"),
  ],
  "delete across a bookmark and a link": [
    p("a", start(), link("b"), end()),
    { kind: "delete-text" },
    p(mine.del("a"), start(), link(mine.del("b")), end()),
    p(link()),
  ],
  "delete in another's insertion": [
    p(ins("ab")),
    { kind: "delete-text", at: [0, 1, 2] },
    p(ins("a", mine.del("b"))),
    p(ins("a")),
  ],
  "delete one's own insertion": [
    p(earlier.ins("ab")),
    { kind: "delete-text", at: [0, 1, 2] },
    p(earlier.ins("a")),
    p(earlier.ins("a")),
  ],
  "replace all the text of a control": [
    p(sdt("a")),
    { kind: "replace-text", text: "x" },
    p(sdt(mine.del("a") + mine.ins("x"))),
    p(sdt("x")),
  ],
  "format only what changes": [
    p("a", r("b", bold)),
    { kind: "format-run", format: { bold: true } },
    p(r("a", bold + mine.change("rPr")), r("b", bold)),
    p(r("ab", bold)),
  ],
  "format over a pending change": [
    p(r("a", bold + change("rPr"))),
    { kind: "format-run", format: { italic: true } },
    p(r("a", `${bold}<w:i/>${mine.change("rPr")}`)),
    p(r("a", `${bold}<w:i/>${change("rPr")}`)),
  ],
  "split, and leave the section break on the second half": [
    p(pPr(`${center}<w:sectPr/>`), "ab"),
    { kind: "split-paragraph", at: [0, 1], attach: "previous" },
    p(mark(mine.flag("ins"), center), "a") + p(pPr(`${center}<w:sectPr/>`), "b"),
    p(pPr(center), "a") + p(pPr(`${center}<w:sectPr/>`), "b"),
  ],
  join: [p("a") + p("b"), { kind: "join-paragraphs" }, p(goneMark(), "a") + p("b"), p("ab")],
  "join at another's new mark": [
    p(mark(flag("ins")), "a") + p("b"),
    { kind: "join-paragraphs" },
    p(mark(flag("ins") + mine.flag("del")), "a") + p("b"),
    p("ab"),
  ],
  "insert a paragraph before": [
    p("a"),
    { kind: "insert-paragraph", position: "before", text: "x" },
    p(newMark(), mine.ins("x")) + p("a"),
    p("x") + p("a"),
  ],
  "insert a paragraph after the last": [
    p("a"),
    { kind: "insert-paragraph", position: "after", text: "x" },
    p(newMark(), "a") + p(mine.ins("x")),
    p("a") + p("x"),
  ],
  "delete a paragraph with a simple field": [
    p('<w:fldSimple w:instr="PAGE">', "3", "</w:fldSimple>") + p("b"),
    { kind: "delete-paragraph" },
    p(goneMark(), mine.del(field("PAGE", "3"))) + p("b"),
    p("b"),
  ],
  "delete a paragraph that has a comment": [
    { body: p(commented("a")) + p("b"), comments },
    { kind: "delete-paragraph" },
    { body: p(goneMark(), commented(mine.del("a"))) + p("b"), comments },
    p("b"),
  ],
  "format a paragraph": [
    p(mark(bold), "a"),
    { kind: "format-paragraph", format: { alignment: "center" } },
    p(pPr(`${center}<w:rPr>${bold}</w:rPr>${mine.change("pPr")}`), "a"),
    p(mark(bold, center), "a"),
  ],
  "insert a row": [
    table(tr(tc(shaded, "a"))),
    { kind: "insert-row", position: "after", cells: ["x"] },
    table(tr(tc(shaded, "a")), tr(trPr(mine.flag("ins")), tc(shaded, p(newMark(), mine.ins("x"))))),
    table(tr(tc(shaded, "a")), tr(tc(shaded, "x"))),
  ],
  "insert a row, and copy no private id": [
    table(tr(tc(p(identified)))),
    { kind: "insert-row", position: "before", cells: [""] },
    table(tr(trPr(mine.flag("ins")), tc(p(newMark()))), tr(tc(p(identified)))),
    table(tr(tc(p())), tr(tc(p(identified)))),
  ],
  "delete the only row": [
    table(tr("a")),
    { kind: "delete-row" },
    table(tr(trPr(mine.flag("del")), tc(p(goneMark(), mine.del("a"))))),
    p(),
  ],
};

describe.each(Object.entries(edits))("%s", (_, [before, edit, tracked, direct]) => {
  it.each([
    ["tracked", tracked],
    ["direct", direct],
  ])("%s", async (mode, after) => {
    const [input, expected] = [await open(before), await open(after)];
    const request = applying(input.view, edit, mode);
    const output = reader.read((await referenceEngine.apply(input.bytes, request)).output);
    expect(lines(expected.view, output.view), "engine").toEqual([]);
    expect(lines(expected.view, applyEdits(input.view, request, policyOf())), "model").toEqual([]);
    expect(defectsAdded(input.defects, output.defects)).toEqual([]);
  });
});

describe("the reference engine", () => {
  it.each([
    ["joining the last paragraph", p("a"), { kind: "join-paragraphs" }, "no paragraph follows"],
    ["deleting the last paragraph", p("a"), { kind: "delete-paragraph" }, "last paragraph"],
    [
      "splitting in a link",
      p(link("ab")),
      { kind: "split-paragraph", at: [0, 1], attach: "previous" },
      "inside a link",
    ],
    ["a row edit outside a table", p("a"), { kind: "delete-row" }, "not in a table"],
    ["half a surrogate pair", p("a"), insert([0, 0], "\ud835"), "cannot hold"],
  ])("refuses %s", async (_, before, edit, reason) => {
    const { bytes, view } = await open(before);
    expect(await referenceEngine.apply(bytes, applying(view, edit))).toEqual({
      status: "refused",
      reason: expect.stringContaining(reason),
    });
  });

  it("leaves the bytes of every other part, and the spelling of every other paragraph", async () => {
    const odd = "<w:p><!-- kept --><w:r><w:t>&#x41;<![CDATA[<b>]]></w:t></w:r></w:p>";
    const input = await editPart(starter("mutual-nda.docx"), (xml) => xml.replace("</w:p>", `</w:p>${odd}`));
    const { output } = await referenceEngine.apply(input, applying(reader.read(input).view, insert([0, 0], "x")));
    const [before, after] = [await unzip(input), await unzip(output)];
    expect([...before.keys()].filter((name) => !before.get(name).equals(after.get(name)))).toEqual([
      "word/document.xml",
    ]);
    expect(after.get("word/document.xml").toString()).toContain(odd);
  });

  const asDefault = (xml) => xml.replace(/(<\/?)w:/g, "$1").replace(/xmlns:w=("[^"]+")/, "xmlns=$1");
  it.each([
    ["other prefixes and UTF-16", respellEveryWay],
    ["Word's namespace as the default, with no prefix", (bytes) => editPart(bytes, asDefault)],
    [
      "a prefix declared on a paragraph that is joined away",
      (bytes) =>
        editPart(bytes, (xml) =>
          xml
            .replace("<w:p><w:r>", `<w:p ${/xmlns:w="[^"]+"/.exec(xml)[0].replace(":w", ":q")}><q:r>`)
            .replace("</w:r>", "</q:r>"),
        ),
    ],
  ])("edits a file with %s", async (_, respell) => {
    const input = await respell((await open(p("a") + p("b"))).bytes);
    for (const [mode, after] of [
      ["tracked", p(goneMark(), "a") + p("b")],
      ["direct", p("ab")],
    ]) {
      const { output } = await referenceEngine.apply(
        input,
        applying(reader.read(input).view, { kind: "join-paragraphs" }, mode),
      );
      expect(lines((await open(after)).view, reader.read(output).view)).toEqual([]);
    }
  });
});
