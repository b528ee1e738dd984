import { describe, expect, it } from "vitest";
import { referenceEngine as reference } from "../../../src/engines/reference/reference.js";
import { grouped, unfolded } from "../../../src/results/findings/grouping.js";
import { addressAt } from "../../../src/runner/play/eligible.js";
import { dropMost } from "../../../src/runner/shrink/partition.js";
import { shrink } from "../../../src/runner/shrink/shrink.js";
import { brokenEngines, mainOf, spoiling } from "../../support/broken-engines.js";
import * as b from "../../support/build.js";
import { starter, unzip } from "../../support/files.js";
import { casesOn, contextOf, firstCases, replayed, shrunk } from "./support.js";

const { p, r, tbl, tr, tc, pack } = b;
const filler = Array.from({ length: 12 }, () => p("Pay in thirty days."));
const at = (view, paragraph, start, end, more = {}) =>
  addressAt(view, { story: "body", part: "word/document.xml", paragraph, start, end, ...more });
const deleting =
  (...where) =>
  (view) => [{ kind: "delete-text", at: at(view, ...where) }];
const failing = (when, verb = "apply") => ({
  ...reference,
  [verb]: async (input, request) => {
    const reason = await when((await mainOf(input)).xml, request, input);
    return reason ? { status: "error", reason: reason === true ? "broken" : reason } : reference[verb](input, request);
  },
});

async function smallest(document, engine, ...rounds) {
  const [found] = await casesOn(document instanceof Uint8Array ? document : await pack(document), engine, rounds);
  const small = await shrunk(found, engine);
  expect(small.description.violation.finding).toBe(found.description.violation.finding);
  expect(b.reader.read(small.source).defects).toEqual([]);
  const { xml } = await mainOf(small.source);
  const names = [...(await unzip(small.source)).keys()];
  return { ...small.description, body: /<w:body>(.*)<\/w:body>/s.exec(xml)[1], names, small, found };
}

describe("delta debugging", () => {
  it("keeps just what is needed, in few tries", async () => {
    const left = new Set(Array.from({ length: 1000 }, (_, n) => n));
    let tries = 0;
    await dropMost([...left], async (some) => {
      tries++;
      if (some.includes(17) || some.includes(600)) return false;
      for (const each of some) left.delete(each);
      return true;
    });
    expect([[...left], tries < 40]).toEqual([[17, 600], true]);
  });
});

