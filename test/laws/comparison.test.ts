import { describe, expect, it } from "vitest";
import { capabilitiesSchema, everyCapability } from "../../src/base/protocol/capabilities.js";
import { shipped } from "../../src/base/system/locations.js";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { playLoneCall } from "../../src/runner/play/play-scenario.js";
import { scrub } from "../../src/runner/scrub/scrub.js";
import { contextOf, replayed, shrunk } from "../runner/shrink/support.js";
import { ok } from "../support/broken-engines.js";
import { bold, by, end, mark, open, p, pack, pPr, start } from "../support/build.js";
import { laws } from "../support/cli.js";
import { compare } from "../support/comparer.js";
import { unzip } from "../support/files.js";
import { play } from "../support/play.js";
import { applying } from "../support/requests.js";

const { ins, del, flag } = by("Counsel");
const capabilities = capabilitiesSchema.parse({ verbs: ["compare"] });
const clauses = ["Pay the secret fee.", "Deliver in ten days.", "Keep this quiet.", "Signed by both."];
const source = await pack(p("Terms ", del("old"), ins("new")) + clauses.map((text) => p(text)).join(""));

/** What the law says of a redline of `a` and `b`: `held`, or the signatures of its violations. */
async function outcomeOf(a, b, redline) {
  const [original, revised] = [await open(a), await open(b)];
  const engine = { capabilities, compare: async () => ok(await pack(redline)) };
  const request = { ...applying(original.view, { kind: "delete-paragraph" }), verb: "compare" };
  const rules = { laws: ["comparison"], strict: false, timeoutMs: 60_000 };
  const [round] = (await playLoneCall(original, request, rules, contextOf(engine), revised)).rounds;
  return round.held.includes("comparison") ? "held" : round.violated.map(({ signature }) => signature).join();
}

const editing = { ...referenceEngine, capabilities: everyCapability };

describe("the comparison law", () => {
  const [a, b] = [p("Pay in thirty days."), p("Pay in sixty days.")];

  it.each([
    ["marks the word", p("Pay in ", del("thirty"), ins("sixty"), " days."), "held"],
    ["marks the whole text", p(ins("Pay in sixty days."), del("Pay in thirty days.")), "held"],
    ["is the original", a, expect.stringContaining("compare: text")],
    ["is the revised document", b, expect.stringContaining("compare: text")],
    ["does not record the deletion", p("Pay in ", ins("sixty"), " days."), "compare: text lost"],
    ["has another author", p("Pay in ", del("thirty"), by("Engine").ins("sixty"), " days."), "compare: wrong author"],
  ])("judges a redline that %s", async (_, redline, outcome) => {
    expect(await outcomeOf(a, b, redline)).toEqual(outcome);
  });

  it("ignores the format of a mark that the comparison made, and of no other", async () => {
    const longer = p("New.") + a;
    const withMarks = (made, old) =>
      p(mark(flag("ins") + made), ins("New.")) + p(mark(old) || "", "Pay in thirty days.");
    expect(await outcomeOf(a, longer, withMarks(bold, ""))).toBe("held");
    expect(await outcomeOf(a, p("New.") + p(mark(bold), "Pay in thirty days."), withMarks(bold, ""))).toBe(
      "compare: run format changed",
    );
  });

  it("lets the redline have its own settings, but not show other headers", async () => {
    const body = p("Pay in ", del("thirty"), ins("sixty"), " days.");
    expect(await outcomeOf(a, b, { body, settings: '<w:defaultTabStop w:val="720"/>' })).toBe("held");
    expect(await outcomeOf(a, b, { body, settings: "<w:evenAndOddHeaders/>" })).toBe(
      "compare: supporting part changed",
    );
  });

  it("lets the redline go without a part that holds no note, but not without a note", async () => {
    const separator = '<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote>';
    const redline = p("Pay in ", del("thirty"), ins("sixty"), " days.");
    expect(await outcomeOf(a, { body: b, footnotes: separator }, redline)).toBe("held");
    const footnotes = `${separator}<w:footnote w:id="1">${p("Noted")}</w:footnote>`;
    expect(await outcomeOf(a, { body: b, footnotes }, redline)).toBe("compare: text lost");
  });

  it("lets a bookmark in changed text lie on either side, but not vanish, or move in unchanged text", async () => {
    const [spot, moved] = [start() + end(), "compare: marker lost or moved"];
    const gone = (...content) => p(mark(flag("del")), ...content, del("Old."));
    const [longer, shorter] = [p(spot, "Old.") + a, p(spot, "Pay in thirty days.")];
    expect(await outcomeOf(longer, shorter, gone() + shorter)).toBe("held");
    expect(await outcomeOf(longer, shorter, gone() + a)).toBe(moved);
    expect(await outcomeOf(p("Old.") + shorter, shorter, gone() + p("Pay in thirty days.", spot))).toBe(moved);
  });

  it("lets a record of a changed number bring the style's list along, but no other level", async () => {
    const list = (level, more = "") => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/>${more}</w:numPr>`;
    const styles = `<w:style w:type="paragraph" w:styleId="Clause">${pPr(list(0))}</w:style>`;
    const clause = (own = "") => ({ body: p(pPr(`<w:pStyle w:val="Clause"/>${own}`), "Pay."), styles });
    const recorded = (level) => outcomeOf(clause(), clause(), clause(list(level, flag("numberingChange"))));
    expect([await recorded(0), await recorded(1)]).toEqual(["held", "compare: paragraph format changed"]);
  });

  it("is skipped with a reason for an engine that does not compare", async () => {
    const { row } = await play(0, { engine: editing, load: () => source, rules: { laws: ["comparison"] } });
    expect(new Set(row.rounds.map(({ skipped }) => skipped.comparison))).toEqual(
      new Set(["the engine does not compare"]),
    );
  });
});

describe("an engine that only compares", () => {
  const only = (verb) => ({
    name: "comparer",
    version: "1",
    capabilities,
    compare: async (...call) => ok(await verb(...call)),
  });

  it("passes the adapter's test, as a module behind the protocol", () => {
    const { status, stdout } = laws(["adapter", "test", shipped("test", "support", "comparer.ts")]);
    expect([status, stdout]).toEqual([0, expect.stringContaining("✓ compare")]);
  });

  const lifecycleOf = (engine) =>
    play(0, {
      engine,
      repertoire: { edits: ["replace-text", "insert-paragraph"], places: ["body"] },
      load: () => source,
    });

  it("holds from a document that had revisions pending", async () => {
    const { row } = await lifecycleOf(only(compare));
    expect([row.fault, row.rounds.flatMap(({ violated }) => violated)]).toEqual([undefined, []]);
    expect(row.rounds.filter(({ held }) => held.includes("comparison")).length).toBeGreaterThan(2);
  });

  it("gives a shrunk and scrubbed case, which replays until the engine is mended", async () => {
    const broken = only((_, revised) => revised);
    const found = await shrunk((await lifecycleOf(broken)).cases[0], broken);
    const task = { found, timeLimitMs: 600_000, timeoutMs: 60_000, mayKeepWording: false };
    const files = await scrub(task, contextOf(broken));
    expect(files.description).toMatchObject({ alone: true, size: { rounds: 1, edits: 1, paragraphs: 1 } });
    const written = [JSON.stringify(files.description), ...(await unzip(files.revised)).values()].join();
    expect(written).not.toMatch(/secret|Deliver|quiet|Signed|Terms/);
    const outcomes = [];
    for (const engine of [broken, only(compare), editing]) outcomes.push((await replayed(files, engine)).outcome);
    expect(outcomes).toEqual(["reproduced", "fixed", "not-exercised"]);
  });
});
