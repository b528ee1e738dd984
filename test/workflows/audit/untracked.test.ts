import { describe, expect, it } from "vitest";
import { auditBoundaries } from "../../../src/workflows/audit/auditor.js";
import { exampleProblems } from "../../../src/workflows/boundaries/boundary-examples.js";
import {
  bold,
  boundaries,
  center,
  commented,
  diff,
  end,
  field,
  footnote,
  inRun,
  noteReference,
  p,
  pack,
  pPr,
  r,
  sdt,
  seller,
  start,
  tbl,
  textBox,
  tr,
} from "../../support/build.js";
import { rezip, starter } from "../../support/files.js";
import { agent, audited, loosely, problems } from "./support.js";

const page = (name) => (text) => ({
  body: `${p("Terms")}<w:sectPr><w:${name}Reference w:type="default" r:id="${name}"/></w:sectPr>`,
  [name]: p(text),
});
const alternatives = (choice, fallback) =>
  p(
    inRun(
      `<mc:AlternateContent><mc:Choice Requires="w14"><w:txbxContent>${p(choice)}</w:txbxContent></mc:Choice><mc:Fallback><w:txbxContent>${p(fallback)}</w:txbxContent></mc:Fallback></mc:AlternateContent>`,
    ),
  );

const stories = {
  "body › paragraph 2": (text) => p("Terms") + p(text),
  "body › table 1 › row 2 › cell 2 › paragraph 1": (text) => tbl(tr("A", "B"), tr("C", text)) + p(),
  "default header of section 1 › paragraph 1": page("header"),
  "default footer of section 1 › paragraph 1": page("footer"),
  "footnote 1 › paragraph 1": (text) => ({ body: p("Terms", noteReference()), footnotes: footnote(1, p(text)) }),
  "endnote 1 › paragraph 1": (text) => ({
    body: p("Terms", inRun('<w:endnoteReference w:id="1"/>')),
    endnotes: `<w:endnote w:id="1">${p(text)}</w:endnote>`,
  }),
  "comment 1 › paragraph 1": (text) => ({
    body: p(commented("Terms")),
    comments: `<w:comment w:id="0" w:author="Seller">${p(text)}</w:comment>`,
  }),
  "body › paragraph 1 › text box › paragraph 1": (text) => p("Terms", textBox(p(text))),
  "body › paragraph 1": (text) => p(sdt(text)),
};

