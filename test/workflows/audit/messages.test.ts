import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { audit } from "../../../src/index.js";
import { bold, commented, comments, del, ins, moveFrom, moveTo, p, pPr, r, stamp } from "../../support/build.js";
import { rezip, starter, starterNames } from "../../support/files.js";
import { agent, audited, threaded } from "./support.js";

const level = (at, format, text) =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
const list = (id, ...levels) => `<w:abstractNum w:abstractNumId="${id}">${levels.join("")}</w:abstractNum>`;
const numbering = [
  list(1, level(0, "decimal", "%1."), level(1, "lowerLetter", "(%2)"), level(2, "lowerRoman", "(%3)")),
  list(2, level(0, "upperRoman", "Article %1"), level(1, "decimal", "%1.%2")),
  list(3, level(0, "lowerLetter", "(%1)")),
  ...[1, 2, 3].map((id) => `<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`),
].join("");
const item = ([id, depth], ...content) =>
  p(id ? pPr(`<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${id}"/></w:numPr>`) : "", ...content);

describe("a place", () => {
  it.each([
    ["Section 2(b)", "10 11 10 11 11"],
    ["Section 1(a)(ii)", "10 11 12 12"],
    ["Article II", "20 21 20"],
    ["Section I.2", "20 21 21"],
    ["Section 2(a)", "10 10 30"],
    ["after Section 1(a)", "10 11 00"],
  ])("is %s, and then the paragraph", async (section, levels) => {
    const items = levels.split(" ").map((each) => [...each].map(Number));
    const document = (last) => ({
      numbering,
      body: items.map((each, at) => item(each, at === items.length - 1 ? last : "a")).join(""),
    });
    for (const last of [r("b"), r("a", bold), agent.del("a")])
      expect((await audited(document("a"), document(last))).report).toContain(
        `${section}, body › paragraph ${items.length}`,
      );
  });
});

describe("a message", () => {
  const long = (hours) =>
    `A notice is in writing, ${"names the field that it concerns, ".repeat(6)}and takes effect ${hours} hours later.`;
  const range = (name, id, content) =>
    `<w:${name}Start ${stamp().replace(/w:id="\d+"/, `w:id="${id}"`)} w:name="m"/>${content}<w:${name}End w:id="${id}"/>`;
  const moved =
    p("a", range("moveFromRange", 901, moveFrom("in full"))) + p("b", range("moveToRange", 902, moveTo("in full")));
  const section = (header) =>
    `<w:sectPr>${header ? '<w:headerReference w:type="default" r:id="header"/>' : ""}</w:sectPr>`;

  it.each([
    ["changing “48” to “72”", p(long(48)), p(agent.del(long(48)), agent.ins(long(72)))],
    ["bold was removed and size was added", p(r("Fee", bold)), p(r("Fee", '<w:sz w:val="22"/>'))],
    ["reformats “Fee”: bold, size 11 pt", p("Fee"), p(r("Fee", `${bold}<w:sz w:val="22"/>${agent.change("rPr")}`))],
    [
      "comments on “ten”",
      p("five"),
      { body: p(commented(agent.del("five"), agent.ins("ten"))), comments: comments.replace("Seller", "Agent") },
    ],
  ])("says %s", async (words, before, after) => expect((await audited(before, after)).report).toContain(words));

  it("calls a reply a reply", async () => {
    const [alone, answered] = [
      await threaded([["Seller", "Why?"]]),
      await threaded([
        ["Seller", "Why?"],
        ["Agent", "Custom", 0],
      ]),
    ];
    expect((await audited(alone, answered)).report).toContain("Agent replies to “Why?”: “Custom”");
    expect((await audited(answered, alone)).report).toContain("Agent's reply was removed without permission.");
  });

  it("says once that a move became a deletion and an insertion", async () => {
    const { problems } = await audited(moved, p("a", del("in full")) + p("b", ins("in full")));
    expect(problems.map(({ message }) => message)).toEqual(["Buyer's move became a deletion and an insertion."]);
  });

  it("only notes an empty header where there was none, and not one that hides another or holds anything", async () => {
    const headed = (header) => ({ body: p("a") + section(true), header });
    const { verdict, report } = await audited(p("a") + section(false), headed(p(pPr('<w:pStyle w:val="Header"/>'))));
    expect([verdict, report]).toEqual(["passed", expect.stringContaining("An empty header or footer was added")]);
    expect((await audited(p("a") + section(false), headed(p("Draft")))).verdict).toBe("failed");
    expect((await audited(p("a") + section(false), headed(p(pPr('<w:spacing w:after="9000"/>'))))).verdict).toBe(
      "failed",
    );
    expect((await audited(headed(p("Draft")), headed(p()))).verdict).toBe("failed");
  });

  it("is not given for a new bookmark of a table of contents, but for any other, and for a lost one", async () => {
    const marked = (name) => p(`<w:bookmarkStart w:id="1" w:name="${name}"/>`, "Fees", '<w:bookmarkEnd w:id="1"/>');
    const pairs = [
      [p("Fees"), marked("_Toc1")],
      [p("Fees"), marked("_Ref1")],
      [marked("_Toc1"), p("Fees")],
    ];
    expect(await Promise.all(pairs.map(async ([a, b]) => (await audited(a, b)).verdict))).toEqual([
      "passed",
      "failed",
      "failed",
    ]);
  });

  it("is a whole sentence, whichever element or value of whichever part is changed", async () => {
    const harms = [
      (xml, pick) => pick(xml, /<[\w:]+(?: [^<>]*)?\/>/g, () => ""),
      (xml, pick) => pick(xml, /<[\w:]+(?: [^<>]*)?\/>/g, (found) => found + found),
      (xml, pick) => pick(xml, /(?<= (?!xmlns)[\w:]+=")[^"]+/g, () => "7"),
      (xml, pick) => pick(xml, /(?<=>)[^<>]*\w[^<>]*(?=<\/)/g, () => "other"),
    ];
    const damage = fc.tuple(fc.constantFrom(...starterNames), fc.nat(), fc.nat(), fc.constantFrom(...harms));
    const seen = new Set();
    const isSentence = fc.asyncProperty(damage, async ([name, part, place, harm]) => {
      const pick = (xml, pattern, change) => {
        const found = [...xml.matchAll(pattern)];
        const one = found[place % found.length];
        return one ? xml.slice(0, one.index) + change(one[0]) + xml.slice(one.index + one[0].length) : xml;
      };
      const after = await rezip(starter(name), (entries) => {
        const parts = [...entries.keys()].filter((each) => /^(word|customXml)\/[^/]*\.xml$/.test(each));
        const chosen =
          part % 2 && entries.has("word/document.xml") ? "word/document.xml" : parts[(part >> 1) % parts.length];
        entries.set(chosen, Buffer.from(harm(entries.get(chosen).toString(), pick)));
      });
      const [{ problems }] = (await audit({ before: starter(name), after, consumer: "none" })).documents;
      for (const { message } of problems.filter(({ topic }) => topic !== "validity")) {
        seen.add(message);
        expect(message).toMatch(/^[\p{L}\p{N}][^›]*\.$/u);
        expect(message).not.toMatch(
          /(?<!was (added|removed|changed|moved|split)|were (added|removed|changed|joined)) without tracking|undefined/,
        );
      }
    });
    await fc.assert(isSentence, { seed: 1, numRuns: 120 });
    expect(seen.size).toBeGreaterThan(12);
  });
});
