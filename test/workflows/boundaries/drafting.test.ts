import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { boundarySchema } from "../../../src/oracles/boundaries/schema.js";
import { saveCase } from "../../../src/results/cases/store.js";
import { exampleProblems } from "../../../src/workflows/boundaries/boundary-examples.js";
import { draftBoundary } from "../../../src/workflows/boundaries/draft.js";
import { loadRecorded } from "../../../src/workflows/boundaries/recorded.js";
import { caseOf, writeRun } from "../../reports/support.js";
import { ok, spoiling } from "../../support/broken-engines.js";
import { bold, boundaries, center, inRun, ins, link, p, pack, pPr, r, tbl, tr } from "../../support/build.js";
import { laws } from "../../support/cli.js";
import { scratch } from "../../support/files.js";
import { applying } from "../../support/requests.js";

const x = 'xmlns:x="urn:x"';
const secret = p("Confidential");
const saving = (document) => ({ ...referenceEngine, save: async () => ok(await pack(document)) });

async function drafted(...given) {
  const folder = scratch();
  saveCase(folder, await caseOf(...given));
  return draftBoundary("drafted", loadRecorded(folder), boundaries);
}

describe("a boundary drafted from a case", () => {
  const lang = (value) => `<w:lang w:val="${value}"/>`;
  const zoom = (percent) => ({ body: secret, settings: `<w:zoom w:percent="${percent}"/>` });
  const indented = (attributes) => p(pPr(`<w:ind ${attributes}/>`), "Confidential");
  it.each([
    [
      "a private attribute, whatever its value",
      [secret, secret.replace("<w:p>", `<w:p ${x} x:stamp="7">`)],
      { rule: "drop-attribute", attributes: ["{urn:x}stamp"], on: ["w:p"] },
    ],
    [
      "one value for another",
      [zoom(90), zoom(100)],
      { rule: "rewrite-value", on: ["w:zoom"], attribute: "w:percent", from: "100", to: "90" },
    ],
    [
      "one value of one attribute",
      [indented('w:left="720"'), indented('w:left="720" w:firstLine="0"')],
      {
        rule: "drop-attribute",
        attributes: ["w:firstLine"],
        on: ["w:ind"],
        when: { attribute: "w:firstLine", equals: "0" },
      },
    ],
    [
      "every value, where they vary",
      [p("a") + p("b"), p(r("a", lang("de"))) + p(r("b", lang("fr")))],
      { rule: "drop-attribute", attributes: ["w:val"], on: ["w:lang"] },
    ],
    [
      "an element with one value",
      [
        tbl(tr(`<w:tc>${secret}</w:tc>`)) + p(),
        tbl(tr(`<w:tc><w:tcPr><w:vAlign w:val="top"/></w:tcPr>${secret}</w:tc>`)) + p(),
      ],
      { rule: "drop-element", elements: ["w:vAlign"], inside: ["w:tcPr"], when: { attribute: "w:val", equals: "top" } },
    ],
    [
      "an element, in one parent",
      [secret, p(r("Confidential", "<w:snapToGrid/>"))],
      { rule: "drop-element", elements: ["w:snapToGrid"], inside: ["w:rPr"] },
    ],
    [
      "one bookmark",
      [secret, p('<w:bookmarkStart w:id="5" w:name="_Saved"/><w:bookmarkEnd w:id="5"/>', "Confidential")],
      { rule: "drop-bookmark", name: "_Saved" },
    ],
    [
      "a wrapper, and not its text",
      [p(`<w:smartTag w:element="place">${r("Confidential")}</w:smartTag>`), secret],
      { rule: "unwrap-element", elements: ["w:smartTag"] },
    ],
    [
      "a producer's own part",
      [secret, { body: secret, foreignPart: `<x:state ${x}/>` }],
      { rule: "drop-part", root: "{urn:x}state" },
    ],
  ])("ignores %s", async (_, [before, after], rule) => {
    const { boundary, left } = await drafted(saving(after), before);
    expect([boundary.rules, left]).toEqual([[rule], []]);
    const read = boundarySchema.parse(JSON.parse(JSON.stringify(boundary)));
    expect(await exampleProblems(read, [...boundaries, read])).toEqual([]);
    expect(JSON.stringify(boundary)).not.toContain("Confidential");
  });

  it("takes what an edit did wrong, and leaves what it was asked to do", async () => {
    const engine = spoiling("apply", (xml) => xml.replace("<w:jc ", '<w:snapToGrid w:val="0"/><w:jc '));
    const centring = (view) =>
      applying(view, { kind: "format-paragraph", at: [0], format: { alignment: "center" } }, "direct");
    const { boundary } = await drafted(engine, secret, centring);
    expect(boundary.ignores).toBe('the element w:snapToGrid in w:pPr where w:val is "0"');
  });

  it("says what else is wrong with the case, and does not hide that", async () => {
    const { boundary, left } = await drafted(saving(p(r("a", bold)) + p(pPr(center), "b")), p("a") + p("b"));
    expect([boundary.rules.length, left.map(({ signature }) => signature)]).toEqual([1, ["run format changed"]]);
  });

  const numbered = (level) => p(pPr(`<w:numPr><w:ilvl w:val="${level}"/></w:numPr>`), "a");
  it.each([
    ["a word", [p("net fee"), p("fee")], "would hide a change of text"],
    ["a tab", [p("a", inRun("<w:tab/>")), p("a")], "would hide a change of text"],
    ["a page break", [p("a", inRun('<w:br w:type="page"/>')), p("a")], "w:br.* would hide a change of text"],
    ["hidden text", [p("a"), p(r("a", "<w:vanish/>"))], "w:vanish in w:rPr would hide a change of text"],
    [
      "a symbol",
      [p(inRun('<w:sym w:char="F0FC"/>')), p(inRun('<w:sym w:char="F0FB"/>'))],
      "would hide a change of text",
    ],
    ["a clause's number", [numbered(0), numbered(1)], "would hide a change of text"],
    [
      "an empty link, as the next may have text",
      [p("a", link()), p("a")],
      "w:hyperlink in w:p.* would hide a change of text",
    ],
    ["an empty paragraph", [p("a") + p(), p("a")], "would hide a change of text"],
    ["a tracked change", [p(ins("a")), p("a")], "would hide a tracked change"],
    [
      "a link that nothing uses",
      [secret, { body: secret, links: { spare: "https://example.com/" } }],
      "none can equate",
    ],
    [
      "another boundary's near miss",
      [
        { body: secret, settings: "" },
        { body: secret, settings: "<w:trackRevisions/>" },
      ],
      "examples of the boundary rsid",
    ],
  ])("is refused for %s", async (_, [before, after], why) => {
    await expect(drafted(saving(after), before)).rejects.toThrow(new RegExp(why));
  });

  it("is refused for a finding that is no difference", async () => {
    const engine = { ...referenceEngine, save: () => Promise.reject(new Error("boom")) };
    await expect(drafted(engine, secret)).rejects.toThrow(/no boundary can hide it from the law totality/);
  });
});

it("laws boundaries test says which saved findings a new rule would silence", async () => {
  const cwd = scratch();
  const cases = [
    await caseOf(saving(p(r("a", "<w:snapToGrid/>"))), p("a")),
    await caseOf(saving(p(pPr(center), "a")), p("a")),
    await caseOf(saving(p("b")), p("a")),
  ];
  writeRun(join(cwd, "run"), cases);
  const [harmless, , text] = cases.map(({ description }) => `run/cases/${description.violation.finding}`);

  expect(laws(["boundaries", "new", "wide", "--from", text], { cwd }).status).toBe(2);
  expect(existsSync(join(cwd, "my-boundaries"))).toBe(false);
  expect(laws(["boundaries", "new", "grid", "--from", harmless], { cwd }).status).toBe(0);

  writeFileSync(join(cwd, text, "output.docx"), "damaged");
  const { status, json } = laws(["boundaries", "test", "--boundaries", "my-boundaries", "--json"], { cwd });
  expect([status, json()]).toMatchObject([
    0,
    { passed: true, cases: 3, silenced: [{ case: harmless, by: ["grid"], left: [] }], unjudged: [{ case: text }] },
  ]);
});
