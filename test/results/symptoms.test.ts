import { describe, expect, it } from "vitest";
import { causesOf } from "../../src/laws/blame.js";
import { differences } from "../../src/oracles/diff/diff.js";
import { revisionDifference } from "../../src/oracles/diff/revision-diff.js";
import { unfolded } from "../../src/results/findings/grouping.js";
import { diff, field, ins, open, p, seller } from "../support/build.js";

const ofSaving = (id, cause, more = {}) => ({ id, law: "roundtrip", signature: `save: ${cause}`, count: 1, ...more });

describe("one cause", () => {
  const format = ofSaving("format", "run format changed");

  it("takes the lesser damage that the same save did, and no other", () => {
    const findings = [
      format,
      ofSaving("text", "text lost", { alsoShows: ["format"] }),
      ofSaving("field", "field changed"),
    ];
    expect(folded(findings).map(({ id, symptoms }) => [id, symptoms])).toEqual([
      ["text", [format]],
      ["field", undefined],
    ]);
    expect(unfolded(folded(findings))).toHaveLength(3);
  });

  it("is one defect, whichever request made it", () => {
    const defect = (id, signature) => ({ id, law: "validity", signature, count: 1 });
    const findings = [
      defect("a", "apply: empty-table"),
      defect("b", "resolve: empty-table"),
      defect("c", "apply: missing-note"),
    ];
    expect(folded(findings).map(({ id }) => id)).toEqual(["a", "c"]);
  });

  it("is one damage from one kind of request, whichever law saw it", () => {
    const findings = [
      { id: "a", law: "resolution", signature: "resolve: p added", count: 2 },
      { id: "b", law: "reject-identity", signature: "resolve: p added", count: 1 },
      { id: "c", law: "effect", signature: "apply: p added", count: 1 },
    ];
    expect(folded(findings).map(({ id }) => id)).toEqual(["a", "c"]);
  });

  it("does not hide a finding under a known one", () => {
    expect(folded([format, ofSaving("text", "text lost", { alsoShows: ["format"], known: "Reported" })])).toHaveLength(
      2,
    );
  });

  it("is one exception, whichever request met it", () => {
    const crash = (verb, message) => ({
      law: "totality",
      signature: `${verb}: ${message}`,
      step: { request: { verb }, input: {} },
    });
    const breaches = [crash("save", "no such part"), crash("apply", "no such part"), crash("resolve", "out of range")];
    expect([...causesOf(breaches, []).values()]).toEqual([breaches[0], breaches[0], breaches[2]]);
  });

  it("is a paragraph that stays, whatever it holds", async () => {
    const signature = async (extra) =>
      [...differences((await open(p("Terms"))).view, (await open(extra)).view, "exact")][0].signature;
    expect(await signature(p("Terms") + p(field("PAGE", "")))).toBe("p added");
  });
});

describe("no difference", () => {
  it("in each author's share comes of sliding over an equal character", async () => {
    const shares = async (...content) =>
      revisionDifference(
        (await open(p(ins("a"), seller.ins(" b"), ins(" ")))).view,
        (await open(p(...content))).view,
        "shares",
      );
    expect(await shares(ins("a "), seller.ins("b "))).toBeUndefined();
    expect(await shares(ins("a b"), seller.ins(" "))).toMatchObject({ signature: "ins restamped" });
  });

  it("comes of the order of settings", async () => {
    const having = (settings) => ({ body: p("Terms"), settings });
    const [a, b] = ["<w:mirrorMargins/>", "<w:evenAndOddHeaders/>"];
    expect(await diff(having(a + b), having(b + a))).toEqual([]);
    expect(await diff(having(a + b), having(b))).not.toEqual([]);
  });
});
