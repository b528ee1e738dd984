import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boundariesFired } from "../../src/oracles/diff/diff.js";
import {
  bold,
  by,
  change,
  commented,
  comments,
  del,
  diff,
  end,
  field,
  fldChar,
  footnote,
  inRun,
  ins,
  lines,
  noteReference,
  open,
  p,
  r,
  reader,
  seller,
  start,
  tbl,
  tc,
  textBox,
  tr,
} from "../support/build.js";
import { documents, lacksDocuments } from "../support/documents.js";
import { editPart, rezip, starter, starterNames, unzip } from "../support/files.js";
import { respellEveryWay, respellings } from "../support/respell.js";

const linesBetween = (a, b) => lines(reader.read(a).view, reader.read(b).view);

describe("a respelled file is the same document", () => {
  it.each(Object.entries(respellings))("with other %s", async (_, respell) => {
    for (const name of starterNames)
      expect(linesBetween(starter(name), await respell(starter(name))), name).toEqual([]);
  });

  it.skipIf(lacksDocuments())("for public documents, respelled every way at once", async () => {
    // All of them take over a minute, so that is left to LAWS_THOROUGH.
    const names = readdirSync(join(documents, "wild")).filter((_, at) => process.env.LAWS_THOROUGH || at % 4 === 0);
    for (const name of names) {
      const bytes = readFileSync(join(documents, "wild", name));
      expect(linesBetween(bytes, await respellEveryWay(bytes)), name).toEqual([]);
    }
  });

  it.each([
    ["a split wrapper", p(ins("ab")), p(ins("a"), ins("b"))],
    ["nesting in the other order", p(ins(seller.del("a"))), p(seller.del(ins("a")))],
    ["a bookmark before its paragraph or in it", start() + p("a", end()), p(start(), "a", end())],
    ["one instant in two zones", p(ins("a")), p(ins("a").replace("T10:00:00Z", "T12:00:00+02:00"))],
    ["an empty run", p("a"), p("a", inRun(`<w:rPr>${bold}</w:rPr>`))],
    ["spaces that are not preserved", p("a"), p(inRun("<w:t> a </w:t>"))],
    [
      "a field's code in its result's format",
      p(field("PAGE", "3").replace(r("3"), r("3", bold))),
      p(field("PAGE", "3").replaceAll("<w:r>", `<w:r><w:rPr>${bold}</w:rPr>`)),
    ],
    [
      "an emptied note that nothing refers to",
      { body: p(), footnotes: "" },
      { body: p(), footnotes: footnote(1, p()) },
    ],
  ])("with %s", async (_, a, b) => {
    expect(await diff(a, b)).toEqual([]);
  });

  it("names the boundaries that hid something, and no others", async () => {
    const [a, b] = [await open(p("ab")), await open(p("a", "b").replace("<w:p>", '<w:p w:rsidR="00112233">'))];
    expect(boundariesFired(a.view, b.view)).toEqual(["rsid", "run-join"]);
  });
});