describe("a shrunk case", () => {
  it("keeps its edit on its target among paragraphs that read the same", async () => {
    const target = p("Pay in ", r("thirty", b.bold), " days.");
    const engine = failing((xml, { edits }) => xml.includes("<w:b/>") && edits[0].at.quote.includes("h"));
    const document = [...filler, tbl(tr(tc(target), "other"), tr("a", "b")), ...filler].join("");
    const { size, body, request } = await smallest(document, engine, deleting(12, 7, 13));
    expect(size).toEqual({ rounds: 1, edits: 1, paragraphs: 1 });
    expect(request.edits[0].at).toMatchObject({ paragraph: 0, paragraphText: "h", quote: "h" });
    expect(body).toMatch(/^<w:p><w:r><w:rPr><w:b\/><\/w:rPr><w:t[^>]*>h<\/w:t><\/w:r><\/w:p>$/);
  });

  it("keeps the note that is edited with its reference, and loses other notes and comments", async () => {
    const document = {
      body: p("One", b.noteReference(1)) + p(b.commented("Two"), b.noteReference(2)) + filler.join(""),
      footnotes: b.footnote(1, p("First note")) + b.footnote(2, p("Second note"), p("More")),
      comments: b.comments,
    };
    const engine = failing((_, { edits }) => edits[0].at.story === "footnote");
    const note = { story: "footnote", part: "word/footnotes.xml", note: "2" };
    const { size, body, names } = await smallest(document, engine, deleting(1, 0, 4, note));
    expect([size.paragraphs, body]).toEqual([2, '<w:p><w:r><w:footnoteReference w:id="2"/></w:r></w:p>']);
    expect(names).not.toContain("word/comments.xml");
  });

  it("keeps a field whole, and a range with both its ends", async () => {
    const engine = failing((xml) => xml.includes("instrText") && xml.includes("bookmarkEnd"), "save");
    const document = p(b.start(), "See ", b.field("PAGE", "4"), b.end(), b.start(2), b.end(2));
    const { body } = await smallest(document, engine, () => []);
    expect([body.match(/fldCharType="\w+"/g).length, body.match(/<w:bookmark/g).length]).toEqual([3, 2]);
  });

  it("keeps only the part and the style that the fault needs", async () => {
    const stylesOf = async (bytes) => (await unzip(bytes)).get("word/styles.xml")?.toString() ?? "";
    const engine = failing(async (_, __, input) => (await stylesOf(input)).includes('styleId="Heading1"'), "save");
    const { names, small } = await smallest(starter("grant-agreement.docx"), engine, () => []);
    expect(names.filter((name) => /^word\/\w+\.xml$/.test(name)).sort()).toEqual([
      "word/document.xml",
      "word/styles.xml",
    ]);
    expect((await stylesOf(small.source)).match(/<w:style /g)).toHaveLength(1);
  });

  it("shortens a payload to the character that matters", async () => {
    const engine = failing((_, { edits }) => edits[0].text?.includes("😀"));
    const typing = (view) => [{ kind: "insert-text", at: at(view, 3, 4, 4), attach: "next", text: "so 😀 happy" }];
    expect((await smallest(filler.join(""), engine, typing)).request.edits[0].text).toBe("😀");
  });

  it("bakes earlier rounds into the source, and has one author where one will do", async () => {
    const engine = failing((xml) => xml.includes("<w:del "));
    const { size, request, body, found } = await smallest(
      filler.join(""),
      engine,
      deleting(2, 0, 3),
      deleting(7, 4, 6),
    );
    expect([found.description.size.rounds, size.rounds, size.edits]).toEqual([2, 1, 1]);
    expect(body.match(/w:author="[^"]*"/g)).toEqual([`w:author="${request.author}"`]);
  });

  it("leaves no revision or run empty", async () => {
    const engine = failing((xml) => xml.includes("<w:ins "), "save");
    const { body } = await smallest(p("Pay ", b.ins("now")), engine, () => []);
    expect(body).toMatch(/^<w:p><w:ins [^>]*><w:r><w:t[^>]*>Pay<\/w:t><\/w:r><\/w:ins><\/w:p>$/);
  });

  it("does not slide into another fault", async () => {
    const engine = failing((xml) => (xml.match(/<w:p[ >/]/g).length < 3 ? "too short" : "broken"));
    const { size, violation } = await smallest(filler.join(""), engine, deleting(5, 0, 3));
    expect([size.paragraphs, violation.actual]).toEqual([3, "broken"]);
  });

  it("never asks for an edit that the generator would not make", async () => {
    const engine = failing((_, { edits }) => edits[0].kind === "join-paragraphs");
    const joining = (view) => [{ kind: "join-paragraphs", at: at(view, 4, 0, 19) }];
    expect((await smallest(filler.join(""), engine, joining)).size.paragraphs).toBe(2);
  });
});

describe("the search", () => {
  const foundBy = async (engine) => (await casesOn(await pack(filler.join("")), engine, [deleting(5, 0, 3)]))[0];

  it("gives a case that replays when there is no time, and says that it did not finish", async () => {
    const engine = failing(() => true);
    const small = await shrunk(await foundBy(engine), engine, -1);
    expect(small.description).toMatchObject({ size: { paragraphs: 12 }, shrunk: { finished: false } });
    expect((await replayed(small, engine)).outcome).toBe("reproduced");
  });

  it("tells of each better case, and each of them replays", async () => {
    const engine = failing(() => true);
    const better = [];
    await shrunk(await foundBy(engine), engine, undefined, async (best) => void better.push(best));
    expect(better.length).toBeGreaterThan(2);
    for (const each of better) expect((await replayed(each, engine)).outcome).toBe("reproduced");
  });

  it("asks the consumer about each candidate of a finding that is the consumer's", async () => {
    const engine = spoiling("apply", (xml) => xml.replace("<w:body>", "<w:body><!--odd-->"));
    const difference = { path: [], signature: "does not load", a: "a loaded document", b: "no" };
    const consumer = {
      consume: async ({ bytes }) =>
        (await mainOf(bytes)).xml.includes("<!--odd-->") ? { class: "unclassified", difference } : { class: "loads" },
    };
    const [found] = await firstCases(engine, { consumer });
    const task = { found, timeLimitMs: 600_000, timeoutMs: 60_000 };
    const { violation, size } = (await shrink(task, { ...contextOf(engine), consumer })).description;
    expect([violation.law, size.rounds, size.edits, size.paragraphs <= 2]).toEqual(["consumer", 1, 1, true]);
  });

  it("labels a fault that comes and goes, and replay then tries more than once", async () => {
    let calls = 0;
    const engine = failing(() => calls++ % 2 === 0);
    const small = await shrunk(await foundBy(engine), engine);
    expect(small.description.flaky.seen).toBeLessThan(small.description.flaky.tries);
    calls = 1;
    expect((await replayed(small, engine)).outcome).toBe("reproduced");
  });

  it("leaves a case as it was if its fault never comes again", async () => {
    let calls = 0;
    const engine = failing(() => calls++ === 0);
    const { description } = await shrunk(await foundBy(engine), engine);
    expect(description).toMatchObject({ flaky: { seen: 0, tries: 3 }, size: { paragraphs: 12 } });
  });
});

describe("aliases", () => {
  async function aliasesOf(engine, round = deleting(5, 0, 3)) {
    const document = await pack(
      p("Pay", b.inRun("<w:tab/>"), r("now", b.bold)) + [1, 2, 3, 4, 5, 6].map((n) => p(`Clause ${n}`)).join(""),
    );
    const cases = await casesOn(document, engine, [round]);
    const small = [];
    for (const found of cases) small.push((await shrunk(found, engine)).description);
    const findings = small.map(({ violation }) => ({
      ...violation,
      id: violation.finding,
      faults: [violation.fault],
      aliases: [],
      count: 1,
    }));
    return unfolded(grouped(findings, new Map(small.map((each) => [each.violation.finding, each])))).map(
      ({ aliases }) => aliases.length,
    );
  }

  it("are the findings that one smallest case gives", async () => {
    // One fault: accepting leaves a revision, and rejecting leaves its text.
    const typing = (view) => [{ kind: "insert-text", at: at(view, 3, 4, 4), attach: "next", text: "new" }];
    expect(await aliasesOf(brokenEngines["says ok and does nothing"], typing)).toEqual([1, 1]);
  });

  it("are not two faults that merely met in one call", async () => {
    const engine = spoiling(
      "apply",
      (xml) => xml.replace("<w:tab/>", "").replace("<w:rPr><w:b/></w:rPr>", "$&$&"),
      ({ mode }) => mode === "tracked",
    );
    expect(await aliasesOf(engine)).toEqual([0, 0]);
  });
});
