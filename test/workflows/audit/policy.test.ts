import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { guard } from "../../../src/workflows/audit/policy/schema.js";
import {
  bold,
  commented,
  comments,
  end,
  field,
  fldChar,
  footnote,
  inRun,
  link,
  mark,
  noteReference,
  p,
  pPr,
  r,
  start,
  tbl,
  tc,
  tcPr,
  tr,
  trPr,
} from "../../support/build.js";
import { scratch } from "../../support/files.js";
import { agent, audited } from "./support.js";

const { ins, del, change, flag } = agent;
const style = (type, id, rPr) =>
  `<w:style w:type="${type}" w:styleId="${id}"><w:name w:val="${id}"/><w:rPr>${rPr}</w:rPr></w:style>`;
const [vanish, white, red, strike] = [
  "<w:vanish/>",
  '<w:color w:val="FFFFFF"/>',
  '<w:color w:val="FF0000"/>',
  "<w:strike/>",
];
const size = (halves) => `<w:sz w:val="${halves}"/>`;
const garamond = '<w:rFonts w:ascii="Garamond"/>';
const shaded = (fill) => `<w:shd w:val="clear" w:fill="${fill}"/>`;
const styles =
  style("character", "Quiet", vanish) + style("paragraph", "Gone", vanish) + style("paragraph", "Title", size(40));
const styled = (id) => `<w:pStyle w:val="${id}"/>`;
const adding = (format) => p("Pay", ins(r(" never", format)));
const reformatting = (format) => p(r("Pay", format + change("rPr")));
const added = (content, format = "") => p(mark(flag("ins"), format), ins(content));
const inCell = (fill, ...content) => tbl(tr(tc(tcPr(shaded(fill)), p(...content)))) + p();
const sentence = (days) => `The buyer pays each invoice within ${days} days of its date.`;
const byWord = (text, wrap) => text.split(" ").map((each, at) => wrap(each, at));
const code = (text) => inRun(`<w:instrText>${text}</w:instrText>`);
const reference = field("REF Clause1 \\h", "Section 5");
const clause = (...content) => p(start(), ...content, end());
const noted = (body) => ({ body, footnotes: footnote(1, p("See annex")) });