describe("a single change is found, with its place", () => {
  const linked = (target) => ({ body: p('<w:hyperlink r:id="site">', "a", "</w:hyperlink>"), links: { site: target } });
  const headed = (text) => ({
    body: `${p()}<w:sectPr><w:headerReference w:type="first" r:id="header"/></w:sectPr>`,
    header: p(text),
  });
  const notes = (one, two) => ({
    body: p(noteReference(one), noteReference(two)),
    footnotes: footnote(1, p("a")) + footnote(2, p("b")),
  });

  it.each([
    [
      "a character in a text box",
      p("a") + p(textBox(p("cat"))),
      p("a") + p(textBox(p("cot"))),
      "body › paragraph 2 › text box › paragraph 1: cat¶ | cot¶",
    ],
    [
      "a tab moved within its run",
      p(inRun("<w:t>a</w:t><w:tab/><w:t>b</w:t>")),
      p(inRun("<w:tab/><w:t>a</w:t><w:t>b</w:t>")),
      "body › paragraph 1: a→b¶ | →ab¶",
    ],
    [
      "a link target",
      linked("https://example.com/a"),
      linked("https://example.com/b"),
      "body › paragraph 1 › hyperlink › r:id: hyperlink https://example.com/a | hyperlink https://example.com/b",
    ],
    [
      "a revision's date",
      p(ins("a")),
      p(by("Buyer", 2).ins("a")),
      'body › paragraph 1 › "a" › revisions: ins by Buyer at 2024-01-01T10:00:00Z | ins by Buyer at 2024-01-02T10:00:00Z',
    ],
    [
      "the old properties of a formatting change",
      p(r("a", change("rPr", bold))),
      p(r("a", change("rPr"))),
      'body › paragraph 1 › "a" › rPrChange › old properties: b | (none)',
    ],
    [
      "bold switched off",
      p(r("a", bold)),
      p(r("a", '<w:b w:val="false"/>')),
      'body › paragraph 1 › "a" › rPr › b › val: (none) | 0',
    ],
    [
      "a nested cell",
      tbl(tr("a", tc(tbl(tr("b")), p()))),
      tbl(tr("a", tc(tbl(tr("c")), p()))),
      "body › table 1 › row 1 › cell 2 › table 1 › row 1 › cell 1 › paragraph 1: b¶ | c¶",
    ],
    ["a lost paragraph", p("a") + p("b") + p("c"), p("a") + p("c"), "body › paragraph 2: b¶ | (none)"],
    ["a header", headed("a"), headed("b"), "first header of section 1 › paragraph 1: a¶ | b¶"],
    [
      "a comment",
      { body: p(commented("a")), comments },
      { body: p(commented("a")), comments: comments.replace("Why", "How") },
      "comment 1 › paragraph 1: Why?¶ | How?¶",
    ],
    ["two notes swapped", notes(1, 2), notes(2, 1), "footnote 1 › paragraph 1: a¶ | b¶"],
    [
      "two bookmark ends swapped",
      p(start(1), start(2), "a", end(1), "b", end(2)),
      p(start(1), start(2), "a", end(2), "b", end(1)),
      "body › ranges, numbered as they first appear: 0,1,0,1 | 0,1,1,0",
    ],
    [
      "an element of no known namespace",
      p('<x:y xmlns:x="urn:x" z="1"/>'),
      p('<x:y xmlns:x="urn:x" z="2"/>'),
      "body › paragraph 1 › y › z: 1 | 2",
    ],
    ["a run that left its paragraph", p("a"), r("a") + p(), "body › paragraph 1: a¶ | [misplaced]a[/misplaced]¶"],
    [
      "deleted text that lost its wrapper",
      p("a"),
      p(del("a").replace(/<\/?w:del( [^>]*)?>/g, "")),
      'body › paragraph 1 › "a": t | delText',
    ],
    [
      "a format on a field's code alone",
      p(field("PAGE", "3")),
      p(
        field("PAGE", "3").replace(fldChar("begin"), inRun(`<w:rPr>${bold}</w:rPr><w:fldChar w:fldCharType="begin"/>`)),
      ),
      "body › paragraph 1 › rPr: (none) | b",
    ],
    [
      "a note with text that nothing refers to",
      { body: p(), footnotes: "" },
      { body: p(), footnotes: footnote(1, p("a")) },
      "unreferenced footnote 1: (none) | a¶",
    ],
  ])("%s", async (_, a, b, line) => {
    expect((await diff(a, b))[0]).toContain(line);
  });

  it("one bit of an image", async () => {
    const flipped = [];
    for (const name of starterNames) {
      const image = [...(await unzip(starter(name))).keys()].find((entry) => entry.endsWith(".png"));
      if (!image) continue;
      const changed = await rezip(starter(name), (entries) => {
        entries.get(image)[40] ^= 1;
      });
      flipped.push(linesBetween(starter(name), changed)[0]);
    }
    expect(flipped.length).toBeGreaterThan(2);
    for (const line of flipped) expect(line).toMatch(/paragraph \d+.*: image \w+ \| image \w+/);
  });

  it("any one character of any text, in any part of a starter document", async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...starterNames), fc.nat(), async (name, pick) => {
        const texts = [];
        for (const [part, content] of await unzip(starter(name))) {
          const pattern =
            /<(?:w:t|w:delText|w:instrText|m:t|dc:title)(?: [^>]*)?>\s*(?=\w)|<w:(?:sz|color|numFmt|pStyle) w:val="/g;
          if (part.endsWith(".xml"))
            for (const match of content.toString().matchAll(pattern)) texts.push([part, match.index + match[0].length]);
        }
        const [part, at] = texts[pick % texts.length];
        const changed = await editPart(starter(name), (xml) => `${xml.slice(0, at)}§${xml.slice(at + 1)}`, part);
        expect(linesBetween(starter(name), changed)).not.toEqual([]);
      }),
      { seed: 1, numRuns: 60, unbiased: true },
    );
  });
});

describe("what an edit may leave behind", () => {
  const styled = (styles) => ({ body: p("a"), styles });
  const style = (attributes = "", inside = "") => `<w:style w:styleId="Term" ${attributes}>${inside}</w:style>`;

  it.each([
    ["an unused relationship", { body: p() }, { body: p(), links: { old: "https://example.com" } }],
    ["a new style", styled(""), styled(style())],
    ["Track Changes switched on", { body: p() }, { body: p(), settings: "<w:trackRevisions/>" }],
  ])("%s passes after an edit, but not after a plain save", async (_, a, b) => {
    expect(await diff(a, b, "after-edit")).toEqual([]);
    expect(await diff(a, b, "exact")).toHaveLength(1);
  });

  it.each([
    ["a new default style", styled(""), styled(style('w:default="1"'))],
    ["a lost style", styled(style()), styled("")],
    ["a changed style", styled(style()), styled(style("", `<w:rPr>${bold}</w:rPr>`))],
    [
      "another setting beside Track Changes",
      { body: p() },
      { body: p(), settings: "<w:trackRevisions/><w:mirrorMargins/>" },
    ],
    ["a comments part with a comment", { body: p() }, { body: p(), comments }],
  ])("%s never passes", async (_, a, b) => {
    expect(await diff(a, b, "after-edit")).not.toEqual([]);
  });
});

