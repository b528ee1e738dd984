// Each tolerance for a new object, beside the worst fault that it must not let through.

import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { fixtures } from "../../src/generators/programs/payloads.js";
import { applyVariants } from "../../src/oracles/model/apply.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { defectsAdded } from "../../src/oracles/validity/defects.js";
import { addressAt } from "../../src/runner/play/eligible.js";
import { casesOn } from "../runner/shrink/support.js";
import { spoiling } from "../support/broken-engines.js";
import { inRun, ins, link, open, p, pack, seller } from "../support/build.js";
import { rezip } from "../support/files.js";

/** The findings of one round, in which each XML part of every edit's output is changed. */
async function findings(edit, change, document = p("Pay now")) {
  const apply = async (input, request) => {
    const reply = await referenceEngine.apply(input, request);
    if (reply.status !== "ok") return reply;
    const output = await rezip(reply.output, (entries) =>
      [...entries].map(([name, content]) => [name, name.endsWith(".xml") ? change(content.toString()) : content]),
    );
    return { status: "ok", output };
  };
  const [start, end] = edit.kind === "add-comment" ? [0, 3] : edit.kind === "insert-table" ? [0, 7] : [4, 4];
  const round = (view) => [
    { ...edit, at: addressAt(view, { story: "body", part: "word/document.xml", paragraph: 0, start, end }) },
  ];
  const cases = await casesOn(await pack(document), { ...referenceEngine, apply }, [round]);
  return cases.map(({ description }) => description.violation.law);
}

const point = { attach: "previous", text: "quarterly" };
const edits = {
  note: { kind: "insert-note", type: "footnote", ...point },
  comment: { kind: "add-comment", text: "quarterly" },
  link: { kind: "insert-hyperlink", url: "https://example.com/", ...point },
  control: { kind: "insert-control", tag: "party", ...point },
  table: { kind: "insert-table", rows: [["quarterly"]] },
  picture: { kind: "insert-image", attach: "previous", png: fixtures.png, width: 9000, height: 9000 },
  field: { kind: "insert-field", instruction: " PAGE ", ...point },
};
const formatted = (properties) => (xml) =>
  xml.replace(/<w:r>(<w:t[^>]*> ?quarterly)/, `<w:r><w:rPr>${properties}</w:rPr>$1`);
const replacing = (from, to) => (xml) => xml.replace(from, to);

describe("a new comment on a phrase with forty bookmarks", () => {
  const forty = (make) => Array.from({ length: 40 }, (_, at) => make(100 + at)).join("");
  const starts = forty((id) => `<w:bookmarkStart w:id="${id}" w:name="Mark${id}"/>`);
  const crowded = p(
    starts,
    "Pay",
    forty((id) => `<w:bookmarkEnd w:id="${id}"/>`),
    " now",
  );
  const anchors = {
    start: /<w:commentRangeStart [^>]*>/,
    end: /<w:commentRangeEnd [^>]*>/,
    reference: /<w:r>(?:<w:rPr>(?:(?!<w:r>).)*?<\/w:rPr>)?<w:commentReference [^>]*><\/w:r>/,
  };
  /** Moves each anchor to just before what is named. */
  const moving = (places) => (xml) =>
    Object.entries(places).reduce((all, [anchor, place]) => {
      const [own] = anchors[anchor].exec(all) ?? [""];
      return all.replace(own, "").replace(place, `${own}$&`);
    }, xml);
  const [startOf, endOf] = ["Start", "End"].map((side) => (id) => `<w:bookmark${side} w:id="${id}"`);

  it("may have its anchors anywhere among theirs", async () => {
    const among = moving({ start: startOf(117), end: endOf(105), reference: endOf(131) });
    expect(await findings(edits.comment, among, crowded)).toEqual([]);
  });

  it.each([
    ["end after more text", { end: "</w:p>", reference: "</w:p>" }],
    ["start after its text", { start: endOf(102), end: endOf(105), reference: endOf(131) }],
    ["have its reference before its end", { end: endOf(131), reference: endOf(105) }],
  ])("may not %s", async (_, places) => {
    expect(await findings(edits.comment, moving(places), crowded)).toContain("effect");
  });

  it("has one variant in the model, however many anchors lie beside it", async () => {
    const { view } = await open(crowded);
    const at = addressAt(view, { story: "body", part: "word/document.xml", paragraph: 0, start: 0, end: 3 });
    const request = { verb: "apply", mode: "tracked", author: "Buyer", date: "", edits: [{ ...edits.comment, at }] };
    expect([...applyVariants(view, request, policyOf(), [], 0)]).toHaveLength(1);
  });
});

