import { describe, expect, it } from "vitest";
import { explore, policyOf, switches } from "../../src/oracles/model/policy.js";
import { Predictor, perform } from "../../src/oracles/model/predict.js";
import { strayRevision } from "../../src/oracles/model/stray.js";
import {
  bold,
  by,
  center,
  change,
  commented,
  comments,
  del,
  end,
  flag,
  fldChar,
  footnote,
  ins,
  lines,
  link,
  mark,
  noteReference,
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
  textBox,
  tr,
  trPr,
} from "../support/build.js";
import { applying, mine } from "../support/requests.js";
import { bytesOf, decisionsOf, wordRules } from "../support/word-rules.js";

const earlier = by("Counsel", 2);

const acceptAll = { verb: "resolve", decision: "accept", select: { all: true } };
const gone = () => mark(flag("del"));
const range = (id) => [
  `<w:customXmlInsRangeStart w:id="${id}" w:author="Buyer"/>`,
  `<w:customXmlInsRangeEnd w:id="${id}"/>`,
];

const power = (control) =>
  `<m:oMath><m:r><m:t>y</m:t></m:r><m:sSup><m:sSupPr><m:ctrlPr>${control}</m:ctrlPr></m:sSupPr><m:e><m:r><m:t>x</m:t></m:r></m:e><m:sup/></m:sSup></m:oMath>`;
const cells = (...own) => tbl("<w:tblGrid><w:gridCol/><w:gridCol/></w:tblGrid>", tr(...own)) + p();

// The rules that have no recorded answer. switch: [before, result under its second answer, the edit if it is not accept-all]
const disputed = {
  lastParagraph: [p(textBox(p("a") + p(gone(), del("b")))), p(textBox(p("a")))],
  emptiedBlockControl: [sdt(p(gone(), del("a"))) + p("b"), p("b")],
  structureWithText: [p(power(flag("del"))), p(power(""))],
  markedWrapper: [
    p(range(1)[0], `<w:smartTag w:element="x">${range(1)[1]}${r("a")}${range(2)[0]}</w:smartTag>`, range(2)[1]),
    p("a"),
  ],
  tornRange: [p(del(start(), "a"), "b", end()), p("b", start(), end())],
  fieldRemains: [p(del(fldChar("begin")), fldChar("separate"), del(fldChar("end"))), p(fldChar("separate"))],
  fieldResult: [p(del(fldChar("begin"), fldChar("separate")), "4", del(fldChar("end"))), p()],
  removedColumn: [
    cells(tc(p("a")), tc(tcPr(flag("cellDel")), p())),
    cells(tc(tcPr('<w:gridSpan w:val="2"/>'), p("a"))),
  ],
  recordUnderDirectEdit: [
    `${p("a")}<w:sectPr>${change("sectPr")}</w:sectPr>`,
    `${p("a")}<w:sectPr><w:vAlign w:val="center"/>${change("sectPr", '<w:vAlign w:val="top"/>')}</w:sectPr>`,
    { kind: "format-section", format: { verticalAlignment: "center" } },
    "direct",
  ],
  reformatDate: [
    p(r("a", bold + earlier.change("rPr"))),
    p(r("a", `${bold}<w:i/>${earlier.change("rPr")}`)),
    { kind: "format-run", format: { italic: true } },
  ],
  ownInsertion: [p(earlier.ins("a")), p(earlier.ins(mine.del("a"))), { kind: "delete-text" }],
  mergedCellText: [tbl(tr(tc(tcPr(flag("cellMerge", 'w:vMerge="cont"')), "a"))), tbl(tr(tc(tcPr("<w:vMerge/>"), p())))],
};

async function mismatches(predictor, before, after, edit, mode) {
  const [input, output] = [await open(before), await open(after)];
  const { comparisons } = predictor.predict(
    input.view,
    edit ? applying(input.view, edit, mode) : acceptAll,
    output.view,
  );
  return comparisons.flatMap(({ expected, actual }) => lines(expected, actual, "after-edit"));
}

