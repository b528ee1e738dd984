import { describe, expect, it } from "vitest";
import { defectsAdded, severities } from "../../src/oracles/validity/defects.js";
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
  link,
  mark,
  moveFrom,
  noteReference,
  open,
  p,
  pack,
  pPr,
  r,
  reader,
  seller,
  start,
  tbl,
  tc,
  textBox,
  tr,
  trPr,
  withPart as withExtraPart,
} from "../support/build.js";
import { editPart, rezip } from "../support/files.js";

const withPart =
  (name, change, document = { body: p(), styles: "", core: "" }) =>
  async () =>
    editPart(await pack(document), change, name);
const types = (change) => withPart("[Content_Types].xml", change);
const relationships = (change) => withPart("word/_rels/document.xml.rels", change);
const same = ins("a");
const w15 = "http://schemas.microsoft.com/office/word/2012/wordml";

const extent = (cx) =>
  inRun(
    `<w:drawing><wp:inline><wp:extent cx="${cx}" cy="9"/><wp:docPr id="1" name="a"/><a:graphic><a:graphicData uri="x"/></a:graphic></wp:inline></w:drawing>`,
  );
const withId = (id) => `<w:p w14:paraId="${id}"/>`;
const thread = (parent, body) => async () =>
  withExtraPart(
    await pack({
      body,
      comments: [0, 1]
        .map((id) => `<w:comment w:id="${id}" w:author="A">${withId(`0000000${id + 1}`)}</w:comment>`)
        .join(""),
    }),
    "commentsExtended.xml",
    "http://schemas.microsoft.com/office/2011/relationships/commentsExtended",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml",
    `<commentsEx xmlns="${w15}" xmlns:w15="${w15}"><commentEx w15:paraId="00000002" w15:paraIdParent="${parent}"/></commentsEx>`,
  );
const bothAnchored = p(commented("a"), inRun('<w:commentReference w:id="1"/>'));

const defective = {
  "property-without-value": p(r("a", "<w:vertAlign/>")),
  "not-a-number": p(r("a", '<w:sz w:val="NaN"/>')),
  "broken-drawing": p(extent("9.5")),
  "invalid-core-property": { body: p(), core: "<dcterms:created>1/2/2024</dcterms:created>" },
  "invalid-package-entry": types((xml) =>
    xml.replace("</Types>", '<Override PartName="/word/media/" ContentType="image/png"/></Types>'),
  ),
  "wrong-relationship-type": { body: p('<w:hyperlink r:id="styles"/>'), styles: "" },
  "paragraph-id-range": withId("80000000"),
  "reply-without-anchor": thread("00000001", p(commented("a"))),
  "unknown-attribute": p(r("a", '<w:b w:value="1"/>')),
  "missing-attribute": p(pPr("<w:jc/>")),
  "invalid-value": p(pPr('<w:jc w:val="middle"/>')),
  "unexpected-element": p(r("a", center)),
  "missing-element": p(r("a", change("rPr").replace(/<w:rPr\/>|<w:rPr><\/w:rPr>/, ""))),
  "unexpected-text": "<w:p>a</w:p>",
  "repeated-format": p(r("a", bold + bold)),
  "repeated-identifier": p(extent(9), extent(9)),
  "missing-definition": p(pPr('<w:numPr><w:numId w:val="7"/></w:numPr>')),
  "broken-thread": thread("00000009", bothAnchored),
  "unreferenced-comment": { body: p(), comments },
  "malformed-xml": withPart("docProps/core.xml", (xml) => xml.slice(0, -3)),
  "ignorable-prefix-undeclared": withPart("word/document.xml", (xml) =>
    xml.replace("<w:document", '<w:document mc:Ignorable="w14 w16du"'),
  ),
  "no-content-type": async () => rezip(await pack(p()), (entries) => void entries.set("word/media/a.png", "x")),
  "wrong-content-type": types((xml) => xml.replace("styles+xml", "numbering+xml")),
  "duplicate-content-type": types((xml) => xml.replace(/<Default[^>]*>/, "$&$&")),
  "duplicate-relationship-id": relationships((xml) => xml.replace(/<Relationship [^>]*>/, "$&$&")),
  "dangling-relationship-id": p('<w:hyperlink r:id="nothing"/>'),
  "missing-part": relationships((xml) => xml.replace("styles.xml", "gone.xml")),
  "missing-note": p(noteReference()),
  "missing-comment": p(commented("a")),
  "deleted-text-outside-deletion": p(moveFrom(inRun("<w:delText>a</w:delText>"))),
  "revision-inside-run": p(inRun(flag("ins"))),
  "hyperlink-inside-revision": p(ins(link("a"))),
  "same-type-nesting": p(ins(seller.ins("a"))),
  "revision-without-author": p(ins("a").replace(' w:author="Buyer"', "")),
  "revision-id": p(ins("a").replace(/w:id="\d+"/, 'w:id="first"')),
  "revision-date": p(ins("a").replace("T10:00:00Z", " at ten")),
  "cell-without-final-paragraph": tbl(tr(tc(p(), tbl(tr("a"))))),
  "empty-table": tbl(),
  "misplaced-element": p(p("a")),
  "repeated-properties": p(r("a", change("rPr") + change("rPr"))),
  "comment-range-without-reference": { body: p(commented("a").replace(/<w:r><w:commentReference.*/, "")), comments },
  "duplicate-id": p(same, "b", same),
  "live-text-in-deletion": p(del("a").replaceAll("delText", "t")),
  "deleted-final-mark": p(mark(flag("del"))),
  "unreferenced-note": { body: p(), footnotes: footnote(1, p("a")) },
  "unpaired-range": p(start()),
  "unbalanced-field": p(fldChar("begin")),
  "property-order": p(pPr(`${center}<w:keepNext/>`)),
  "unpreserved-space": p(inRun("<w:t>a </w:t>")),
};

