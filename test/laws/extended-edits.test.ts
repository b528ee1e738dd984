import { describe, expect, it } from "vitest";
import { referenceEngine as reference } from "../../src/engines/reference/reference.js";
import { fixtures } from "../../src/generators/programs/payloads.js";
import { differences } from "../../src/oracles/diff/diff.js";
import { groupsIn, pendingIn } from "../../src/oracles/model/pending.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { Predictor, perform } from "../../src/oracles/model/predict.js";
import { Reader } from "../../src/oracles/reader.js";
import { revisionKinds } from "../../src/oracles/view/revision.js";
import { addressAt } from "../../src/runner/play/eligible.js";
import { Redactor } from "../../src/runner/scrub/redactor.js";
import { scrubRequest } from "../../src/runner/scrub/requests.js";
import { extendedEdits, question } from "../engines/extended-edits.js";
import { casesOn, replayed, shrunk } from "../runner/shrink/support.js";
import { ok } from "../support/broken-engines.js";
import * as b from "../support/build.js";
import { editPart } from "../support/files.js";
import { mine } from "../support/requests.js";

const { p, r, inRun, open, pack } = b;

const address = (view, paragraph, start, end, more = {}) => {
  const at = {
    story: "body",
    part: "word/document.xml",
    paragraph,
    start: start ?? 0,
    end: end ?? start ?? 0,
    ...more,
  };
  return addressAt(view, start === undefined ? { ...at, end: addressAt(view, at).paragraphText.length } : at);
};
/** An address is `[paragraph, text, start, end, story]`. */
const placed = (view, edit) => {
  const of = ([paragraph, , ...rest]) => address(view, paragraph, ...rest);
  return { ...edit, at: of(edit.at), ...(edit.to && { to: of(edit.to) }) };
};
const requestOf = (view, edit, mode = "tracked") => {
  return { verb: "apply", mode, author: "Counsel", date: "2024-01-03T10:00:00Z", edits: [placed(view, edit)] };
};
const fits = async (before, edit, after, mode) => {
  const { view } = await open(before);
  return new Predictor().predict(view, requestOf(view, edit, mode), (await open(after)).view).fits;
};

describe("the model", () => {
  it.each(Object.entries(extendedEdits))("%s: gives the written results, and not the input", async (name, row) => {
    const [before, edit, tracked, direct = tracked] = row;
    const verdicts = [await fits(before, edit, tracked), await fits(before, edit, direct, "direct")];
    expect([...verdicts, await fits(before, edit, before)]).toEqual([true, true, name.endsWith("as it already is")]);
  });

  it("makes every kind of revision that Word still writes", async () => {
    const made = new Set();
    const formatting = [p("a"), { kind: "format-paragraph", at: [0], format: { keepNext: true } }];
    for (const [before, edit] of [formatting, ...Object.values(extendedEdits)]) {
      const { view } = await open(before);
      for (const { revision } of pendingIn(perform(view, requestOf(view, edit), policyOf())))
        if (["Counsel", ""].includes(revision.author)) made.add(revision.of ? "numPr/ins" : revision.kind);
    }
    expect(made).toEqual(new Set([...revisionKinds.filter((kind) => kind !== "numberingChange"), "numPr/ins"]));
  });

  it.each(["move a paragraph with a control"])("keeps together all that is marked to %s", async (name) => {
    expect(groupsIn((await open(extendedEdits[name][2])).view)).toHaveLength(1);
  });
});

