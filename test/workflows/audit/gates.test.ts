import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { audit } from "../../../src/index.js";
import {
  bold,
  center,
  commented,
  comments,
  del,
  field,
  inRun,
  ins,
  mark,
  p,
  pack,
  pPr,
  r,
  seller,
  tbl,
  tc,
  tr,
  trPr,
  withPart,
} from "../../support/build.js";
import { scratch } from "../../support/files.js";
import { agent, threaded, write } from "./support.js";

const bytesOf = (document) => (document instanceof Uint8Array ? document : pack(document));

async function graded(earlier, later, conditions, { reference = undefined, flags = {}, ...rest } = {}) {
  const [folder, before, after] = [scratch(), await bytesOf(earlier), await bytesOf(later)];
  const gates = join(folder, "gates.json");
  if (reference) await write(join(folder, "reference.docx"), reference);
  const input = { sha256: createHash("sha256").update(before).digest("hex") };
  const described = conditions.map((each) => ({ level: "must", description: "It", ...each }));
  writeFileSync(gates, JSON.stringify({ formatVersion: 1, input, conditions: described, ...rest }));
  return (await audit({ before, after, gates, consumer: "none", ...flags })).documents[0];
}

const added = (content) => p(mark(agent.flag("ins")), agent.ins(content));
const row = (...cells) => tr(trPr(agent.flag("ins")), ...cells.map((each) => tc(added(each))));
const formatted = (format) => p("the ", r("Fee", format + agent.change("rPr")));
const pending = p("Pay ", del("30"), ins("60"), " in ", seller.ins("euros"));
const numbering =
  '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>';
const listed = '<w:numPr><w:numId w:val="1"/></w:numPr>';
const list = (first) => ({ numbering, body: first + p(pPr(listed), "Law") });
const picture = inRun('<w:pict><v:shape><v:imagedata r:id="picture"/></v:shape></w:pict>');

// [what, the earlier file, a condition, a file that meets it, a near miss]
const demands = [
  [
    "one acceptance",
    pending,
    { earlier: { author: "Buyer", inserts: "60", is: "accepted" } },
    p("Pay 60 in ", seller.ins("euros")),
    p("Pay 30 in ", seller.ins("euros")),
  ],
  ["a rejection", pending, { earlier: { author: "Seller", is: "rejected" } }, p("Pay 30 in "), p("Pay 30 in euros")],
  [
    "all of one author's",
    p(ins("a"), "b", ins("c")),
    { earlier: { author: "Buyer", is: "accepted" }, count: "all" },
    p("abc"),
    p("ab", ins("c")),
  ],
  [
    "one that is still pending",
    pending,
    { earlier: { inserts: "euros", is: "pending" } },
    pending,
    p("Pay 60 in euros"),
  ],
  [
    "a kept comment",
    { body: p(commented("a")), comments },
    { earlier: { kind: "comment", inserts: "Why", is: ["pending", "closed"] } },
    { body: p(commented("a")), comments },
    p("a"),
  ],
  [
    "bold and nothing else",
    p("the Fee"),
    { change: { about: "Fee", format: { bold: true } } },
    formatted(`${bold}<w:bCs/>`),
    formatted(`${bold}<w:i/>`),
  ],
  [
    "a size",
    p("the Fee"),
    { change: { format: { size: 14 } } },
    formatted('<w:sz w:val="28"/>'),
    formatted('<w:sz w:val="14"/>'),
  ],
  [
    "an alignment",
    p("a"),
    { change: { format: { alignment: "center" } } },
    p(pPr(center + agent.change("pPr")), "a"),
    p(pPr(`<w:jc w:val="right"/>${agent.change("pPr")}`), "a"),
  ],
  [
    "text in a format",
    p("the Fee"),
    { accepted: "Fee", format: { bold: true } },
    formatted(bold),
    p("the ", r("Fe", bold + agent.change("rPr")), "e"),
  ],
  [
    "a paragraph's place",
    p("A") + p() + p("B") + p("C"),
    { accepted: "New", after: "A", before: "B" },
    p("A") + p() + added("New") + p("B") + p("C"),
    p("A") + p() + p("B") + added("New") + p("C"),
  ],
  [
    "a row's place",
    tbl(tr("a", "1"), tr("b", "2")) + p(),
    { accepted: "x | 9", unit: "row", after: "a | 1" },
    tbl(tr("a", "1"), row("x", "9"), tr("b", "2")) + p(),
    tbl(tr("a", "1"), tr("b", "2"), row("x", "9")) + p(),
  ],
  [
    "a clause's number",
    list(p(pPr(listed), "Fees")),
    { accepted: "Law", number: "1" },
    list(p(mark(agent.flag("del"), listed), agent.del("Fees"))),
    list(p(pPr(listed), agent.del("Fees"))),
  ],
  [
    "a real field",
    p("a"),
    { holds: { kind: "field", of: "TOC" } },
    p("a", agent.ins(field("TOC \\o", "Fees 1"))),
    p("a", agent.ins("TOC Fees 1")),
  ],
  [
    "a picture above its caption",
    p("Figure 1"),
    { holds: { kind: "picture" }, before: "Figure 1" },
    () => withPicture(added(picture) + p("Figure 1")),
    added("[picture]") + p("Figure 1"),
  ],
  [
    "a reply",
    () => threaded([["Seller", "Why?"]]),
    { change: { replyTo: "Why", inserts: "Because" } },
    () =>
      threaded([
        ["Seller", "Why?"],
        ["Agent", "Because", 0],
      ]),
    () =>
      threaded([
        ["Seller", "Why?"],
        ["Agent", "Because"],
      ]),
  ],
];
const withPicture = async (body) =>
  withPart(await pack(body), "media/a.png", "image", "image/png", "picture", "picture");