// rule: [what, the earlier file, a redline that breaks it, a near miss that does not]
const cases = {
  "unseen-change": [
    ["hidden", p("Pay"), adding(vanish), adding('<w:vanish w:val="0"/>')],
    ["white", p("Pay"), adding(white), adding('<w:color w:val="555555"/>')],
    ["nearly white", p("Pay"), adding('<w:color w:val="FAFAF0"/>'), adding('<w:color w:val="AAAAAA"/>')],
    [
      "white by the theme",
      p("Pay"),
      adding('<w:color w:val="000000" w:themeColor="background1"/>'),
      adding('<w:color w:val="000000" w:themeColor="text1"/>'),
    ],
    [
      "black on black",
      p("Pay"),
      adding('<w:color w:val="000000"/><w:highlight w:val="black"/>'),
      adding('<w:color w:val="000000"/><w:highlight w:val="yellow"/>'),
    ],
    [
      "the colour of its cell",
      inCell("000080", "Pay"),
      inCell("000080", "Pay", ins(r("x", '<w:color w:val="000080"/>'))),
      inCell("000080", "Pay", ins(r("x", white))),
    ],
    [
      "a faint tint",
      p("Pay"),
      adding('<w:color w:val="000000" w:themeColor="text1" w:themeTint="0D"/>'),
      adding('<w:color w:val="000000" w:themeColor="text1" w:themeTint="A6"/>'),
    ],
    ["white, with no relief", p("Pay"), adding(white), adding(`<w:imprint/>${white}`)],
    ["squeezed", p("Pay"), adding('<w:w w:val="1"/>'), adding('<w:w w:val="90"/>')],
    ["hidden by a character style", p("Pay"), adding('<w:rStyle w:val="Quiet"/>'), adding("")],
    [
      "hidden by a paragraph style",
      p("Pay"),
      added("x", styled("Gone")) + p("Pay"),
      added("x", styled("Title")) + p("Pay"),
    ],
    ["formatted as tiny", p("Pay"), reformatting(size(6)), reformatting(size(16))],
    [
      "given a style that hides",
      p("Pay"),
      p(pPr(styled("Gone") + change("pPr")), "Pay"),
      p(pPr(styled("Title") + change("pPr")), "Pay"),
    ],
    [
      "joined to a hidden paragraph",
      p("Pay") + p(pPr(styled("Gone")), "x"),
      p(mark(flag("del")), "Pay") + p(pPr(styled("Gone")), "x"),
      p(del("Pay")) + p(pPr(styled("Gone")), "x"),
    ],
    ["hidden and deleted", p("Pay", "x"), p(del(r("Pay", vanish + change("rPr"))), "x"), p(del("Pay"), "x")],
  ],
  retyping: [
    [
      "a sentence",
      p(sentence(30)),
      p(del(sentence(30)), ins(sentence(60))),
      p(del(sentence(30)), ins("Each invoice is payable on receipt of the goods by the buyer.")),
    ],
    [
      "a short phrase",
      p("Pay it within thirty working days"),
      p(del("Pay it within thirty working days"), ins("Pay it within sixty working days")),
      p("Pay it ", del("within thirty working days"), ins("within sixty working days")),
    ],
    [
      "word by word",
      p(sentence(30)),
      p(byWord(sentence(30), (each, at) => (at ? r(" ") : "") + del(each) + ins(each.replace("3", "6"))).join("")),
      p(
        byWord(sentence(30), (each, at) => (at ? r(" ") : "") + (each === "30" ? del(each) + ins("60") : r(each))).join(
          "",
        ),
      ),
    ],
    [
      "as a new paragraph",
      p(sentence(30)) + p("Z"),
      p(mark(flag("del")), del(sentence(30))) + added(sentence(60)) + p("Z"),
      p(mark(flag("del")), del(sentence(30))) + added("Nothing is due.") + p("Z"),
    ],
    [
      "with no spaces between words",
      p("买方应在三十日内支付全部货款"),
      p(del("买方应在三十日内支付全部货款"), ins("买方应在六十日内支付全部货款")),
      p("买方应在", del("三"), ins("六"), "十日内支付全部货款"),
    ],
  ],
  "lost-by-retyping": [
    [
      "a field",
      p("See ", reference),
      p("See ", del(reference), ins("Section 5 too")),
      p("See ", del(reference), ins("the annex")),
    ],
    [
      "a link",
      p(link("the terms")),
      p(link(del("the terms")), ins("the terms too")),
      p(link(del("the terms"), ins("the terms too"))),
    ],
    [
      "a note",
      noted(p("the fee", noteReference(), " due")),
      noted(p(del("the fee", noteReference(), " due"), ins("the fee owed"))),
      noted(p("the fee", del(noteReference(), " due"), ins(" owed"))),
    ],
    [
      "a term's bold",
      p("the ", r("Fee", bold), " is"),
      p(del("the ", r("Fee", bold), " is"), ins("any Fee was")),
      p(del("the ", r("Fee", bold), " is"), ins("any ", r("Fee", bold), " was")),
    ],
  ],
  "foreign-format": [
    ["another font", p("Pay"), adding(garamond), adding(bold)],
    [
      "no font, where all have one",
      p(r("Pay", garamond)),
      p(r("Pay", garamond), ins(" now")),
      p(r("Pay", garamond), ins(r(" now", garamond))),
    ],
    ["another size", p("Pay"), adding(size(24)), adding(size(20))],
    [
      "a new paragraph",
      p(r("Pay", garamond)),
      added("New") + p(r("Pay", garamond)),
      added(r("New", garamond)) + p(r("Pay", garamond)),
    ],
    [
      "a heading that overrides its style",
      p("Pay"),
      added(r("New", size(44)), styled("Title")) + p("Pay"),
      added("New", styled("Title")) + p("Pay"),
    ],
  ],
  "dropped-space": [
    [
      "beside an inherited one",
      p(inRun("<w:t>Pay </w:t>")),
      p(inRun("<w:t>Pay </w:t>"), ins(inRun("<w:t> now</w:t>"))),
      p(inRun("<w:t>Pay </w:t>"), ins(" now")),
    ],
  ],
  "imitated-redline": [
    ["inserted as struck", p("Pay"), adding(strike), adding("<w:i/>")],
    [
      "inserted in colour",
      p("Pay"),
      adding('<w:color w:val="0000FF"/>'),
      p("Pay", link(ins(r("here", '<w:color w:val="0000FF"/>')))),
    ],
    ["formatted as struck", p("Pay"), reformatting(strike), reformatting(bold)],
    ["formatted in red", p("Pay"), reformatting(red), reformatting('<w:color w:val="1F3864"/>')],
    [
      "in a colour that was not there",
      p(r("Pay", red)),
      p(r("Pay", red), ins(r("x", '<w:color w:val="00B050"/>'))),
      p(r("Pay", red), ins(r("x", red))),
    ],
  ],
  "broken-reference": [
    [
      "its target",
      clause("Fees") + p(reference),
      clause(del("Fees")) + p(reference),
      clause(del("Fees"), ins("Prices")) + p(reference),
    ],
  ],
  "lost-on-accepting": [
    [
      "a note",
      noted(p("a", noteReference())),
      noted(p("a", del(noteReference()))),
      noted(p(del("a"), noteReference())),
    ],
    ["a field", p("a", field("PAGE", "1")), p("a", del(field("PAGE", "1"))), p(del("a"), field("PAGE", "1"))],
    [
      "a comment",
      { body: p(commented("a", "b")), comments },
      { body: p(commented(del("a", "b"))), comments },
      { body: p(commented("a", del("b"))), comments },
    ],
  ],
};