describe("a new object", () => {
  it.each([
    ["note", formatted('<w:sz w:val="18"/>'), formatted("<w:vanish/>")],
    ["note", formatted('<w:lang w:val="fr-CA"/>'), formatted('<w:sz w:val="2"/>')],
    ["comment", formatted('<w:rFonts w:ascii="Arial"/>'), formatted("<w:strike/>")],
    ["link", formatted('<w:color w:val="0563C1"/>'), formatted('<w:color w:val="FFFFFF"/>')],
    ["link", replacing("<w:hyperlink ", '$&w:history="1" '), replacing("<w:hyperlink ", '$&w:anchor="other" ')],
    [
      "control",
      replacing("<w:sdtPr>", '$&<w:alias w:val="Party"/>'),
      replacing("</w:sdtPr>", '<w:lock w:val="sdtContentLocked"/>$&'),
    ],
    ["table", replacing('w:w="0" w:type="auto"', 'w:w="5000" w:type="pct"'), formatted("<w:vanish/>")],
    [
      "table",
      replacing("</w:tcPr>", '<w:vAlign w:val="top"/>$&'),
      replacing("</w:tcPr>", '<w:shd w:val="solid" w:color="000000"/>$&'),
    ],
    ["picture", replacing('name="Picture"', 'name="Logo"'), replacing('name="Picture"', '$& hidden="1"')],
    ["picture", replacing("<a:stretch", "<a:srcRect/>$&"), replacing("<a:xfrm", '$& rot="10800000"')],
  ])("such as a %s may have the engine's defaults, and nothing that harms it", async (name, harmless, harmful) => {
    expect([await findings(edits[name], harmless), await findings(edits[name], harmful)]).toEqual([[], ["effect"]]);
  });

  it("may not hide behind a style", async () => {
    const styles = (inside) =>
      `<w:style w:type="character" w:styleId="N"><w:name w:val="Note"/><w:rPr>${inside}</w:rPr></w:style>`;
    const under = (inside) =>
      findings(edits.note, formatted('<w:rStyle w:val="N"/>'), { body: p("Pay now"), styles: styles(inside) });
    expect([await under("<w:i/>"), await under("<w:vanish/>")]).toEqual([[], ["effect"]]);
  });

  it("may not renumber the notes", async () => {
    const setting = (inside) =>
      findings(
        edits.note,
        replacing(
          /<w:settings([^>]*?)(\/>|><\/w:settings>)/,
          `<w:settings$1><w:footnotePr>${inside}</w:footnotePr></w:settings>`,
        ),
        { body: p("Pay now"), settings: "" },
      );
    expect([await setting('<w:numFmt w:val="decimal"/>'), await setting('<w:numStart w:val="9"/>')]).toEqual([
      [],
      ["effect"],
    ]);
  });

  it("may be written in two runs", async () => {
    const blue = '<w:rPr><w:color w:val="0563C1"/></w:rPr>';
    const halves = replacing(/<w:r>(<w:t[^>]*>)quarterly/, `<w:r>${blue}$1quart</w:t></w:r><w:r>${blue}$1erly`);
    const code = replacing(/(<w:instrText[^>]*>) PAGE /, "$1PA</w:instrText></w:r><w:r>$1GE");
    expect([await findings(edits.link, halves), await findings(edits.field, code)]).toEqual([[], []]);
  });
});

describe("a document that asks for names to be removed", () => {
  it("may get an anonymous author, and not another person", async () => {
    const signed = (name) =>
      findings({ kind: "insert-text", ...point }, replacing("Author 0", name), {
        body: p("Pay now"),
        settings: "<w:removePersonalInformation/>",
      });
    expect([await signed("Author"), await signed("Seller")]).toEqual([[], ["attribution"]]);
  });
});

describe("an inherited defect", () => {
  const added = async (before, after) =>
    defectsAdded((await open(before)).defects, (await open(after)).defects).map(({ rule }) => rule);
  const stranded = (text) => inRun(`<w:delText>${text}</w:delText>`);

  it("excuses no second one of its kind", async () => {
    expect(await added(p(ins(link("a"))), p(ins(link("a")), seller.ins(link("b"))))).toEqual([
      "hyperlink-inside-revision",
    ]);
    expect(await added(p(stranded("ab")), p(stranded("ab"), stranded("c")))).toEqual(["deleted-text-outside-deletion"]);
    expect(await added(p(ins(ins("a"))), p(ins(ins("a")), seller.ins(seller.ins("b"))))).toEqual(["same-type-nesting"]);
  });

  it("is still one under another id", async () => {
    const twice = (id) => p(ins("a"), "x", seller.ins("b")).replace(/w:id="\d+"/g, `w:id="${id}"`);
    expect([await added(twice(1), twice(2)), await added(twice(1), twice(2) + twice(3))]).toEqual([
      [],
      ["duplicate-id", "duplicate-id"],
    ]);
  });

  it("is still one when an edit splits it", async () => {
    expect(await added(p(stranded("ab")), p(stranded("a"), "x", stranded("b")))).toEqual([]);
    expect(await added(p(ins(ins("ab"))), p(ins(ins("a")), "x", ins(ins("b"))))).toEqual([]);
  });
});

describe("harm that a plain save does too", () => {
  it("excuses the same harm in an edit, and no other of its family", async () => {
    const tabless = (xml) => xml.replaceAll("<w:tab/>", "");
    const faults = async (inEdits) => {
      const engine = { ...spoiling("apply", inEdits), save: spoiling("save", (xml) => tabless(xml)).save };
      const round = (view) => [
        {
          kind: "insert-text",
          attach: "previous",
          text: "a\tb",
          at: addressAt(view, { story: "body", part: "word/document.xml", paragraph: 0, start: 1, end: 1 }),
        },
      ];
      const cases = await casesOn(await pack(p("Pay") + p("You shall", inRun("<w:tab/>"))), engine, [round]);
      return cases.flatMap(({ description }) => description.violation.details.map(({ what }) => what));
    };
    expect(await faults((xml) => xml.replace("shall", ""))).toEqual(["tab lost", "words lost"]);
  });
});
