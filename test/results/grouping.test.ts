import { describe, expect, it } from "vitest";
import { causesOf } from "../../src/laws/blame.js";
import { differences } from "../../src/oracles/diff/diff.js";
import { revisionDifference } from "../../src/oracles/diff/revision-diff.js";
import { grouped, unfolded } from "../../src/results/findings/grouping.js";
import { diff, field, ins, open, p, seller } from "../support/build.js";

/** A finding with one fault for each of `words`, and its shrunk case. */
function shrunkFinding(id, words, gives = {}, more = {}) {
  const details = words.map((what, at) => ({ id: `${id}.${at}`, what }));
  const finding = {
    id,
    law: id.split("-")[0],
    signature: "apply: text lost",
    count: 1,
    aliases: [],
    details,
    fault: `${id}.0`,
    faults: details.map((each) => each.id),
    ...more,
  };
  return [finding, { shrunk: { finished: true }, ...gives }];
}
const entriesOf = (...all) =>
  grouped(
    all.map(([finding]) => finding),
    new Map(all.map(([{ id }, saved]) => [id, saved])),
  );

describe("one cause", () => {
  const space = shrunkFinding("effect-a", ["space lost"], { faultsAlongside: ["validity-b.0"] });
  const defect = (words, more) => shrunkFinding("validity-b", words, { faultsAlongside: ["effect-a.0"] }, more);

  it("is two findings whose shrunk cases each give the other", () => {
    const entries = entriesOf(space, defect(["unpreserved-space"]));
    expect(entries).toMatchObject([
      {
        id: "effect-a",
        aliases: ["validity-b"],
        faults: ["effect-a.0", "validity-b.0"],
        symptoms: [{ id: "validity-b", aliases: ["effect-a"] }],
      },
    ]);
    expect(unfolded(entries)).toHaveLength(2);
  });

  it("is the same harm in another verb", () => {
    const edit = shrunkFinding("effect-a", ["tab lost"], { siblings: ["roundtrip-b.0"] });
    expect(entriesOf(edit, shrunkFinding("roundtrip-b", ["tab lost"]))).toHaveLength(1);
    expect(entriesOf(edit, shrunkFinding("roundtrip-b", ["table lost"]))).toHaveLength(2);
  });

  it.each([
    ["a finding that the same call merely showed too", shrunkFinding("validity-b", ["table lost"])],
    ["a finding with a further fault", defect(["unpreserved-space", "empty-table"])],
    ["a known finding", defect(["unpreserved-space"], { known: "Reported" })],
    ["a finding whose case is not shrunk", [defect(["unpreserved-space"])[0], { faultsAlongside: ["effect-a.0"] }]],
  ])("does not take in %s", (_, other) => {
    expect(entriesOf(space, other)).toHaveLength(2);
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