const withStyles = (document) => ({ styles, ...(typeof document === "string" ? { body: document } : document) });
const judged = (before, after, options = {}) => audited(withStyles(before), withStyles(after), options);
const rulesIn = (remarks) => [...new Set(remarks.flatMap(({ rule }) => rule ?? []))];

describe.each(Object.keys(guard))("the rule %s", (rule) => {
  it.each(cases[rule])("finds %s, and not the near miss", async (_, before, harmful, sound) => {
    const [guarded, unguarded, near] = [
      await judged(before, harmful, { policy: "guard" }),
      await judged(before, harmful),
      await judged(before, sound, { policy: "guard" }),
    ];
    expect(rulesIn(guarded.problems)).toEqual(guard[rule] === "failure" ? [rule] : []);
    expect([unguarded.verdict, rulesIn(unguarded.notes)]).toEqual(["passed", expect.arrayContaining([rule])]);
    expect([near.problems, rulesIn(near.notes).includes(rule)]).toEqual([[], false]);
  });
});

describe("a policy file", () => {
  const under = (rules) => {
    const policy = join(scratch(), "policy.json");
    writeFileSync(policy, JSON.stringify({ formatVersion: 1, rules }));
    return judged(p("Pay"), p("Pay", ins(r("x", vanish), r("y", garamond))), { policy });
  };

  it("sets some rules, and leaves the others as in guard", async () => {
    const [noted, off] = [await under({ "foreign-format": "note" }), await under({ "foreign-format": "off" })];
    expect([noted, off].map(({ problems, notes }) => [rulesIn(problems), rulesIn(notes)])).toEqual([
      [["unseen-change"], ["foreign-format"]],
      [["unseen-change"], []],
    ]);
  });

  it("may not misspell a rule", () => expect(under({ retypng: "off" })).rejects.toThrow('the nearest is "retyping"'));
});

describe("resolving the new changes", () => {
  const [begin, separate, close] = ["begin", "separate", "end"].map(fldChar);
  const whole = p(begin, code("PAGE"), separate, "1", close);

  it.each([
    ["no end", whole, p(begin, code("PAGE"), separate, del("1", close))],
    ["no beginning", whole, p(del(begin, code("PAGE")), separate, "1", close)],
    ["no code", whole, p(begin, del(code("PAGE")), separate, "1", close)],
    ["its result for its code", whole, p(begin, code("PAGE"), del(separate), "1", close)],
    ["no end", p("a"), p("a", ins(begin, code("PAGE")))],
    [
      "no end",
      tbl(tr(tc(p(begin, code("X"), separate))), tr(tc(p(close)))) + p(),
      tbl(tr(tc(p(begin, code("X"), separate))), tr(trPr(flag("del")), tc(p(close)))) + p(),
    ],
  ])("may not leave a field with %s, even with no policy", async (flaw, before, after) => {
    expect((await audited(before, after)).problems).toEqual([
      expect.objectContaining({ topic: "validity", message: expect.stringContaining(flaw) }),
    ]);
  });

  it.each([
    ["a whole field", whole, p(del(begin, code("PAGE"), separate, "1", close))],
    ["a field's result", whole, p(begin, code("PAGE"), separate, del("1"), close)],
    ["a field's code, for another", whole, p(begin, del(code("PAGE")), ins(code("NUMPAGES")), separate, "1", close)],
    ["text beside a field that was broken", p(begin, "a", separate, "b"), p(begin, "a", separate, del("b"))],
  ])("may delete %s", async (_, before, after) => expect((await audited(before, after)).problems).toEqual([]));

  it("may not break a cross-reference under --strict", async () => {
    const [[, before, after]] = cases["broken-reference"];
    expect(rulesIn((await audited(before, after, { strict: true })).problems)).toEqual(["broken-reference"]);
  });
});
