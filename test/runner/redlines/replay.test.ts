import { describe, expect, it } from "vitest";
import { referenceEngine as reference } from "../../../src/engines/reference/reference.js";
import { Session } from "../../../src/runner/play/session.js";
import { replayRedline } from "../../../src/runner/redlines/replay.js";
import { summarizeRedlines } from "../../../src/workflows/redlines/report.js";
import { brokenEngines, ok, spoiling } from "../../support/broken-engines.js";
import * as x from "../../support/build.js";

const { p, r, ins, del, flag, mark, tbl, tr, tc, trPr } = x;
const replay = async (document, engine = reference) =>
  replayRedline("a.docx", await x.open(document), new Session(engine, x.reader, Infinity));
const declaring = (capabilities) => ({ ...reference, capabilities: { ...reference.capabilities, ...capabilities } });
const negotiated = p("Pay ", ins("net "), "in ", del("thirty"), ins("sixty"), " days", del(", or so"), ".");
const bothHeld = { reject: { status: "held" }, save: { status: "held" } };

describe("reality replay", () => {
  it.each([
    ["several changes to one paragraph", negotiated, { "insert-text": 1, "replace-text": 1, "delete-text": 1 }],
    ["text in a format of its own", p("a ", ins("b ", r("c", x.bold))), { "insert-text": 1, "format-run": 1 }],
    ["text after a link, and not in it", p(x.link("a"), ins("b"), "c"), { "insert-text": 1 }],
    ["text at the end of a link", p(x.link("a", ins("b")), "c"), { "insert-text": 1 }],
    ["text after a surrogate pair", p("\u{1d400}a", ins("b"), "c"), { "insert-text": 1 }],
    ["a split", p(mark(flag("ins")), "a") + p("b"), { "split-paragraph": 1 }],
    ["a join", p(mark(flag("del")), "a") + p("b"), { "join-paragraphs": 1 }],
    ["a deleted paragraph", p(mark(flag("del")), del("a")) + p("b"), { "delete-paragraph": 1 }],
    [
      "new paragraphs, in their order",
      p(mark(flag("ins"), x.center), ins("a")) + p(mark(flag("ins")), ins("b")) + p("c"),
      { "insert-paragraph": 2, "format-paragraph": 1 },
    ],
    [
      "a new paragraph before a table",
      p("a") + p(mark(flag("ins")), ins("b")) + tbl(tr("c")) + p(),
      { "insert-paragraph": 1 },
    ],
    [
      "rows",
      tbl(tr(trPr(flag("del")), "a"), tr("b"), tr(trPr(flag("ins")), tc(p(mark(flag("ins")), ins("c")), p(ins("d"))))) +
        p(),
      { "delete-row": 1, "insert-row": 1, "insert-paragraph": 1 },
    ],
    [
      "a change in a footnote",
      { body: p("a", x.noteReference()), footnotes: x.footnote(1, p("b", ins("c"))) },
      { "insert-text": 1 },
    ],
    ["a hyphen that does not break", p("a", ins(x.inRun("<w:noBreakHyphen/>"))), { "insert-text": 1 }],
    [
      "a style, which the view knows by name",
      {
        body: p(x.pPr(`<w:pStyle w:val="H1"/>${x.change("pPr")}`), "a"),
        styles: '<w:style w:type="paragraph" w:styleId="H1"><w:name w:val="heading 1"/></w:style>',
      },
      { "format-paragraph": 1 },
    ],
    [
      "the formats of two cells",
      tbl(tr(...["a", "b"].map((text) => tc(x.tcPr(`<w:noWrap/>${x.change("tcPr")}`), text)))) + p(),
      { "format-cell": 2 },
    ],
    [
      "a table under a new heading",
      p(mark(flag("ins")), ins("a")) + tbl(tr(trPr(flag("ins")), tc(p(mark(flag("ins")), ins("b"))))) + p("c"),
      { "insert-paragraph": 1, "insert-table": 1, "format-table": 1, "format-cell": 1 },
    ],
    [
      "one field in place of another",
      p("a", del(x.field("PAGE", "1")), ins(x.field("DATE", "2")), "b"),
      { "delete-field": 1, "insert-field": 1 },
    ],
  ])("makes %s again", async (_, document, edits) => {
    const result = await replay(document);
    expect(result).toMatchObject({ status: "replayed", misses: [], failures: [], checks: bothHeld });
    expect([result.edits, result.reproduced > 0]).toEqual([edits, true]);
  });

  it("names what no edit can express, and keeps it in the denominator", async () => {
    const result = await replay(negotiated + p("b", ins(x.inRun('<w:br w:type="page"/>'))));
    expect(result).toMatchObject({
      proposals: 4,
      reproduced: 3,
      misses: [{ cause: "inexpressible", reason: "inserts a page or column break" }],
    });
  });

  it("sends only what the engine declares, and goes on past the rest", async () => {
    const result = await replay(negotiated, declaring({ verbs: ["apply"], edits: ["insert-text"] }));
    expect(result).toMatchObject({
      reproduced: 1,
      checks: { reject: { status: "held" }, save: { status: "skipped" } },
    });
    expect(result.misses.map(({ cause }) => cause)).toEqual(["undeclared", "undeclared"]);
  });

  it("sends whole properties only to an engine that declares them", async () => {
    const result = await replay(p(r("a", `<w:caps/>${x.change("rPr")}`)), declaring({ properties: false }));
    expect([result.edits, result.misses]).toMatchObject([{}, [{ cause: "undeclared" }]]);
  });

  it("gives an engine that does nothing no score, and convicts it", async () => {
    const summary = summarizeRedlines([await replay(negotiated, { ...reference, apply: async (input) => ok(input) })]);
    expect(summary).toMatchObject({ verdict: "violated", proposals: 3, micro: 0, macro: 0 });
  });

  it("gives no verdict on an engine that refuses everything", async () => {
    const refusing = { ...reference, apply: async () => ({ status: "refused", reason: "no" }) };
    expect(summarizeRedlines([await replay(negotiated, refusing)])).toMatchObject({
      verdict: "inconclusive",
      micro: 0,
    });
  });

  it("counts other words as a miss", async () => {
    const result = await replay(
      negotiated,
      spoiling("apply", (xml) => xml.replace("sixty", "sixth")),
    );
    expect(result.misses).toMatchObject([{ cause: "different", text: "thirtysixty" }]);
  });

  it.each([
    ["makes every edit untracked", "reject"],
    ["says ok and does nothing", "reject"],
    ["drops tabs on saving", "save"],
  ])("catches an engine that %s", async (fault, check) => {
    const result = await replay(negotiated + p(x.inRun("<w:tab/>")), brokenEngines[fault]);
    expect([result.checks[check].status, summarizeRedlines([result]).verdict]).toEqual(["violated", "violated"]);
  });

  it("pools proposals for one rate, and averages documents for the other", async () => {
    const results = [
      await replay(negotiated),
      await replay(p(ins(x.inRun('<w:br w:type="page"/>')))),
      await replay(p("a")),
    ];
    expect(summarizeRedlines(results)).toMatchObject({ candidates: 2, admitted: 2, micro: 0.75, macro: 0.5 });
  });
});