describe("the defaults that an engine gives a new object", () => {
  const styled = (inside) => inRun(`<w:rPr><w:rStyle w:val="Any"/></w:rPr>${inside}`);
  const comment = (text, author = "Counsel") => ({
    body: p(b.commented("a").replace("<w:r><w:commentR", '<w:r><w:rPr><w:rStyle w:val="Any"/></w:rPr><w:commentR')),
    comments: `<w:comment w:id="0" w:author="${author}" w:date="2024-01-03T10:00:00Z" w:initials="C">${p(b.pPr(b.center), text)}</w:comment>`,
  });
  const note = (number) => ({
    body: p("a", mine.ins(styled('<w:footnoteReference w:id="1"/>'))),
    footnotes: b.footnote(1, p(b.pPr(b.center), number, inRun("<w:tab/>"), "New")),
  });
  const linked = (url, format) => ({
    body: p("a", `<w:hyperlink r:id="url" w:history="1">${mine.ins(r("New", format))}</w:hyperlink>`),
    links: { url },
  });
  const control = (tag) => p("a", mine.ins(b.sdt("New", `<w:alias w:val="Any"/><w:tag w:val="${tag}"/>`)));
  const table = (...cells) => b.tbl(b.tr(b.trPr(`<w:cantSplit/>${mine.flag("ins")}`), ...cells)) + p("a");
  const point = { at: [0, "a", 1], attach: "previous", text: "New" };
  const commenting = { kind: "add-comment", at: [0], text: "New" };
  const linking = { ...point, kind: "insert-hyperlink", url: "https://example.com/" };
  const coded = (code) => p("a", mine.ins(b.field(code, "New")));

  // name: [edit of one paragraph "a", a result that is allowed, a near miss]
  it.each(
    Object.entries({
      "a comment's text": [commenting, comment("New"), comment("Old")],
      "a comment's author": [commenting, comment("New"), comment("New", "Other")],
      "a note's number": [
        { ...point, kind: "insert-note", type: "footnote" },
        note(styled("<w:footnoteRef/>")),
        note(inRun("")),
      ],
      "a link's target": [linking, linked(linking.url, '<w:u w:val="single"/>'), linked("https://example.org/")],
      "a link's other format": [linking, coded(`HYPERLINK "${linking.url}"`), linked(linking.url, b.bold)],
      "a field's instruction": [
        { ...point, kind: "insert-field", instruction: " PAGE " },
        coded("PAGE"),
        coded("DATE"),
      ],
      "a control's tag": [{ ...point, kind: "insert-control", tag: "t" }, control("t"), control("u")],
      "a table's cells": [{ kind: "insert-table", at: [0], rows: [["x", "y"]] }, table("x", "y"), table("xy")],
    }),
  )("is its own choice, but not %s", async (_, [edit, allowed, nearMiss]) => {
    expect([await fits(p("a"), edit, allowed), await fits(p("a"), edit, nearMiss)]).toEqual([true, false]);
  });

  it("may be a comment's anchors inside the insertion that they touch, but not inside another revision", async () => {
    const [start, end] = ['<w:commentRangeStart w:id="0"/>', '<w:commentRangeEnd w:id="0"/>'];
    const reference = inRun('<w:commentReference w:id="0"/>');
    const anchored = start + r("a") + end + reference;
    const verdict = (before, body) => fits(before, { ...commenting, at: [0, "a", 0, 1] }, { ...comment("New"), body });
    expect([
      await verdict(p(b.ins("a")), p(b.ins(anchored))),
      await verdict(p(b.ins("a")), p(mine.ins(anchored))),
      await verdict(p("a", b.ins("b")), p(start, "a", end, b.ins(reference + r("b")))),
    ]).toEqual([true, false, false]);
  });

  it("may be the loss of deleted rows with their table, but only in a direct deletion", async () => {
    const row = (by, text) => b.tr(b.trPr(by.flag("del")), b.tc(p(b.mark(by.flag("del")), by.del(text))));
    const [struck, tracked] = [row(b, "old"), row(mine, "a")];
    const before = b.tbl(b.tr("a"), struck) + p(b.del("outside"));
    const verdict = (after, mode) => fits(before, { kind: "delete-table", at: [0] }, after, mode);
    expect([
      await verdict(p(b.del("outside")), "direct"),
      await verdict(p(), "direct"),
      await verdict(b.tbl(tracked, struck) + p(b.del("outside")), "tracked"),
      await verdict(b.tbl(tracked) + p(b.del("outside")), "tracked"),
    ]).toEqual([true, false, true, false]);
  });

  it("may be a struck row of one's own that has lost its text, but not another author's", async () => {
    const row = (flags, ...content) => b.tbl(b.tr("a"), b.tr(b.trPr(flags), b.tc(p(b.mark(flags), ...content)))) + p();
    const verdict = (by) =>
      fits(row(by.flag("ins"), by.ins("new")), { kind: "delete-row", at: [1] }, row(by.flag("ins") + mine.flag("del")));
    expect([await verdict(b.by("Counsel")), await verdict(b)]).toEqual([true, false]);
  });

  it("may be a least height of a row, but not an exact one", async () => {
    const row = (properties) => b.tbl(b.tr(b.trPr(`<w:cantSplit/>${properties}`), "a")) + p();
    const edit = { kind: "format-row", at: [0], format: { height: 567 } };
    const verdicts = [];
    for (const rule of ["atLeast", "exact"])
      verdicts.push(await fits(row(""), edit, row(`<w:trHeight w:val="567" w:hRule="${rule}"/>`), "direct"));
    expect(verdicts).toEqual([true, false]);
  });

  it("may be a stale fallback of a text box, but not a stale choice", async () => {
    const edit = { kind: "delete-text", at: [0, "a", 0, 1, { story: "text-box", box: 0 }] };
    const verdicts = [];
    for (const after of [b.alternates(mine.del("a"), "a"), b.alternates("a", mine.del("a"))])
      verdicts.push(await fits(b.alternates("a", "a"), edit, after));
    expect(verdicts).toEqual([true, false]);
  });
});