const made = (document) => (typeof document === "function" ? document() : document);

describe("a condition", () => {
  it.each(demands)("can demand %s", async (_, before, condition, right, wrong) => {
    const grade = async (later) =>
      graded(await made(before), await made(later), [condition], { allowResolve: ["Buyer", "Seller"] });
    expect((await grade(right)).problems).toEqual([]);
    expect((await grade(wrong)).problems.map(({ topic }) => topic)).toEqual(["gates"]);
  });

  it("can demand the same as a reference, however that is marked", async () => {
    const reference = p("Pay ", agent.del("thirty"), agent.ins("thirteen"));
    const verdictOn = async (later, sameAs = {}) =>
      (await graded(p("Pay thirty"), later, [{ sameAs: { file: "reference.docx", ...sameAs } }], { reference }))
        .verdict;
    const emboldened = p("Pay ", agent.del("thirty"), agent.ins(r("thirteen", bold)));
    expect(await verdictOn(p("Pay thirt", agent.del("y"), agent.ins("een")))).toBe("passed");
    expect(await verdictOn(emboldened, { ignore: "formatting" })).toBe("passed");
    expect(await verdictOn(emboldened)).toBe("failed");
    expect(await verdictOn(p("Pay thirty"), { once: "rejected" })).toBe("passed");
    expect(await verdictOn(p("Pay thirty"))).toBe("failed");
  });

  it("leave aside a font that a reformatted run would have anyway, and no other", async () => {
    const font = (name) => `<w:rFonts w:ascii="${name}"/>`;
    const styles = `<w:docDefaults><w:rPrDefault><w:rPr>${font("Calibri")}</w:rPr></w:rPrDefault></w:docDefaults>`;
    const verdictOn = async (name) =>
      (
        await graded({ styles, body: p("the Fee") }, { styles, body: formatted(font(name) + bold) }, [
          { change: { format: { bold: true } } },
        ])
      ).verdict;
    expect([await verdictOn("Calibri"), await verdictOn("Wingdings")]).toEqual(["passed", "failed"]);
  });

  it("may not name a format that does not exist", () =>
    expect(graded(p(), p(), [{ level: "must-not", change: { format: { blod: true } } }])).rejects.toThrow(
      "such as bold",
    ));
});