describe("a disputed rule", () => {
  it.each(Object.keys(disputed))("%s is asked about, and its other answer gives another document", async (name) => {
    const [before, after, edit, mode] = disputed[name];
    const [{ view }, expected] = [await open(before), await open(after)];
    const under = (choices) =>
      perform(view, edit ? applying(view, edit, mode) : acceptAll, policyOf({ emptiedBookmark: "kept", ...choices }));
    expect(lines(expected.view, under({}))).not.toEqual([]);
    expect(lines(expected.view, under({ [name]: switches[name][1] }))).toEqual([]);
  });

  it("is one of those, or is asked about in a case of Word's rules", async () => {
    const asked = new Set(Object.keys(disputed));
    for (const rule of Object.values(wordRules)) {
      const { view } = reader.read(await bytesOf(rule.before));
      for (const decision of decisionsOf(rule))
        for (const { choices } of explore({}, (policy) =>
          perform(view, { verb: "resolve", decision, select: { authors: ["Buyer"] } }, policy),
        ))
          for (const name of Object.keys(choices)) asked.add(name);
    }
    expect(Object.keys(switches).filter((name) => !asked.has(name))).toEqual([]);
  });

  it("is open on striking one's own insertion only for an engine that declares the habit", async () => {
    const struck = disputed.ownInsertion;
    expect(await mismatches(new Predictor(["strikes-own-insertions"]), ...struck)).toEqual([]);
    expect(await mismatches(new Predictor(), ...struck)).not.toEqual([]);
  });

  it("may go either way, but only one way in a lifecycle", async () => {
    const [before, removed] = disputed.fieldResult;
    const predictor = new Predictor();
    expect(await mismatches(predictor, before, removed)).toEqual([]);
    expect(await mismatches(predictor, before, removed)).toEqual([]);
    expect(await mismatches(predictor, before, p("4"))).not.toEqual([]);
    expect(await mismatches(new Predictor(), before, p("4"))).toEqual([]);
  });

  // Each gives a document with `content` in its place, which is tracked as removed, stays, or is gone.
  const places = {
    row: (content, state, after) => {
      const own = { removed: tr(trPr(flag("del")), tc(p(content))), stays: tr(tc(p(content))), gone: "" }[state];
      return { body: tbl(own, tr("b")) + p("c", after) };
    },
    cell: (content, state, after) => {
      const own = { removed: tc(tcPr(flag("cellDel")), p(content)), stays: tc(p(content)), gone: "" }[state];
      return { body: tbl(tr(own + tc(p("b")))) + p("c", after) };
    },
    note: (content, state, after) => ({
      body: p({ removed: del(noteReference()), stays: noteReference(), gone: "" }[state], "c", after),
      footnotes: state === "gone" ? "" : footnote(1, p(content)),
    }),
    "text box": (content, state, after) => ({
      body: p({ removed: del(textBox(p(content))), stays: textBox(p(content)), gone: "" }[state], "c", after),
    }),
  };
  it.each(Object.keys(places))("has a comment go with its removed %s, and not be anchored elsewhere", async (name) => {
    const document = (content, state, after = "", text = comments) => ({
      ...places[name](content, state, after),
      comments: text,
    });
    const problems = (before, after) => mismatches(new Predictor(), before, after);
    const [removed, stays] = ["removed", "stays"].map((state) => document(commented("a"), state));
    expect(await problems(removed, document("", "gone", "", ""))).toEqual([]);
    expect(await problems(removed, document("", "gone", commented()))).not.toEqual([]);
    expect(await problems(stays, stays)).toEqual([]);
    expect(await problems(stays, document("a", "stays", commented()))).not.toEqual([]);
  });
});

it("does not call a header kept that was unused before, and is resolved", async () => {
  const [before, after] = [await open({ body: p(), header: p(ins("a")) }), await open({ body: p(), header: p("a") })];
  expect(new Predictor().predict(before.view, acceptAll, after.view).departures).toEqual([]);
});