describe("the laws", () => {
  const document = { body: p("a") + p(b.commented("b")) + p("c"), comments: b.comments };
  const deleting = { kind: "delete-text", at: [0] };
  const spoiled = (verb, part, change, when = () => true) => ({
    ...reference,
    [verb]: async (input, request) => {
      const reply = await reference[verb](input, request);
      return reply.output && when(request) ? ok(await editPart(reply.output, change, part)) : reply;
    },
  });
  const lawsOf = async (engine, edits, rules) => {
    const cases = await casesOn(
      await pack(document),
      engine,
      [(view) => edits.map((edit) => placed(view, edit))],
      rules,
    );
    return cases.map(({ description }) => description.violation.law);
  };
  const adding = [deleting, { kind: "add-comment", at: [2], text: "New" }];
  const replying = [{ kind: "reply-comment", at: [1], ...question, text: "New" }];
  const rewording = (from) =>
    spoiled(
      "resolve",
      "word/comments.xml",
      (xml) => xml.replace(from, "Lost"),
      ({ decision }) => decision === "reject",
    );

  it.each([[adding], [replying], [[{ kind: "delete-comment", at: [1], ...question }]]])(
    "let comments outlast a rejection",
    async (edits) => expect(await lawsOf(reference, edits)).toEqual([]),
  );

  it("hold for comments that are sent one edit at a time", async () => {
    const engine = { ...reference, capabilities: { ...reference.capabilities, batch: false } };
    const edits = [0, 1].map((paragraph) => ({ kind: "add-comment", at: [paragraph], text: `New ${paragraph}` }));
    expect(await lawsOf(engine, [...edits, { kind: "delete-text", at: [2] }])).toEqual([]);
  });

  it("catch a rejection that harms the new comment, or an old one", async () => {
    expect(await lawsOf(rewording("New"), adding)).toEqual(["resolution"]);
    expect(await lawsOf(rewording("Why?"), adding, { laws: ["reject-identity"] })).toEqual(["reject-identity"]);
  });

  it("catch a reply that is not in its thread", async () => {
    const engine = spoiled("apply", "word/commentsExtended.xml", (xml) => xml.replace(/ w15:paraIdParent="\w+"/, ""));
    expect(await lawsOf(engine, replying)).toEqual(["effect"]);
  });

  it("ignore an entry of a comment that is open and has no parent, and no other", async () => {
    const plain = await pack(document);
    const read = (bytes) => new Reader([]).read(bytes).view;
    const { output } = await reference.apply(plain, requestOf(read(plain), replying[0]));
    const changed = async (change) => read(await editPart(output, change, "word/commentsExtended.xml"));
    const parent = /<w15:commentEx (?![^>]*Parent)[^>]*>/;
    const bare = await changed((xml) => xml.replace(parent, ""));
    const done = await changed((xml) => xml.replace(parent, (entry) => entry.replace('done="0"', 'done="1"')));
    const differ = (a, other) => [...differences(a, other, "exact")].length > 0;
    expect([differ(read(output), bare), differ(bare, done)]).toEqual([false, true]);
  });

  it("catch a picture of the wrong size", async () => {
    const edit = {
      kind: "insert-image",
      at: [0, "a", 1],
      attach: "previous",
      png: fixtures.png,
      width: 777,
      height: 9,
    };
    const engine = spoiled("apply", "word/document.xml", (xml) => xml.replaceAll('cx="777"', 'cx="778"'));
    expect([await lawsOf(reference, [edit]), await lawsOf(engine, [edit])]).toEqual([[], ["effect"]]);
  });
});