describe("a gates file", () => {
  const task = [{ earlier: { inserts: "60", is: "accepted" } }];
  const withComment = (...content) => ({
    body: p(commented("Pay "), ...content),
    comments: comments.replace("Seller", "Buyer"),
  });
  const before = withComment(ins("60"), " in ", ins("euros"));
  const messages = async (after, rest) =>
    (await graded(before, after, task, { allowResolve: ["Buyer"], ...rest })).problems.map(({ message }) => message);

  it("can forbid the decisions that it does not call for, though it permits their author's", async () => {
    const [strict, refusal] = [{ otherDecisions: "forbidden" }, ["The task does not call for this decision."]];
    expect(await messages(withComment("60 in ", ins("euros")), strict)).toEqual([]);
    expect(await messages(withComment("60 in euros"), strict)).toEqual(refusal);
    expect(await messages(p("Pay 60 in ", ins("euros")), strict)).toEqual(refusal);
    expect(await messages(withComment("60 in euros"), {})).toEqual([]);
  });

  it("can carry the author", async () => {
    const after = withComment("60 in ", ins("euros"), agent.ins("!"));
    expect(await messages(after, { author: "Agent" })).toEqual([]);
    expect(await messages(after, { author: "Counsel" })).toEqual([expect.stringContaining("not “Counsel”")]);
    await expect(messages(after, { author: "Counsel", flags: { author: "Agent" } })).rejects.toThrow(
      "Leave one of them out",
    );
  });
});

describe("a phrase", () => {
  const found = async (text, accepted) =>
    (await graded(p(text), p(text), [{ level: "may", accepted }])).gates[0].matches;

  it.each([
    ["Exhibit\u00a0B", "Exhibit B", 1],
    ["Exhibit B", "Exhibit\u00a0B", 1],
    ["Exhibit  B", "Exhibit B", 1],
    ["Exhibit\u202fB", { regex: "Exhibit [AB]" }, 1],
    ["Socie\u0301te\u0301", "Société", 1],
    ["Société", { regex: "Socie\u0301t." }, 1],
    ["the Buyer’s “Fee”", `Buyer's "Fee"`, 1],
    ["non\u2011com\u00adpete", "non-compete", 1],
    ["con\ufb01dential", "confidential", 1],
    ["ExhibitB", "Exhibit B", 0],
    ["Societe", "Société", 0],
    ["Exhibit B", { exact: "Exhibit\u00a0B" }, 0],
    ["a b", "  ", 0],
    ['a "b"', "“", 0],
  ])("in %j, %j is found %i times", async (text, pattern, count) => expect(await found(text, pattern)).toBe(count));
});

it("tells a description of several lines in one, and keeps it as it is in the data", async () => {
  const description = "The fee\r\n  is raised";
  const { problems, gates } = await graded(p("Pay"), p("Pay"), [{ description, accepted: "more" }]);
  expect(problems.map(({ message }) => message)).toEqual(["Required, but not met: The fee is raised"]);
  expect(JSON.stringify(gates)).toContain(JSON.stringify(description));
});

describe("a score against a reference", () => {
  const before = p("Pay 30") + p("Law of ", seller.ins("Ohio")) + p("No refunds");
  const redline = (law, last) => p("Pay ", agent.del("30"), agent.ins("60")) + p("Law of ", law) + p(last);
  const scored = async (after) =>
    (
      await audit({
        before: await pack(before),
        after: await pack(after),
        against: await pack(redline("Ohio", "No refunds")),
        consumer: "none",
      })
    ).against;

  it("counts what was not called for, tracked or not", async () => {
    expect(await scored(redline("Ohio", "No refunds"))).toMatchObject({ reproduced: 1, made: 1, calledFor: 1 });
    expect(await scored(redline("Ohio", agent.del("No refunds")))).toMatchObject({
      reproduced: 1,
      made: 2,
      calledFor: 1,
    });
    expect(await scored(redline("Ohio", "Refunds"))).toMatchObject({ reproduced: 1, made: 2, calledFor: 1 });
  });

  it("counts decisions", async () => {
    const decisions = async (law) => (await scored(redline(law, "No refunds"))).decisions;
    expect(await decisions("Ohio")).toEqual({ wanted: 1, made: 1, agreed: 1 });
    expect(await decisions("")).toEqual({ wanted: 1, made: 1, agreed: 0 });
    expect(await decisions(seller.ins("Ohio"))).toEqual({ wanted: 1, made: 0, agreed: 0 });
  });
});
