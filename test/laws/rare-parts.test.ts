// What few documents have, and the harness once took for a fault.
import { describe, expect, it } from "vitest";
import { counterpartySave } from "../../src/engines/counterparty/modelled.js";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { casesOn } from "../runner/shrink/support.js";
import { bold, footnote, inRun, lines, noteReference, open, p, pack, r, reader, withPart } from "../support/build.js";
import { editPart, unzip } from "../support/files.js";
import { applying, mine } from "../support/requests.js";

describe.each([
  [
    "a text box",
    "http://schemas.microsoft.com/office/2006/relationships/txbx",
    "application/vnd.ms-word.txbx+xml",
    "r:txbx",
  ],
  ["handwriting", "customXml", "application/inkml+xml", "r:id"],
])("%s in a part of its own", (_, type, contentType, attribute) => {
  const made = async () => {
    const shape = inRun(`<w:pict><v:shape><v:textbox ${attribute}="own"/></v:shape></w:pict>`);
    const bytes = await pack(p("Before") + p("Beside", shape) + p("After"));
    return withPart(bytes, "own.xml", type, contentType, '<x:own xmlns:x="urn:example:own">Secret</x:own>', "own");
  };
  const deleting = (view, mode) => applying(view, { kind: "delete-paragraph", at: [1] }, mode);

  it("goes with its paragraph, and breaks no law", async () => {
    const bytes = await made();
    expect(await casesOn(bytes, referenceEngine, [(view) => deleting(view).edits])).toEqual([]);
    const { output } = await referenceEngine.apply(bytes, deleting(reader.read(bytes).view, "direct"));
    expect((await unzip(output)).has("word/own.xml")).toBe(false);
  });

  it("is still compared while it is used", async () => {
    const bytes = await made();
    const changed = await editPart(bytes, (xml) => xml.replace("Secret", "Other"), "word/own.xml");
    expect(lines(reader.read(bytes).view, reader.read(changed).view)).not.toEqual([]);
  });
});

describe.each(["separator", "continuationSeparator", "continuationNotice"])("a %s note that holds text", (type) => {
  const font = '<w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/>';
  const formatted = (format) => ({
    body: p("Text", noteReference()),
    styles: `<w:docDefaults><w:rPrDefault><w:rPr>${font}</w:rPr></w:rPrDefault></w:docDefaults>`,
    footnotes: `<w:footnote w:type="${type}" w:id="0">${p(r("Continued", format)).repeat(8)}</w:footnote>${footnote(1, p("Note"))}`,
  });

  it("is the same with its inherited font written out, and after the counterparty's save", async () => {
    const { bytes, view } = await open(formatted(""));
    expect(lines(view, (await open(formatted(font))).view)).toEqual([]);
    for (const seed of ["1", "2", "3", "4"])
      expect(lines(view, reader.read(await counterpartySave(bytes, seed)).view)).toEqual([]);
  });

  it.each([bold, font.replaceAll("Georgia", "Wingdings")])("differs with %s", async (format) => {
    expect(lines((await open(formatted(""))).view, (await open(formatted(format))).view)).not.toEqual([]);
  });
});

describe("a reply to a comment with two references, beside an edit in a later comment", () => {
  const reference = (id) => inRun(`<w:commentReference w:id="${id}"/>`);
  const comment = (id, text) => `<w:comment w:id="${id}" w:author="Seller">${p(text)}</w:comment>`;
  const document = {
    body: p(reference(0), reference(0)) + p(reference(5)),
    comments: comment(0, "Why") + comment(5, "Pay"),
  };
  const at = { paragraph: 0, paragraphText: "", start: 0, end: 0, quote: "", prefix: "", suffix: "" };
  const edits = [
    {
      kind: "delete-text",
      at: { ...at, story: "comment", part: "word/comments.xml", note: "5", paragraphText: "Pay", end: 3, quote: "Pay" },
    },
    {
      kind: "reply-comment",
      at: { ...at, story: "body", part: "word/document.xml" },
      index: 0,
      comment: { id: "0", author: "Seller", text: "Why" },
      text: "quarterly",
    },
  ];
  const brokenBy = async (engine) => JSON.stringify(await casesOn(await pack(document), engine, [() => edits]));

  it("breaks no law", async () => expect(await brokenBy(referenceEngine)).toBe("[]"));

  it("does not hide that the first comment is retyped", async () => {
    const retyped = (xml) => xml.replace(r("Why"), mine.del("Why") + mine.ins("Why"));
    const apply = async (input, request) => {
      const reply = await referenceEngine.apply(input, request);
      if (reply.status !== "ok" || request.mode === "direct") return reply;
      const stamped = (xml) =>
        retyped(xml).replace(
          /w:author="Counsel" w:date="[^"]*"/g,
          `w:author="${request.author}" w:date="${request.date}"`,
        );
      return { ...reply, output: await editPart(reply.output, stamped, "word/comments.xml") };
    };
    expect(await brokenBy({ ...referenceEngine, apply })).toContain("stray revision");
  });
});
