import { describe, expect, test } from "vitest";
import { packInline } from "../../../src/generators/corpus/inline.js";
import { loadBoundaries } from "../../../src/oracles/boundaries/load.js";
import { pendingIn } from "../../../src/oracles/model/pending.js";
import { Reader } from "../../../src/oracles/reader.js";
import { outlineOf } from "../../../src/oracles/view/outline.js";
import { leastKept } from "../../../src/runner/scrub/least-kept.js";
import { entriesOf, scrubPackage } from "../../../src/runner/scrub/package.js";
import { Redactor } from "../../../src/runner/scrub/redactor.js";
import { starter, starterNames, unzip } from "../../support/files.js";
import { leaksIn, planted, sensitiveValues } from "./planted.js";

const reader = new Reader(loadBoundaries([]));
const scrub = (bytes, addresses = [], redactor = new Redactor(new Map())) =>
  scrubPackage(redactor, entriesOf(bytes), addresses);
const paragraphs = (...texts) =>
  packInline({ body: texts.map((text) => `<w:p><w:r><w:t xml:space="preserve">${text}</w:t></w:r></w:p>`).join("") });
const textsOf = (bytes) => outlineOf(reader.read(bytes).view.parts[0].stories[0]).map(({ text }) => text);
const at = (paragraphText) => [{ part: "word/document.xml", paragraphText }];

describe("a scrubbed package", () => {
  test("holds none of the planted secrets, all of which the search finds in the original", async () => {
    const found = new Set((await leaksIn(planted)).map((leak) => leak.split(" in ")[0]));
    expect([...sensitiveValues].filter((sensitive) => !found.has(sensitive))).toEqual(["Vqfilename", "Vqfolder"]);
    expect(await leaksIn(await scrub(planted))).toEqual([]);
  });

  test("has the same parts, paragraphs and revisions, and no new defect", async () => {
    const outline = (bytes) => {
      const { view, defects } = reader.read(bytes);
      return {
        stories: view.parts.map(({ stories }) => stories.map((story) => outlineOf(story).length).join()).sort(),
        revisions: pendingIn(view).map(({ revision }) => revision.kind),
        authors: new Set(pendingIn(view).map(({ revision }) => revision.author)).size,
        leftovers: view.leftovers.length,
        defects: defects.map(({ rule }) => rule),
      };
    };
    for (const bytes of [planted, ...starterNames.map(starter)])
      expect(outline(await scrub(bytes))).toEqual(outline(bytes));
  });

  test("is the same whatever the words were, and shows a length only where an edit is addressed", async () => {
    const one = await scrub(await paragraphs("Ann owes $5 to Bo.", "Short."), at("Ann owes $5 to Bo."));
    const other = await scrub(await paragraphs("Wu, Wu & 𠮷 pay 900", "A far longer one."), at("Wu, Wu & 𠮷 pay 900"));
    expect(Buffer.compare(one, other)).toBe(0);
    expect(textsOf(one)[0]).toHaveLength(18);
  });

  test("keeps references whole, and the type of a field", async () => {
    const body = `<w:p><w:pPr><w:pStyle w:val="Deal"/></w:pPr><w:bookmarkStart w:id="1" w:name="Price"/><w:bookmarkEnd w:id="1"/>
      <w:fldSimple w:instr=" REF Price \\h "/></w:p>`;
    const parts = await unzip(await scrub(await packInline({ body, styles: '<w:style w:styleId="Deal"/>' })));
    const [, style, bookmark] = /pStyle w:val="(name\d+)".*w:name="(name\d+)"/.exec(parts.get("word/document.xml"));
    expect(String(parts.get("word/styles.xml"))).toContain(`w:styleId="${style}"`);
    expect(String(parts.get("word/document.xml"))).toContain(`" REF ${bookmark} \\h "`);
  });
});

describe("the least that must stay", () => {
  const keptFor = async (isFaulty, isOver = () => false) => {
    const source = await paragraphs("Nothing here.", "Pay Ødegård &amp; Sons 1,250 euros.", "Nor here.");
    const redactor = new Redactor(new Map());
    await scrub(source, [], redactor);
    const fails = async (exceptions) => isFaulty(textsOf(await scrub(source, [], new Redactor(exceptions))).join("\n"));
    const least = await leastKept([...redactor.sensitiveValues.values()], { fails, isOver, mayKeepWording: true });
    return least && { finished: least.finished, kept: least.kept.map(({ value, formOnly }) => [value, formOnly]) };
  };

  test.each([
    ["is nothing for a fault of any text", () => true, []],
    ["is nothing for a fault of length", (text) => text.length > 30, []],
    ["is a mark for a fault of that mark", (text) => text.includes("&"), [["&", true]]],
    ["is a stand-in for a fault of any accented letter", (text) => /[à-ÿ]/.test(text), [["é", true]]],
    ["is the form of an amount, not the amount", (text) => /\d,\d/.test(text), [["0,0", true]]],
    ["is one word for a fault of that word", (text) => text.includes("Pay"), [["Pay", false]]],
  ])("%s", async (_, isFaulty, kept) => {
    expect(await keptFor(isFaulty)).toEqual({ finished: true, kept });
  });

  test("is unknown where the fault goes even with everything kept", async () => {
    expect(await keptFor(() => false)).toBeUndefined();
  });

  test("lists all that is still there when time runs out", async () => {
    const { finished, kept } = await keptFor(
      (text) => text.includes("Pay"),
      () => true,
    );
    expect(finished).toBe(false);
    expect(kept).toContainEqual(["Pay Ødegård & Sons 1,250 euros.", false]);
  });
});
