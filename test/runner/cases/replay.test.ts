import { describe, expect, it } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { referenceEngine as reference } from "../../../src/engines/reference/reference.js";
import { pendingIn } from "../../../src/oracles/model/pending.js";
import { selectorByIds } from "../../../src/oracles/model/selection.js";
import { readmeOf } from "../../../src/results/cases/readme.js";
import { loadCase } from "../../../src/results/cases/store.js";
import { summarizeRun } from "../../../src/results/summary/summary.js";
import { addressAt } from "../../../src/runner/play/eligible.js";
import { groupsLike, relocated } from "../../../src/runner/play/relocate.js";
import { brokenEngines } from "../../support/broken-engines.js";
import { del, field, ins, open, p, pack } from "../../support/build.js";
import { casesOn, replayed, shrunk } from "../shrink/support.js";

const deletion = (view, paragraph, start, end) => ({
  kind: "delete-text",
  at: addressAt(view, { story: "body", part: "word/document.xml", paragraph, start, end }),
});

describe("on a document that came out differently", () => {
  it("an edit follows its paragraph, or its words, and is dropped rather than misplaced", async () => {
    const edit = deletion((await open(p("One") + p("Pay in thirty days."))).view, 1, 7, 13);
    const placeIn = async (body) => relocated((await open(body)).view, edit)?.at;
    expect(await placeIn(p() + p("One") + p("Pay in thirty days."))).toMatchObject({ paragraph: 2, start: 7 });
    expect(await placeIn(p("One. Pay in thirty days."))).toMatchObject({ paragraph: 0, start: 12, quote: "thirty" });
    expect(await placeIn(p("One") + p("For thirty years."))).toBeUndefined();
    expect(await placeIn(p("One") + p("Pay in ", field("REF term", "thirty"), " days."))).toBeUndefined();
  });

  it("a selection follows what its revisions cover, not their ids", async () => {
    const body = () => p(ins("one"), " ", del("two"), " ", ins("three"));
    const [before, after] = [(await open(body())).view, (await open(body())).view];
    const select = selectorByIds(before, new Set([pendingIn(before)[2].revision]));
    expect(groupsLike(after, select).flatMap((group) => group.map(({ text }) => text))).toEqual(["three"]);
  });
});

describe("a replay", async () => {
  const engine = brokenEngines["signs with its own name"];
  const source = await pack(p("```&lt;b>[Pay](x)&lt;/b>"));
  const [found] = await casesOn(source, engine, [(view) => [deletion(view, 0, 0, 6)]]);
  const small = await shrunk(found, engine);
  const lacking = (capabilities) => ({ ...reference, capabilities: { ...reference.capabilities, ...capabilities } });

  it.each([
    ["refuses", "not-exercised", { ...reference, apply: async () => ({ status: "refused", reason: "no" }) }],
    ["does not declare the edit", "not-exercised", lacking({ edits: ["insert-text"] })],
    ["does not declare apply", "not-exercised", lacking({ verbs: ["save"] })],
    ["now throws", "other-violation", { ...reference, apply: async () => Promise.reject(new Error("no")) }],
    ["now does nothing", "other-violation", brokenEngines["returns its input"]],
    ["takes one edit at a time", "fixed", lacking({ batch: false })],
  ])("on an engine that %s is %s", async (_, outcome, other) => {
    for (const each of [found, small]) expect((await replayed(each, other)).outcome).toBe(outcome);
  });

  it("knows a violation that was saved under another id", async () => {
    const violation = { ...small.description.violation, finding: "attribution-000000" };
    const { outcome, files } = await replayed({ ...small, description: { ...small.description, violation } }, engine);
    expect([outcome, files.description.violation.finding]).toEqual(["reproduced", small.description.violation.finding]);
  });

  it("has a README in which the document's text and the engine's name are not Markdown", () => {
    const readme = readmeOf({
      ...found,
      description: {
        ...found.description,
        engine: { name: "<img src=x>", version: "1" },
        violation: { ...found.description.violation, stderr: "````\n# boom\u001b[2J" },
      },
    });
    expect(readme).toMatch(/^> \*\*This case holds text of the source/);
    expect(readme).toContain("`````text\n````\n# boom\\u001b[2J\n`````");
    const prose = readme.replace(/^(`{3,})\w+\n.*?\n\1$/gms, "");
    expect([readme.includes("<b>"), /<b>|<img|Pay|boom/.test(prose)]).toEqual([true, false]);
  });
});

describe("a run of the first release", () => {
  const run = shipped("test", "stored", "first-release");
  const engine = brokenEngines["resolves everything when asked for some"];

  it("still gives a summary", async () => {
    const { findings } = await summarizeRun(run);
    expect(findings.find(({ id }) => id === "resolution-8b6bb2")).toMatchObject({ size: { rounds: 2 }, aliases: [] });
  });

  it.each(["resolution-8b6bb2", "accept-direct-c3e69c"])("still has %s replay and shrink", async (id) => {
    const saved = loadCase(`${run}/cases/${id}`);
    expect((await replayed(saved, reference)).outcome).toBe("fixed");
    const { outcome, files } = await replayed(saved, engine);
    const { law, alsoBreaks = [] } = files.description.violation;
    expect([outcome, [law, ...alsoBreaks]]).toEqual([
      "reproduced",
      expect.arrayContaining([saved.description.violation.law]),
    ]);
    const small = await shrunk(files, engine);
    expect([small.description.size.rounds, small.description.size.paragraphs <= 3]).toEqual([1, true]);
    expect((await replayed(small, engine)).outcome).toBe("reproduced");
  });
});
