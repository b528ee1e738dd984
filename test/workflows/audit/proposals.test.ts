import { describe, expect, it } from "vitest";
import { proposalsIn } from "../../../src/oracles/proposals/proposals.js";
import { ratesOf } from "../../../src/oracles/proposals/rates.js";
import { judgeProposals } from "../../../src/oracles/proposals/reproduced.js";
import {
  bold,
  change,
  del,
  flag,
  footnote,
  ins,
  mark,
  noteReference,
  open,
  p,
  r,
  seller,
  tbl,
  tr,
  trPr,
} from "../../support/build.js";

const judged = async (original, replay, options = {}) =>
  judgeProposals(await open(original), await open(replay), options).map(({ isReproduced }) => isReproduced);

const two = p("Pay in ", del("thirty"), ins("sixty"), " days", ins(" net"), ".");

describe("a proposal", () => {
  it("holds both halves of a replacement, but not another author's change that touches it", async () => {
    const { view } = await open(p("Pay in ", del("thirty"), ins("sixty"), seller.ins(" working"), " days."));
    expect(proposalsIn(view).map((each) => each.map(({ text }) => text))).toEqual([["thirty", "sixty"], [" working"]]);
  });

  it.each([
    ["the same redline", two, [true, true]],
    ["no redline", p("Pay in thirty days."), [false, false]],
    ["an untracked edit", p("Pay in sixty days net."), [false, false]],
    ["finer marks", p("Pay in ", seller.ins("six"), seller.del("thir"), "ty days."), [true, false]],
    ["coarser marks", p(del("Pay in thirty days."), ins("Pay in sixty days net.")), [true, true]],
    ["other words", p("Pay in ", del("thirty"), ins("forty"), " days", ins(" net"), "."), [false, true]],
    ["another place", p("Pay", ins(" net"), " in thirty days."), [false, false]],
    ["half a replacement", p("Pay in ", del("thirty"), " days."), [false, false]],
  ])("is judged against %s", async (_, replay, expected) => {
    expect(await judged(two, replay)).toEqual(expected);
  });

  it("may slide over equal text, and put the new mark on either paragraph", async () => {
    expect(await judged(p("a ", del("very "), "very long day"), p("a very ", del("very "), "long day"))).toEqual([
      true,
    ]);
    const added = p("One") + p(mark(flag("ins")), ins("Two")) + p("Three");
    expect(await judged(added, p(mark(flag("ins")), "One") + p(ins("Two")) + p("Three"))).toEqual([true]);
  });

  it("needs its format, unless only wording counts and it proposes none", async () => {
    const pair = [p("Pay", ins(r(" now", bold))), p("Pay", ins(" now"))];
    expect([await judged(...pair), await judged(...pair, { wordingOnly: true })]).toEqual([[false], [true]]);
    const formatted = (format) => p(r("Pay", format + change("rPr")));
    expect(await judged(formatted(bold), formatted("<w:i/>"), { wordingOnly: true })).toEqual([false]);
  });

  it("covers the text of its row or note", async () => {
    const row = (text) => tbl(tr("Rent"), tr(trPr(flag("ins")), text)) + p();
    const note = (text) => ({ body: p("Rent", ins(noteReference())), footnotes: footnote(1, p(text)) });
    for (const make of [row, note])
      expect([await judged(make("Fee"), make("Fee")), await judged(make("Fee"), make("Tax"))]).toEqual([
        [true],
        [false],
      ]);
  });
});

it("rates are pooled, and averaged over the documents that have proposals", () => {
  const tallies = [
    [9, 9],
    [1, 0],
    [0, 0],
  ].map(([proposals, reproduced]) => ({ proposals, reproduced }));
  expect(ratesOf(tallies)).toEqual({ proposals: 10, reproduced: 9, documents: 2, micro: 0.9, macro: 0.5 });
  expect(ratesOf([])).toMatchObject({ micro: null, macro: null });
});