describe("a case of a further edit", () => {
  const filler = p("Pay in thirty days.").repeat(4);
  const throwing = { ...reference, apply: async () => ({ status: "error", reason: "broken" }) };
  const boxes = p(b.textBox(p("other"))) + filler + p(b.textBox(p("x") + p("words")));

  it.each([
    [
      filler + p("move it") + filler + p("here"),
      { kind: "move-text", at: [4, "", 0, 4], to: [9, "", 2], attach: "next" },
      2,
    ],
    [filler + p(b.link("a"), b.link("b")), { kind: "delete-hyperlink", at: [4], index: 1 }, 1],
    [boxes, { kind: "delete-text", at: [1, "", 0, 3, { story: "text-box", box: 1 }] }, 2],
  ])("shrinks with its addresses, and replays", async (body, edit, paragraphs) => {
    const [found] = await casesOn(await pack(body), throwing, [(view) => [placed(view, edit)]]);
    const small = await shrunk(found, throwing);
    expect(small.description.request.edits.map(({ kind }) => kind)).toEqual([edit.kind]);
    expect(small.description.size.paragraphs).toBeLessThanOrEqual(paragraphs);
    expect([(await replayed(small, throwing)).outcome, (await replayed(small, reference)).outcome]).toEqual([
      "reproduced",
      "fixed",
    ]);
  });

  it("is scrubbed of all that it quotes or carries", async () => {
    const { view } = await open(p("Zanzibar"));
    const [at, secret] = [address(view, 0), "Zanzibar"];
    const edits = [
      { kind: "delete-range", at, to: at },
      { kind: "reply-comment", at, index: 0, comment: { id: secret, author: secret, text: secret }, text: secret },
      { kind: "insert-hyperlink", at, text: secret, url: secret },
      { kind: "insert-image", at, png: secret },
      { kind: "insert-toc", at, instruction: secret, entries: [secret] },
      { kind: "insert-control", at, tag: secret, text: secret },
      { kind: "insert-table", at, rows: [[secret]] },
      { kind: "set-style", at, style: secret },
      { kind: "insert-paragraph", at, text: secret, runProperties: secret, paragraphProperties: secret },
    ];
    const request = { verb: "apply", mode: "tracked", author: "Buyer", date: "2024-01-03T10:00:00Z", edits };
    expect(JSON.stringify(scrubRequest(new Redactor(new Map()), request))).not.toContain(secret);
  });
});
