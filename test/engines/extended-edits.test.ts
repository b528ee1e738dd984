import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import {
  commented,
  comments,
  fldChar,
  ins,
  lines,
  link,
  noteReference,
  open,
  p,
  pack,
  reader,
  tbl,
  tc,
  tcPr,
  tr,
} from "../support/build.js";
import { editPart, rezip, unzip } from "../support/files.js";
import { respellEveryWay } from "../support/respell.js";
import { extendedEdits, png, question } from "./extended-edits.js";

const address = ([paragraph, paragraphText, start, end, story]) => {
  const [from, to] = [start ?? 0, end ?? start ?? paragraphText.length];
  const quote = paragraphText.slice(from, to);
  return {
    story: "body",
    part: "word/document.xml",
    paragraph,
    paragraphText,
    start: from,
    end: to,
    quote,
    prefix: "",
    suffix: "",
    ...story,
  };
};
const ask = (input, edits, mode = "tracked") =>
  referenceEngine.apply(input, {
    verb: "apply",
    mode,
    author: "Counsel",
    date: "2024-01-03T10:00:00Z",
    edits: edits.map((edit) => ({ ...edit, at: address(edit.at), ...(edit.to && { to: address(edit.to) }) })),
  });
const sound = (reply) => {
  expect(reply).toMatchObject({ status: "ok" });
  const { view, defects } = reader.read(reply.output);
  expect(defects).toEqual([]);
  return view;
};
const resolved = ({ output }, decision) =>
  referenceEngine.resolve(output, { verb: "resolve", decision, select: { authors: ["Counsel"] } });
const partOf = async ({ output }, name) => (await unzip(output)).get(name).toString();

describe.each(Object.entries(extendedEdits))("%s", (_, [before, edit, tracked, direct = tracked]) => {
  it.each([
    ["tracked", tracked],
    ["direct", direct],
  ])("%s", async (mode, after) => {
    const output = sound(await ask(await pack(before), [edit], mode));
    expect(lines((await open(after)).view, output, "after-edit")).toEqual([]);
  });

  it("is accepted and rejected by its author", async () => {
    const reply = await ask(await pack(before), [edit]);
    // As in Word, a link outlasts its text.
    const undone =
      edit.kind === "insert-hyperlink"
        ? { ...direct, body: direct.body.replace(/(r:id="new">).*(<\/w:hyperlink)/, "$1$2") }
        : before;
    for (const [decision, after] of Object.entries({ accept: direct, reject: tracked === direct ? direct : undone }))
      expect(lines((await open(after)).view, sound(await resolved(reply, decision)), "after-edit"), decision).toEqual(
        [],
      );
  });
});

const point = (paragraph) => ({ at: [paragraph, "a", 1], attach: "previous" });
const image = { kind: "insert-image", png, width: 9525, height: 19050 };