describe("a spelling that says the same", () => {
  const inParagraph = (properties) => `<w:p><w:pPr>${properties}</w:pPr></w:p>`;
  const dated = (second) =>
    `<w:p><w:ins xmlns:u="http://schemas.microsoft.com/office/word/2023/wordml/word16du" w:id="1" w:author="A" w:date="2024-01-01T10:00:00Z" ${second}><w:r><w:t>a</w:t></w:r></w:ins></w:p>`;

  // name, a spelling, the same again, a near miss
  it.each([
    ["an empty list and none", { body: p() }, { body: p(), comments: "", settings: "" }, { body: p(), comments }],
    ["a colour's case", ...["C0FFEE", "c0ffee", "C0FFEF"].map((value) => inParagraph(`<w:shd w:fill="${value}"/>`))],
    ["Strict's sides in a value", ...["left", "start", "end"].map((side) => inParagraph(`<w:jc w:val="${side}"/>`))],
    ["Strict's sides in a name", ...["left", "start", "end"].map((side) => inParagraph(`<w:ind w:${side}="720"/>`))],
    ["a second date", dated(""), dated('u:dateUtc="2024-01-01T10:00:00Z"'), dated('u:dateUtc="2024-01-01T09:00:00Z"')],
  ])("%s", async (_, one, same, nearMiss) => {
    expect(await diff(one, same)).toEqual([]);
    expect(await diff(one, nearMiss)).not.toEqual([]);
  });
});

describe("one changed paragraph among many alike", () => {
  it("is one difference, at its place", async () => {
    const around = (middle) => p("a").repeat(5) + p(middle) + p("a").repeat(5);
    expect(await diff(around("a"), around("ab"))).toEqual(["body › paragraph 6: a¶ | ab¶"]);
  });
});

describe("a drawing", () => {
  const drawn = (properties) =>
    p(
      `<w:r><w:drawing><wp:inline><wp:docPr id="1" name="a" ${properties}/><a:graphic><a:graphicData uri="x"/></a:graphic></wp:inline></w:drawing></w:r>`,
    );

  it("is the same however a value of its grammar is spelled", async () => {
    expect(await diff(drawn('hidden="0"'), drawn('hidden="false"'))).toEqual([]);
    expect(await diff(drawn('hidden="1"'), drawn('hidden="true"'))).toEqual([]);
    expect(await diff(drawn('hidden="0"'), drawn('hidden="true"'))).toHaveLength(1);
    expect(await diff(drawn('title="0"'), drawn('title="false"'))).toHaveLength(1);
  });
});

describe("a typed value", () => {
  const extension = (attribute) =>
    p(
      `<w:r><w:drawing><x:useLocalDpi xmlns:x="http://schemas.microsoft.com/office/drawing/2010/main" ${attribute}/></w:drawing></w:r>`,
    );
  const form = (kind, value) =>
    p(
      `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:${kind}><w:default w:val="${value}"/></w:${kind}></w:ffData></w:fldChar></w:r>`,
    );
  const shape = (type) =>
    p(`<w:r><w:pict><v:shapetype xmlns:o="urn:schemas-microsoft-com:office:office" o:spt="${type}"/></w:pict></w:r>`);
  const formatted = (property) => `<w:p><w:pPr>${property}</w:pPr></w:p>`;
  const conditional = (flag) => formatted(`<w:cnfStyle w:val="100000000000" ${flag}/>`);
  const sized = (size) => formatted(`<w:rPr><w:sz w:val="${size}"/></w:rPr>`);

  it.each([
    ["a flag of an extension", extension('val="0"'), extension('val="false"'), extension('val="true"')],
    ["a name in an extension", extension('name="0"'), extension('name="0"'), extension('name="false"')],
    ["a check box's default", form("checkBox", 0), form("checkBox", false), form("checkBox", true)],
    ["a text field's default", form("textInput", 0), form("textInput", 0), form("textInput", false)],
    ["a float", shape("75"), shape("75.0"), shape("75.5")],
    ["twips", ...["720", "36pt", "36.5pt"].map((left) => formatted(`<w:ind w:left="${left}"/>`))],
    ["half-points", sized("24"), sized("12pt"), sized("1.2pt")],
    ["a condition", conditional(""), conditional('w:firstRow="1" w:lastRow="0"'), conditional('w:lastRow="1"')],
  ])("is compared by what it means: %s", async (_, one, same, other) => {
    expect(await diff(one, same)).toEqual([]);
    expect(await diff(one, other)).toHaveLength(1);
  });
});
