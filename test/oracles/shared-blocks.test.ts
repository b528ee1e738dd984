import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boundariesFired } from "../../src/oracles/diff/diff.js";
import { pendingIn } from "../../src/oracles/model/pending.js";
import { Reader } from "../../src/oracles/reader.js";
import { joinedKey } from "../../src/oracles/view/token.js";
import { boundaries, field, fldChar, ins, p, pack, r, sdt, stamp, tbl, textBox, tr } from "../support/build.js";
import { editPart } from "../support/files.js";

const inserted = p(ins("new"));
/** Blocks whose meaning depends on their surroundings, and text that only looks like a block. */
const pieces = [
  p("Terms"),
  "<w:p/>",
  inserted,
  "<w:p><w:r><w:t> loose </w:t></w:r></w:p>",
  '<w:p w:rsidR="00A1"><w:bookmarkStart w:id="1" w:name="_GoBack"/></w:p>',
  '<w:p><w:bookmarkEnd w:id="1"/></w:p>',
  p(`<w:moveFromRangeStart ${stamp().replace(/w:id="\d+"/, 'w:id="7"')} w:name="m"/>`),
  p('<w:moveFromRangeEnd w:id="7"/>'),
  p(fldChar("begin")),
  p(fldChar("end"), field("PAGE", "1")),
  p(textBox(inserted)),
  tbl(tr(`<w:tc>${inserted}</w:tc>`)),
  sdt(p("Terms")),
  `<w:del ${stamp()}>${p("Terms")}</w:del>`,
  `<w:sdt xml:space="preserve"><w:sdtContent><w:p><w:r><w:t> loose </w:t></w:r></w:p></w:sdtContent></w:sdt>`,
  `<w:sdt xmlns:w="urn:other">${p("Terms")}</w:sdt>`,
  `<!-- >${p("Terms")} -->`,
  `<![CDATA[>${p("Terms")}]]>`,
  `<w:sdt w:tag=">${p("Terms").replaceAll('"', "'")}"/>`,
  "\n  ",
  "\u00a0",
  "stray",
  r("stray"),
  "</w:p>",
  p(r("é𝒜", "<w:b/>")),
  `<w:p xmlns:w="urn:other">${r("a", "<w:b/>")}</w:p>`,
  `<w:p><w:del ${stamp()}><w:rPr><w:b/></w:rPr></w:del></w:p>`,
  `<w:p><!-- > ${r("a", "<w:b/>")} --></w:p>`,
  p(r("a", '<w:rPrChange w:author="A"/>'), r("b", '<w:rPrChange w:author="A"/>')),
  p(r("a", "<w:delText>b</w:delText>")),
  `<w:p><w:del ${stamp()}>${r("a", "<w:delText>b</w:delText>")}</w:del></w:p>`,
  p(r("a", "<w:rPr><w:b/></w:rPr>")),
  p(r("a", '<w:b mc:Ignorable="nobody"/>')),
  "<w:rPr><w:b/></w:rPr>",
];

function reading(reader, bytes) {
  try {
    const { view, defects, revisionMarkup } = reader.read(bytes);
    const tokens = view.parts[0].stories.map((story) => joinedKey(story.tokens));
    const placed = defects.map((each) => ({ ...each, place: each.place() }));
    return { view, told: { tokens, defects: placed, revisionMarkup, pending: pendingIn(view).length } };
  } catch (error) {
    return { told: error.message };
  }
}

describe("a reader that shares blocks between documents", () => {
  it("reads each as a parse of every character does", async () => {
    const [template, seasoned] = [await pack("<w:body-goes-here/>"), new Reader(boundaries)];
    const body = fc.array(fc.constantFrom(...pieces), { maxLength: 6 });
    const agrees = fc.asyncProperty(body, async (blocks) => {
      const filled = (xml) => xml.replace("<w:body-goes-here/>", () => blocks.join(""));
      const shared = reading(seasoned, await editPart(template, filled));
      // Nothing is shared where a comment comes before the root.
      const plain = reading(
        new Reader(boundaries),
        await editPart(template, (xml) => filled(xml).replace("<w:document", "<!---->$&")),
      );
      if (!plain.view) {
        expect(shared.told.replace(/:\d+:/, "")).toBe(plain.told.replace(/:\d+:/, ""));
        return;
      }
      expect(shared.told).toEqual(plain.told);
      expect(boundariesFired(shared.view, plain.view)).toEqual([]);
    });
    await fc.assert(agrees, { seed: 1, numRuns: process.env.LAWS_THOROUGH ? 6000 : 400 });
  });

  it.each([
    [
      "link",
      (to) => ({ body: p(`<w:hyperlink r:id="a">${r("a")}</w:hyperlink>`), links: { a: `https://${to}.example` } }),
    ],
    [
      "style",
      (to) => ({
        body: p(r("a", '<w:rStyle w:val="s"/>')),
        styles: `<w:style w:styleId="s"><w:name w:val="${to}"/></w:style>`,
      }),
    ],
  ])("sees that an unchanged paragraph now has another %s", async (_, documentWith) => {
    const reader = new Reader(boundaries);
    const keys = [];
    for (const to of ["one", "two", "one"]) keys.push(reading(reader, await pack(documentWith(to))).told.tokens[0]);
    expect(keys[1]).not.toBe(keys[0]);
    expect(keys[2]).toBe(keys[0]);
  });

  it("tells apart two parts of one length and checksum", async () => {
    const reader = new Reader(boundaries);
    const honest = await editPart(await pack(p("Pay ten")), (xml) => xml);
    const altered = Buffer.from(honest.toString("latin1").replace("Pay ten", "Pay two"), "latin1");
    reader.read(honest);
    expect(() => reader.read(altered)).toThrow("fails its checksum");
  });

  it.each([
    ["an attribute twice", (xml) => xml.replace("<w:document", '$& a="1" a="2"')],
    ["a second root", (xml) => `${xml}<w:document/>`],
    ["the end tag of another root", (xml) => xml.replace("</w:document>", "</w:hdr>")],
    ["a second declaration", (xml) => xml.replace("<w:body", '<?xml version="1.0"?>$&')],
  ])("refuses %s again, after it has seen the root's start tag", async (_, spoil) => {
    const [reader, sound] = [new Reader(boundaries), await pack(p("Terms"))];
    reader.read(sound);
    for (const more of ["", " "]) {
      const spoiled = await editPart(sound, (xml) => spoil(xml) + more);
      expect(() => reader.read(spoiled)).toThrow("not well-formed");
    }
  });
});