describe("a fresh edit", () => {
  const replace = { kind: "replace-text", at: [0, 4, 10], text: "thirteen" };
  const sentence = p("Pay thirty.");
  const insert = { kind: "insert-text", at: [0, 1], attach: "previous", text: "x" };
  const after = { kind: "insert-paragraph", position: "after", text: "x" };

  const reference = '<w:r><w:commentReference w:id="0"/></w:r>';
  const emboldened = (text) => r(text, bold + mine.change("rPr"));
  const picture = "<w:r><w:rPr><w:noProof/></w:rPr><w:pict><v:rect/></w:pict></w:r>";
  const automatic = '<w:spacing w:beforeAutospacing="1" w:afterAutospacing="1"/>';
  const span = '<w:gridSpan w:val="2"/>';
  const wide = tr(trPr("<w:tblHeader/>"), tc(tcPr(`${span}<w:noWrap/>`), p(pPr(center), "a")));
  const newRow = (cell) =>
    tr(trPr(mine.flag("ins")), `<w:tc>${cell}${p(mark(mine.flag("ins")), mine.ins("x"))}</w:tc>`);

  // name: [before, edit, a spelling that passes, a near miss]
  const latitude = {
    "may be marked more finely": [
      sentence,
      replace,
      p("Pay thirt", mine.del("y"), mine.ins("een"), "."),
      p("Pay thirt", mine.ins("een"), "."),
    ],
    "may be marked more coarsely": [
      sentence,
      replace,
      p(mine.del("Pay thirty."), mine.ins("Pay thirteen.")),
      p(mine.del("Pay thirty"), mine.ins("Pay thirteen.")),
    ],
    "may keep what the old and new text share, with its revisions": [
      p(ins("a b")),
      { kind: "replace-text", at: [0, 1, 3], text: " c" },
      p(ins("a ", mine.del("b")), mine.ins("c")),
      p(ins("a ", mine.del("b"), "c")),
    ],
    "may strike a comment's reference with its paragraph, but not drop it": [
      { body: p(commented("a")) + p("b"), comments },
      { kind: "delete-paragraph" },
      {
        body: p(mark(mine.flag("del")), commented(mine.del("a")).replace(reference, mine.del(reference))) + p("b"),
        comments,
      },
      { body: p(mark(mine.flag("del")), mine.del("a")) + p("b"), comments },
    ],
    "may retype the pending word that it touches, and no other": [
      p(ins("ab cd")),
      insert,
      p(ins(mine.del("ab")), mine.ins("axb"), ins(" cd")),
      p(ins(mine.del("ab cd")), mine.ins("axb cd")),
    ],
    "may retype a part of that word, letter for letter": [
      p(ins("abc")),
      insert,
      p(ins("a", mine.del("b")), mine.ins("xb"), ins("c")),
      p(ins("a", mine.del("b")), mine.ins("xc"), ins("c")),
    ],
    "may put the insertion first": [
      sentence,
      replace,
      p("Pay ", mine.ins("thirteen"), mine.del("thirty"), "."),
      p("Pay", mine.ins("thirteen"), " ", mine.del("thirty"), "."),
    ],
    "may nest in another's insertion": [p(ins("ab")), insert, p(ins("a", mine.ins("x"), "b")), p(ins("axb"))],
    "may take either neighbour's format": [
      p("a", r("b", bold)),
      insert,
      p("a", mine.ins(r("x", bold)), r("b", bold)),
      p("a", mine.ins(r("x", "<w:i/>")), r("b", bold)),
    ],
    "must take some neighbour's format": [
      p(r("ab", bold)),
      insert,
      p(r("a", bold), mine.ins(r("x", bold)), r("b", bold)),
      p(r("a", bold), mine.ins("x"), r("b", bold)),
    ],
    "may fall on either side of what has no width": [
      p("a", start(), link("b"), end()),
      insert,
      p("a", start(), link(mine.ins("x"), "b"), end()),
      p("a", start(), link("b", mine.ins("x")), end()),
    ],
    "may write bold as off": [
      p(r("a", bold)),
      { kind: "format-run", format: { bold: false } },
      p(r("a", `<w:b w:val="0"/>${mine.change("rPr", bold)}`)),
      p(r("a", `<w:b w:val="0"/>${mine.change("rPr")}`)),
    ],
    "may grow the author's own insertion, and no one else's": [
      p(earlier.ins("a"), ins("b")),
      insert,
      p(earlier.ins("ax"), ins("b")),
      p(earlier.ins("a"), ins("xb")),
    ],
    "may format the author's own insertion without a record, and nothing else": [
      p(earlier.ins("a"), "b"),
      { kind: "format-run", format: { bold: true } },
      p(earlier.ins(r("a", bold)), r("b", bold + mine.change("rPr"))),
      p(earlier.ins(r("a", bold)), r("b", bold)),
    ],
    "may copy a neighbour's pending format change, but not make one up": [
      p(r("a", bold + change("rPr"))),
      insert,
      p(r("a", bold + change("rPr")), mine.ins(r("x", bold + change("rPr")))),
      p(r("a", bold + change("rPr")), mine.ins(r("x", bold + change("rPr", "<w:i/>")))),
    ],
    "takes over another's pending format change, and is not credited to them": [
      p(r("a", bold + change("rPr"))),
      { kind: "format-run", format: { italic: true } },
      p(r("a", `${bold}<w:i/>${mine.change("rPr")}`)),
      p(r("a", `${bold}<w:i/>${change("rPr")}`)),
    ],
    "may format deleted text inside its range, but not beyond": [
      p("a", del("x"), "b", del("y")),
      { kind: "format-run", format: { bold: true } },
      p(emboldened("a"), del(emboldened("x")), emboldened("b"), del("y")),
      p(emboldened("a"), del("x"), emboldened("b"), del(emboldened("y"))),
    ],
    "may take the format of a drawing beside it": [
      p("a", picture),
      insert,
      p("a", picture, mine.ins(r("x", "<w:noProof/>"))),
      p("a", picture, mine.ins(r("x", bold))),
    ],
    "may switch off what overrides its spacing, and no other": [
      p(pPr(automatic), "a"),
      { kind: "format-paragraph", format: { spacingAfter: 60 } },
      p(pPr(`<w:spacing w:beforeAutospacing="1" w:after="60"/>${mine.change("pPr", automatic)}`), "a"),
      p(pPr(`<w:spacing w:after="60"/>${mine.change("pPr", automatic)}`), "a"),
    ],
    "may set a format for complex scripts too": [
      p("a"),
      { kind: "format-run", format: { bold: true } },
      p(r("a", `${bold}<w:bCs/>${mine.change("rPr")}`)),
      p(r("a", `${bold}<w:iCs/>${mine.change("rPr")}`)),
    ],
    "may give a new paragraph no format, but not a foreign one": [
      p(pPr(center), "a") + p("b"),
      after,
      p(pPr(center), "a") + p(mark(mine.flag("ins")), mine.ins("x")) + p("b"),
      p(pPr(center), "a") + p(mark(mine.flag("ins"), "<w:keepNext/>"), mine.ins("x")) + p("b"),
    ],
    "may give a new row less format, but not other columns": [
      tbl(wide) + p(),
      { kind: "insert-row", position: "after", cells: ["x"] },
      tbl(wide, newRow(tcPr(span))) + p(),
      tbl(wide, newRow("")) + p(),
    ],
    "may put a new paragraph's mark last": [
      p("a") + p("b"),
      after,
      p("a") + p(mark(mine.flag("ins")), mine.ins("x")) + p("b"),
      p("a") + p(mine.ins("x")) + p("b"),
    ],
  };

  it.each(Object.entries(latitude))("%s", async (_, [before, edit, passes, nearMiss]) => {
    expect(await mismatches(new Predictor(), before, passes, edit)).toEqual([]);
    expect(await mismatches(new Predictor(), before, nearMiss, edit)).not.toEqual([]);
  });

  it("made directly, may take along deleted text inside its range, but not outside", async () => {
    const [before, edit] = [p("a", del("x"), "b", del("y"), "c"), { kind: "delete-text", at: [0, 0, 2] }];
    expect(await mismatches(new Predictor(), before, p(del("y"), "c"), edit, "direct")).toEqual([]);
    expect(await mismatches(new Predictor(), before, p("c"), edit, "direct")).not.toEqual([]);
  });

  it("may not retype a paragraph that it has no business in", async () => {
    const { view } = await open(p("ab") + p("c"));
    const expected = perform(view, applying(view, insert), policyOf());
    const strayIn = async (body) => strayRevision(view, expected, (await open(body)).view);
    expect(await strayIn(p(mine.del("ab"), mine.ins("axb")) + p("c"))).toBeUndefined();
    expect(await strayIn(p("a", mine.ins("x"), "b") + p(mine.del("c"), mine.ins("c")))).toMatchObject({
      path: ["body", "paragraph 2"],
    });
  });
});
