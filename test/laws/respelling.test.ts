import seedrandom from "seedrandom";
import { describe, expect, it } from "vitest";
import { respelled } from "../../benchmarks/respelling.js";
import { engineOver, send } from "../../src/engines/engine.js";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { repertoireOf } from "../../src/generators/programs/repertoire.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { perform } from "../../src/oracles/model/predict.js";
import { textSections } from "../../src/oracles/view/sections.js";
import { del, footnote, noteReference, open, p, reader } from "../support/build.js";
import { play, violationsOf } from "../support/play.js";

/** The reference engine, with each output spelled in another way. */
function respelling(random = seedrandom("respelling")) {
  return engineOver(referenceEngine, async (...call) => {
    const reply = await send(referenceEngine, ...call);
    return reply.status === "ok" ? { ...reply, output: await respelled(reply.output, random) } : reply;
  });
}

describe("an engine that splits runs and revisions, renumbers ids and changes prefixes", () => {
  it.each([0, 1, 2, 3])("holds in lifecycle %i", async (index) => {
    const played = await play(index, { engine: respelling(), rules: { strict: true }, repertoire: repertoireOf() });
    expect([played.row.fault, violationsOf(played)]).toEqual([undefined, []]);
  });
});

describe("a note that only another note refers to", () => {
  it("goes with that note, in the model and in the reference engine", async () => {
    const document = await open({
      body: p("Pay", del(noteReference(1))),
      footnotes: footnote(1, p("See", noteReference(2))) + footnote(2, p("Inner")),
    });
    const request = { verb: "resolve", decision: "accept", select: { all: true } };
    const results = [
      perform(document.view, request, policyOf()),
      reader.read((await referenceEngine.resolve(document.bytes, request)).output).view,
    ];
    expect(results.map((view) => [...textSections(view).keys()])).toEqual([["body"], ["body"]]);
  });
});
