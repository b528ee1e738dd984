import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { xmlDiff } from "../../src/reports/xml-diff.js";
import { sentenceOf } from "../../src/results/excerpts/sentence.js";
import { sketchSchema, sketchText } from "../../src/results/excerpts/sketch.js";
import { spoiling } from "../support/broken-engines.js";
import { bold, del, footnote, ins, noteReference, open, p, pack, r, tbl, tr } from "../support/build.js";
import { editPart } from "../support/files.js";
import { applying } from "../support/requests.js";
import { caseOf } from "./support.js";

const drawn = async (...given) => {
  const { sketch } = await caseOf(...given);
  expect(sketchSchema.parse(JSON.parse(JSON.stringify(sketch)))).toEqual(sketch);
  return sketchText(sketch).slice(0, -1);
};
const onSaving = (from, to) => spoiling("save", (xml) => xml.replace(from, to));
const deleting = (view) => applying(view, { kind: "delete-text", at: [0, 4, 7] });

describe("a sketch", () => {
  it("marks the word that was lost, among its neighbours and no further", async () => {
    const document = ["One", "Two", "The net fee", "Four", "Five"].map((text) => p(text)).join("");
    expect(await drawn(onSaving("net ", ""), document)).toEqual([
      ...["expected", "  Two¶", "  The «net »fee¶", "  Four¶"],
      ...["actual", "  Two¶", "  The fee¶", "  Four¶"],
    ]);
  });

  it("shows the gravest difference, not the first", async () => {
    const document = p(r("Title", bold)) + p("a") + p("b") + p("c") + p("net fee");
    const engine = spoiling("save", (xml) => xml.replace(bold, "").replace("net ", ""));
    expect(await drawn(engine, document)).toEqual(["expected", "  c¶", "  «net »fee¶", "actual", "  c¶", "  fee¶"]);
  });

  it("shows an edit before, tracked, and as it was compared", async () => {
    const engine = spoiling("apply", (xml) => xml.replace(">net<", ">nut<"));
    expect(await drawn(engine, p("The net fee"), deleting)).toEqual([
      ...["before", "  The net fee¶", "tracked", "  The {-nut- Counsel} fee¶"],
      ...["expected (new revisions rejected)", "  The «net» fee¶"],
      ...["actual (new revisions rejected)", "  The «nut» fee¶"],
    ]);
  });

  it("says that an untracked edit is wrong once rejected, though it has nothing to reject", async () => {
    const engine = {
      ...referenceEngine,
      apply: (input, request) => referenceEngine.apply(input, { ...request, mode: "direct" }),
    };
    expect(await drawn(engine, p("The net fee"), deleting)).toContain("expected (new revisions rejected)");
  });

  it("draws tables, formats and authors", async () => {
    const document = tbl(tr("a", "b"), tr(`<w:tc>${p(r("c", bold), ins("d"), del("e"))}</w:tc>`, "f")) + p();
    expect(await drawn(onSaving(bold, ""), document)).toEqual([
      ...["expected", "  | b¶ |", "  | «*c*»{+d+ Buyer}{-e- Buyer}¶ | f¶ |"],
      ...["actual", "  | b¶ |", "  | «c»{+d+ Buyer}{-e- Buyer}¶ | f¶ |"],
    ]);
  });

  it("finds a difference in a note", async () => {
    const save = async (input) => ({
      status: "ok",
      output: await editPart(input, (xml) => xml.replace("net ", ""), "word/footnotes.xml"),
    });
    const document = { body: p("a", noteReference(7)), footnotes: footnote(7, p("net fee")) };
    const { sketch } = await caseOf({ ...referenceEngine, save }, document);
    expect([sketch.story, sketchText(sketch)[1]]).toEqual(["footnote 1", "  «net »fee¶"]);
  });

  it("cuts a long paragraph to the difference, and a long loss to its start", async () => {
    const words = "word ".repeat(2000);
    const [, long] = await drawn(onSaving("net ", ""), p(`${words}net ${words}`));
    expect(long).toMatch(/^ {2}….{20,100}«net ».{20,200}…$/);
    const lost = await drawn(onSaving(/<w:p>.*<\/w:p>/, "<w:p/>"), p("clause").repeat(1000));
    expect(lost.length).toBeLessThan(15);
  });

  it("shows where an edit was aimed when the engine threw", async () => {
    const engine = { ...referenceEngine, apply: () => Promise.reject(new Error("boom")) };
    const aimed = (view) => applying(view, { kind: "delete-text", at: [3, 0, 1] });
    const document = [..."abcdef"].map((text) => p(text)).join("");
    expect(await drawn(engine, document, aimed)).toEqual(["before", "  c¶", "  d¶", "  e¶"]);
  });
});

describe("the sentence", () => {
  const rejecting = { verb: "resolve", decision: "reject", select: { all: true } };
  const one = { kind: "ins", author: "de Vries", text: "net" };
  it.each([
    ["tracking the edits", undefined, 'Counsel deletes "net".'],
    ["rejecting all after tracking", rejecting, 'Counsel deletes "net", and the deletion is rejected.'],
    ["rejecting all revisions, a second time", rejecting, "All revisions are rejected, twice over."],
    [
      "rejecting others' revisions",
      { ...rejecting, select: { revisions: [one] } },
      `de Vries's insertion of "net" is rejected.`,
    ],
    ["saving", { verb: "save" }, "The document is opened and saved."],
    ["an impossible request (absent-text)", undefined, "The engine is sent a request that cannot be met: absent text."],
  ])("says what was asked on %s", async (during, request, sentence) => {
    const edit = deleting((await open(p("The net fee"))).view);
    expect(sentenceOf({ request: request ?? edit, played: [{ requests: [edit] }], violation: { during } })).toBe(
      sentence,
    );
  });
});

describe("the XML that differs", () => {
  const changed = (diff) => diff.parts.flatMap(({ lines }) => lines).filter(({ sign }) => "+-".includes(sign));
  const between = async (a, b, clues = []) => xmlDiff(await pack(a), await pack(b), clues);

  it("is a line for each tag, whatever the order of attributes, and even if it is malformed", async () => {
    const diff = await between(
      `<w:p a="1" b="2">${r("net")}<x/></w:p>`,
      `<w:p b="2" a="1">${r("nut")}<x></x></w:p><w:p>`,
    );
    expect(changed(diff).map(({ sign, text }) => sign + text.trim())).toEqual([
      '-<w:t xml:space="preserve">net</w:t>',
      '+<w:t xml:space="preserve">nut</w:t>',
      "+<w:p>",
    ]);
  });

  it("shows a lost xml:space only where it loses a space", async () => {
    const counts = [];
    for (const text of ["net", "net "])
      counts.push(changed(await between(p(text), p(text).replace(/ xml:space="\w+"/, ""))).length);
    expect(counts).toEqual([0, 2]);
  });

  it("is bounded, and keeps the change that the clues name", async () => {
    const many = (word) =>
      Array.from({ length: 200 }, (_, at) => p(`${word} ${at === 150 ? "needle" : at}`) + p()).join("");
    const diff = await between(many("net"), many("nut"), ["document", "needle"]);
    expect(diff.parts[0].lines.length).toBeLessThan(120);
    expect(diff.omitted).toBeGreaterThan(0);
    expect(changed(diff).filter(({ text }) => text.includes("needle"))).toHaveLength(2);
  });

  it("is nothing for an output that is no zip archive", async () => {
    expect(
      xmlDiff(await pack(p("a")), Buffer.from("not a zip archive at all, though long enough"), []),
    ).toBeUndefined();
  });
});