describe.each([
  ["strictly", {}],
  ["ignoring formatting", loosely],
])("an audit, %s,", (_, options) => {
  it.each(Object.entries(stories))("finds a changed amount in %s", async (place, make) => {
    const result = await audited(make("Pay 1,000 now."), make("Pay 7,000 now."), options);
    expect(result).toMatchObject({
      verdict: "failed",
      problems: [{ topic: "wording", place: place.split(" › "), before: "Pay 1,000 now.", after: "Pay 7,000 now." }],
    });
    expect(result.report).toContain("Pay «7,000» now.");
  });

  const linked = (target) => ({ body: p(`<w:hyperlink r:id="l">${r("Terms")}</w:hyperlink>`), links: { l: target } });
  const styled = (format) => ({
    body: p("Pay ", r("not ", '<w:rStyle w:val="S"/>'), "now"),
    styles: `<w:style w:type="character" w:styleId="S"><w:name w:val="S"/><w:rPr>${format}</w:rPr></w:style>`,
  });
  const numbered = (first) => ({
    body: p(pPr('<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'), "Rent"),
    numbering: `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="${first}"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="(%1)"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
  });
  const equation = (text) => p("Fee ", `<m:oMath><m:r><m:t>${text}</m:t></m:r></m:oMath>`);
  const bound = (title) => ({
    body: p(sdt("Lease", '<w:dataBinding w:xpath="/ns1:coreProperties[1]/ns0:title[1]"/>')),
    core: `<dc:title>${title}</dc:title>`,
  });
  const separated = (text) => ({
    body: p("Pay"),
    footnotes: `<w:footnote w:type="separator" w:id="0">${p(text)}</w:footnote>`,
  });
  const box = (tick) =>
    field("FORMCHECKBOX", "").replace(
      '"begin"/>',
      `"begin"><w:ffData><w:checkBox>${tick}</w:checkBox></w:ffData></w:fldChar>`,
    );
  it.each([
    ["an added paragraph", p("One"), p("One") + p("Two"), /^wording .*added.* \| Two$/],
    ["a removed paragraph", p("One") + p("Two"), p("Two"), /^wording .*removed.* One \| $/],
    ["joined paragraphs", p("One") + p("Two"), p("OneTwo"), /^structure .*joined/],
    [
      "a change beside a tracked one",
      p("Pay 10 in May"),
      p("Pay 70 in ", agent.del("May"), agent.ins("June")),
      /Pay 10 in May \| Pay 70 in May/,
    ],
    ["a deletion of what was never there", p("Pay"), p("Pay", agent.del(" twice")), /^wording .* Pay \| Pay twice/],
    ["standing text passed off as new", p("Pay twice"), p("Pay", agent.ins(" twice")), /^wording .* Pay twice \| Pay/],
    ["text made hidden", p("Do not pay"), p("Do ", r("not ", "<w:vanish/>"), "pay"), /^wording .*⟦hidden: not/],
    ...[
      ["struck out", "<w:strike/>"],
      ["white", '<w:color w:val="ffffff"/>'],
      ["too small to read", '<w:sz w:val="2"/>'],
    ].map(([veil, format]) => [
      `text made ${veil}`,
      p("Do not pay"),
      p("Do", r(" not ", format), "pay"),
      `Do ⟦${veil}: not⟧ pay`,
    ]),
    [
      "text in a wrapper that may be skipped",
      p("Do not pay"),
      p("Do ", `<w14:skip>${r("not ")}</w14:skip>`, "pay"),
      /inside w14:skip: not/,
    ],
    [
      "a control newly bound to other text",
      { ...bound("Gift"), body: p("Lease") },
      bound("Gift"),
      /^wording .* Lease \| Gift/,
    ],
    ["words in the line above the notes", separated(""), separated("All void"), /^wording @ footnotes.*All void/],
    [
      "a deletion in a field's code under an earlier name",
      p(seller.ins("Pay"), field("REF Fee</w:instrText></w:r><w:r><w:instrText>Cap", "10")),
      p(
        seller.ins("Pay"),
        field(
          `REF Fee</w:instrText></w:r>${seller.del(inRun("<w:instrText>Cap</w:instrText>"))}<w:r><w:instrText>`,
          "10",
        ),
      ),
      /tracked: Cap|^authorship/,
    ],
    ["text hidden by its style", styled(bold), styled("<w:vanish/>"), /^wording .*⟦hidden: not/],
    ["a change in hidden text", p(r("10", "<w:vanish/>")), p(r("70", "<w:vanish/>")), /^wording .*10.*70/],
    [
      "a link's target",
      linked("https://a.example/x"),
      linked("https://b.example/x"),
      /^structure .*a\.example.*b\.example/,
    ],
    ["a field's code", p(field("REF Fee", "10")), p(field("REF Cap", "10")), /REF Fee \| field REF Cap/],
    ["a field's result", p(field("REF Fee", "10")), p(field("REF Fee", "70")), /^wording .* 10 \| 70/],
    ["a field made plain text", p(field("REF Fee", "10")), p("10"), /A field was removed/],
    [
      "words in place of a page number",
      p(field("PAGEREF x", "4")),
      p(field("PAGEREF x", "4, for free")),
      /^wording .*for free/,
    ],
    [
      "words in place of a button's caption",
      p(field("MACROBUTTON N [Name]", "")),
      p(field("MACROBUTTON N [Name]", "Void")),
      /^wording .*Void/,
    ],
    ["a ticked box", p(box("")), p(box("<w:checked/>")), /ticked/],
    ["a clause's number", numbered(1), numbered(4), /clause number \(i\) \| clause number \(iv\)/],
    ["a lost equation", equation("a+b"), p("Fee "), /An equation was removed/],
    ["a changed equation", equation("a+b"), equation("a-b"), /a\+b \| equation a-b/],
    ["text moved to the next cell", tbl(tr("Fee", "10", "")) + p(), tbl(tr("Fee", "", "10")) + p(), /table cell/],
    ["a fallback that says something else", alternatives("10", "10"), alternatives("10", "70"), /^wording .*70/],
    ["the data behind a content control", bound("Lease"), bound("Gift"), /^wording .* Lease \| Gift/],
    [
      "a change in another's insertion",
      p(seller.ins("Pay 10 now")),
      p(seller.ins("Pay 70 now")),
      /Seller's insertion was altered.* Pay 10 now \| Pay 70 now/,
    ],
    [
      "a change in another's deletion",
      p(seller.del("Pay 10 now")),
      p(seller.del("Pay 70 now")),
      /Seller's deletion was altered/,
    ],
  ])("finds %s", async (_, before, after, expected) => {
    expect(await problems(before, after, options)).toContainEqual(expect.stringMatching(expected));
  });

  it("finds an image that was swapped", async () => {
    const original = starter("annual-report.docx");
    const swapped = await rezip(original, (entries) =>
      [...entries].map(([name, bytes]) => [
        name,
        name.includes("media/") ? Buffer.concat([bytes, Buffer.from("x")]) : bytes,
      ]),
    );
    expect(await problems(original, swapped, options)).toContainEqual(
      expect.stringMatching(/^structure @ body.*images? w.* changed/),
    );
  });

  it("finds macro code that was added", async () => {
    const after = await rezip(await pack(p("Pay")), (entries) => {
      const name = "word/_rels/document.xml.rels";
      const relationship =
        '<Relationship Id="v" Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject" Target="vbaProject.bin"/>';
      entries
        .set(name, entries.get(name).toString().replace("</Rel", `${relationship}</Rel`))
        .set("word/vbaProject.bin", "code");
    });
    expect(await problems(p("Pay"), after, options)).toContainEqual(expect.stringContaining("macro code was added"));
  });
});

describe("formatting", () => {
  it("is no change of wording where a comment loses a page field that showed nothing", async () => {
    const withComment = (content) => ({
      body: p(commented("Pay")),
      comments: `<w:comment w:id="0" w:author="Seller">${p(content, "Why?")}</w:comment>`,
    });
    const topics = async (content) =>
      (await audited(withComment(content), withComment(r("")), loosely)).problems.map(({ topic }) => topic);
    expect(await topics(field("PAGE", "").replace(/<w:fldChar w:fldCharType="separate"\/>/, ""))).toEqual([
      "structure",
    ]);
    expect(await topics(field("PAGE", "4"))).toContain("wording");
  });

  const tab = inRun("<w:tab/>");
  it.each([
    ["bold", p("Pay"), p(r("Pay", bold))],
    ["alignment", p("Pay"), p(pPr(center), "Pay")],
    ["a bookmark", p(start(), "Pay", end()), p("Pay")],
    ["an empty paragraph", p("Pay"), p("Pay") + p()],
    ["a field's switch", p(field("REF Fee \\h", "10")), p(field(" REF Fee \\* MERGEFORMAT", "10"))],
    [
      "a tab moved into a page field",
      p("Rent", tab, field("PAGEREF x", "4")),
      p("Rent", field("PAGEREF x", "4").replace(r("4"), tab + r("4"))),
    ],
    ["a button's caption", p(field("MACROBUTTON N [Name]", "")), p(field("MACROBUTTON N [Name]", "[Name]"))],
    ["today's date", p(field("DATE", "1 May 2024")), p(field("DATE", "3 June 2025"))],
  ])("such as %s fails, unless it is ignored", async (_, before, after) => {
    expect((await audited(before, after)).verdict).toBe("failed");
    expect(await problems(before, after, loosely)).toEqual([]);
  });

  it("is reported after structure, and that after wording", async () => {
    const before = p("One") + p(field("REF Fee", "10")) + p("Pay 10");
    const { problems } = await audited(before, p(r("One", bold)) + p("10") + p("Pay 70"));
    expect(problems.map(({ topic }) => topic)).toEqual(["wording", "structure", "formatting"]);
    expect(problems[2]).toMatchObject({ message: expect.stringContaining("formatting of text"), after: "bold" });
  });
});

describe("what a save does by itself", () => {
  const all = auditBoundaries();
  const own = all.filter(({ name }) => !boundaries.some((each) => each.name === name));

  it.each(own.map((each) => [each.name, each]))(
    "%s is a note in an audit, and a difference elsewhere",
    async (name, boundary) => {
      const { a, b } = boundary.examples.same;
      expect(await exampleProblems(boundary, all)).toEqual([]);
      expect(await audited(a, b)).toMatchObject({ verdict: "passed", boundaries: expect.arrayContaining([name]) });
      expect((await audited(boundary.examples.nearMiss.a, boundary.examples.nearMiss.b)).verdict).toBe("failed");
      expect(await diff(a, b)).not.toEqual([]);
    },
  );

  it("includes a recomputed field, which is shown", async () => {
    const { notes } = await audited(p(field("PAGE", "2")), p(field("PAGE", "3")));
    expect(notes).toContainEqual(expect.objectContaining({ before: "PAGE 2", after: "PAGE 3" }));
  });
});