const rulesOf = async (document) =>
  reader.read(await (typeof document === "function" ? document() : pack(document))).defects.map(({ rule }) => rule);

describe("validity", () => {
  it.each(Object.keys(severities))("finds %s, and nothing else", async (rule) => {
    const alongside = /without-(anchor|reference)$/.test(rule) ? ["unreferenced-comment"] : [];
    expect(new Set(await rulesOf(defective[rule]))).toEqual(new Set([...alongside, rule]));
  });

  it.each([
    ["an insertion in a text box in an insertion", p(ins(textBox(p(ins("a")))))],
    ["a whole number as a picture's size", p(extent(9))],
    ["the highest paragraph id", withId("7FFFFFFF")],
    ["a reply with its own reference", thread("00000001", bothAnchored)],
    ["no list", p(pPr('<w:numPr><w:numId w:val="0"/></w:numPr>'))],
    ["a deleted field", p(del(field("PAGE", "3")))],
    ["a deleted row's last mark", tbl(tr(trPr(flag("del")), tc(p(mark(flag("del")))))) + p()],
    ["a bookmark between rows", tbl(tr(tc(p(start()))), end()) + p()],
    ["run properties in any order", p(r("a", `<w:i/>${bold}`))],
    [
      "separator notes that the settings name",
      {
        body: p(),
        footnotes: `<w:footnote w:type="separator" w:id="0">${p()}</w:footnote>`,
        settings: '<w:footnotePr><w:footnote w:id="0"/></w:footnotePr>',
      },
    ],
  ])("passes %s", async (_, document) => {
    expect(await rulesOf(document)).toEqual([]);
  });

  it("lets a control share its id with its own moved copy, and with no other", async () => {
    const control = (content) =>
      `<w:sdt><w:sdtPr><w:id w:val="7"/></w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
    const source = `<w:customXmlMoveFromRangeStart w:id="900" w:author="A"/>${control('<w:customXmlMoveFromRangeEnd w:id="900"/>')}`;
    expect(await rulesOf(p(source, control("")))).toEqual([]);
    expect(await rulesOf(p(source, control(""), control("")))).toEqual(["repeated-identifier"]);
  });

  it("names the table, row and paragraph of a defect", async () => {
    const { defects } = await open(p() + tbl(tr("a"), tr("b", tc(p(), p(pPr("<w:jc/>"))))) + p());
    expect(defects.map(({ place }) => place())).toEqual([["table 1", "row 2", "cell 2", "paragraph 2"]]);
  });

  it("does not ask an embedded chunk to be XML", async () => {
    const chunk = (type) => async () => {
      const bytes = await relationships((xml) => xml.replace("/styles", `/${type}`))();
      return editPart(bytes, () => "PK not XML", "word/styles.xml");
    };
    expect(await rulesOf(chunk("aFChunk"))).toEqual([]);
    expect(await rulesOf(chunk("customXml"))).toEqual(["malformed-xml"]);
  });

  it("holds against an output only what its input lacked", async () => {
    const other = seller.ins("c");
    const [before, after] = [await open(p(same, "b", same)), await open(p(same, "b", same, other, "d", other))];
    expect(defectsAdded(before.defects, before.defects)).toEqual([]);
    expect(defectsAdded(before.defects, after.defects)).toMatchObject([
      { rule: "duplicate-id", subject: /w:id="(\d+)"/.exec(other)[1] },
    ]);
  });
});

describe("the reader refuses", () => {
  const main = (change) => withPart("word/document.xml", change);
  const patched = (change) => async () => {
    const bytes = await rezip(await pack(p("Pay")), (entries) => void entries.set("word/Document.xmm", "x"));
    return Buffer.from(change(bytes.toString("latin1")), "latin1");
  };

  it.each([
    ["an empty file", async () => Buffer.alloc(0), "the file is empty"],
    ["plain text", async () => Buffer.from("Pay in thirty days, or else there is interest."), "not a zip"],
    ["a truncated zip", patched((zip) => zip.slice(0, -30)), "truncated"],
    ["a bad checksum", patched((zip) => zip.replace("Pay", "Pat")), "word/document.xml fails its checksum"],
    ["one entry twice", patched((zip) => zip.replaceAll("xmm", "xml")), "in the zip twice"],
    [
      "an entry with two names",
      async () => {
        const bytes = await rezip(await pack(p()), (entries) => void entries.set("é.xml", "<a/>"));
        const names = ["ab.xml", "cd.xml", "ab.xml", "cd.xml"];
        return Buffer.from(
          bytes.toString("latin1").replaceAll("Ã©.xml", () => names.shift()),
          "latin1",
        );
      },
      "ab.xml is also named cd.xml",
    ],
    ["a spreadsheet", main(() => "<workbook/>"), "a spreadsheet"],
    ["an unclosed tag", main((xml) => xml.replace("</w:p>", "")), "not well-formed"],
    ["a bare ampersand", main((xml) => xml.replace("<w:p>", "<w:p>R&D")), "not well-formed"],
    [
      "an undeclared prefix",
      main((xml) => xml.replace("<w:p>", '<w:p w16:x="1">')),
      "prefix w16 is used but not declared",
    ],
    [
      "one attribute under two prefixes",
      main((xml) => xml.replace("<w:p>", '<w:p xmlns:a="urn:x" xmlns:b="urn:x" a:y="1" b:y="2">')),
      "given twice",
    ],
    ["a DTD", main((xml) => xml.replace("?>", '?><!DOCTYPE x [<!ENTITY a "b">]>')), "DTD"],
    ["endless nesting", main((xml) => xml.replace("<w:p>", `<w:p>${"<a>".repeat(5000)}`)), "nest over"],
  ])("%s", async (_, make, message) => {
    const bytes = await make();
    expect(() => reader.read(bytes)).toThrow(message);
  });
});