describe("edits that need new parts and namespaces", () => {
  const edits = [
    { ...image, ...point(0) },
    { ...image, ...point(1) },
    { kind: "insert-hyperlink", ...point(2), text: "x", url: "https://example.com/" },
    { kind: "insert-note", ...point(3), type: "footnote", text: "x" },
    { kind: "insert-note", ...point(4), type: "endnote", text: "x" },
    { kind: "add-comment", at: [5, "a"], text: "x" },
  ];
  const everyPart = (change) => (bytes) =>
    rezip(bytes, (entries) => [...entries].map(([name, content]) => [change(name), change(content.toString())]));
  const strict = (text) =>
    text
      .replaceAll("schemas.openxmlformats.org/wordprocessingml/2006/", "purl.oclc.org/ooxml/wordprocessingml/")
      .replaceAll("schemas.openxmlformats.org/officeDocument/2006/", "purl.oclc.org/ooxml/officeDocument/");

  it.each([
    ["other prefixes and UTF-16", respellEveryWay],
    [
      "only Word's namespace declared",
      (bytes) => editPart(bytes, (xml) => xml.replace(/ xmlns:(?!w=)\w+="[^"]+"/g, "")),
    ],
    [
      "the usual prefixes taken",
      (bytes) => editPart(bytes, (xml) => xml.replace(/xmlns:(r|a|wp)="[^"]+"/g, 'xmlns:$1="urn:$1"')),
    ],
    [
      "no relationships part",
      (bytes) => rezip(bytes, (entries) => void entries.delete("word/_rels/document.xml.rels")),
    ],
    [
      "the main part elsewhere",
      everyPart((text) => text.replaceAll("word/document", "main").replace("word/_rels/document", "_rels/main")),
      "main.xml",
    ],
    ["Strict namespaces", everyPart(strict)],
  ])("give the same document with %s", async (_, respell, part = "word/document.xml") => {
    const input = await pack(p("a").repeat(6));
    const elsewhere = edits.map((edit) => ({ ...edit, at: Object.assign([], edit.at, { 4: { part } }) }));
    expect(lines(sound(await ask(input, edits)), sound(await ask(await respell(input), elsewhere)))).toEqual([]);
  });

  it("write nothing Transitional into a Strict document", async () => {
    const reply = await ask(await everyPart(strict)(await pack(p("a").repeat(6))), edits);
    const written = [...(await unzip(reply.output)).values()].join().replace(/<w:document[^>]+>/, "");
    expect(written).not.toMatch(/openxmlformats.org\/(wordprocessingml|officeDocument|drawingml)/);
  });

  it("give each picture its own id and part, and a new notes part its separators", async () => {
    const reply = await ask(await pack(p("a").repeat(6)), edits);
    const [body, entries] = [await partOf(reply, "word/document.xml"), await unzip(reply.output)];
    expect(body.match(/docPr id="\d+"/g)).toEqual(['docPr id="1"', 'docPr id="2"']);
    expect(body).toContain('<wp:extent cx="9525" cy="19050"/>');
    expect(["picture", "picture1"].map((name) => entries.get(`word/media/${name}.png`).toString("base64"))).toEqual([
      png,
      png,
    ]);
    expect(await partOf(reply, "word/endnotes.xml")).toMatch(/<w:separator\/>.*<w:continuationSeparator\/>/);
  });
});

describe("a reply", () => {
  const thread = { body: p(commented("a")) + p("b"), comments };
  const replied = async () =>
    ask(await pack(thread), [{ kind: "reply-comment", at: [0, "a"], ...question, text: "So." }]);

  it("shares its parent's range, and is threaded under it", async () => {
    const reply = await replied();
    sound(reply);
    const anchors = (await partOf(reply, "word/document.xml")).match(/(?<=comment)\w+ w:id="\d/g);
    expect(anchors.map((each) => each.replace(' w:id="', ""))).toEqual(
      "RangeStart0 RangeStart1 RangeEnd0 Reference0 RangeEnd1 Reference1".split(" "),
    );
    const [parent, child] = (await partOf(reply, "word/comments.xml")).match(/(?<=w14:paraId=)"\w+"/g);
    expect(await partOf(reply, "word/commentsExtended.xml")).toContain(
      `w15:paraId=${child} w15:paraIdParent=${parent}`,
    );
  });

  it("goes with its parent", async () => {
    const reply = await ask((await replied()).output, [{ kind: "delete-comment", at: [0, "a"], ...question }]);
    expect(lines((await open(p("a") + p("b"))).view, sound(reply), "after-edit")).toEqual([]);
    expect(await partOf(reply, "word/commentsExtended.xml")).not.toContain("paraId");
  });

  it("can go without its parent", async () => {
    const comment = { id: "1", author: "Counsel", text: "So." };
    const reply = await ask((await replied()).output, [{ kind: "delete-comment", at: [0, "a"], index: 1, comment }]);
    expect((await partOf(reply, "word/comments.xml")).match(/w:author="\w+"/g)).toEqual(['w:author="Seller"']);
    expect(await partOf(reply, "word/commentsExtended.xml")).not.toContain("paraIdParent");
  });
});

describe("the reference engine", () => {
  const [first, second] = [{ at: [0, "a"] }, [1, "b"]];
  const two = p("a") + p("b");
  const cells = (...rows) => tbl('<w:tblGrid><w:gridCol w:w="1"/></w:tblGrid>', ...rows) + p();
  const given = (runProperties) => [p("a"), [{ kind: "format-run", ...first, format: {}, runProperties }]];

  it.each([
    ["pending revision", p(ins("a")) + p("b"), [{ kind: "move-text", ...first, to: second, attach: "next" }]],
    ["cannot be moved", p("a", noteReference()) + p("b"), [{ kind: "move-paragraph", ...first, to: second }]],
    ["last paragraph", two, [{ kind: "move-paragraph", at: second, to: first.at }]],
    ["another paragraph", two, [{ kind: "move-paragraph", ...first, to: first.at }]],
    ["later paragraph", two, [{ kind: "delete-range", at: second, to: first.at }]],
    ["later paragraph", p("a") + cells(tr("b")), [{ kind: "delete-range", ...first, to: second }]],
    [
      "two edits",
      two + p("c"),
      [
        { kind: "delete-range", ...first, to: [2, "c"] },
        { kind: "delete-text", at: second },
      ],
    ],
    [
      "not the one",
      { body: p(commented("a")), comments },
      [{ kind: "delete-comment", ...first, index: 0, comment: { id: "5", author: "Seller" } }],
    ],
    ["no note 0", p("a"), [{ kind: "delete-note", ...first, index: 0 }]],
    [
      "inside a link",
      p(link("a")),
      [{ kind: "insert-hyperlink", ...point(0), text: "x", url: "https://example.com/" }],
    ],
    ["not a PNG", p("a"), [{ ...image, ...point(0), png: "AAAA" }]],
    ["does not end", p(fldChar("begin"), "a"), [{ kind: "delete-field", ...first, index: 0 }]],
    ["needs a cell", p("a"), [{ kind: "insert-table", ...first, rows: [["x"], []] }]],
    ["merged", cells(tr(tc(tcPr("<w:vMerge/>"), "a"))), [{ kind: "delete-column", ...first }]],
    ["fill its grid", cells(tr("a", "b")), [{ kind: "delete-column", ...first }]],
    ["no cell lies below", cells(tr("a")), [{ kind: "merge-cells", ...first }]],
    ["no paragraph style", p("a"), [{ kind: "set-style", ...first, style: "Quote" }]],
    ["no list 0", p("a"), [{ kind: "set-numbering", ...first, list: 0, level: 0 }]],
    ["no text box 0", p("a"), [{ kind: "delete-text", at: [0, "a", 0, 1, { story: "text-box", box: 0 }] }]],
    ["only text", p("a"), [{ kind: "delete-paragraph", at: [0, "a", 0, 1, { story: "text-box", box: 0 }] }]],
    ["not well-formed", ...given("<w:rPr><w:b></w:rPr>")],
    ["another element", ...given("<w:pPr/>")],
    ["does not declare", ...given("<w:rPr><q:b/></w:rPr>")],
    ["holds a revision", ...given("<w:rPr><w:ins/></w:rPr>")],
    [
      "cannot hold",
      two,
      [
        { kind: "add-comment", ...first, text: "x" },
        { kind: "add-comment", at: second, text: "\0" },
      ],
    ],
  ])("refuses, saying %s", async (reason, before, edits) => {
    expect(await ask(await pack(before), edits)).toEqual({
      status: "refused",
      reason: expect.stringContaining(reason),
    });
  });
});
