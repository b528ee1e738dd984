import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { resolution } from "../../src/laws/resolution.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { Predictor, perform } from "../../src/oracles/model/predict.js";
import { lines, reader } from "../support/build.js";
import { bytesOf, decisionsOf, wordRules } from "../support/word-rules.js";

const read = async (document) => reader.read(await bytesOf(document));
const requestFor = (decision) => ({ verb: "resolve", decision, select: { authors: ["Buyer"] } });

describe.each(Object.entries(wordRules))("%s", (_, rule) => {
  it.each(decisionsOf(rule))("is what Word gives on %s, in the model and in the engine", async (decision) => {
    const [input, expected, request] = [await read(rule.before), await read(rule[decision]), requestFor(decision)];
    const output = reader.read((await referenceEngine.resolve(input.bytes, request)).output);
    expect(lines(expected.view, output.view, "exact"), "engine").toEqual([]);
    expect(lines(expected.view, perform(input.view, request, policyOf()), "after-edit"), "model").toEqual([]);
    expect(new Predictor().predict(input.view, request, output.view)).toMatchObject({ fits: true, departures: [] });
  });

  if (rule.other)
    it(`earns "${rule.other[1]}" for another answer`, async () => {
      const [input, output, request] = [
        await read(rule.before),
        await read(rule.other[0]),
        requestFor(decisionsOf(rule)[0]),
      ];
      const prediction = new Predictor().predict(input.view, request, output.view);
      const step = { request, input, output, judgedAgainst: input, prediction };
      const fails = (strict) => resolution.checkStep(step, strict).some(({ status }) => status === "violated");
      const earned = fails(false) ? "violation" : (prediction.departures[0] ?? "open");
      expect([earned, fails(true)]).toEqual([rule.other[1], rule.other[1] !== "open"]);
    });
});
