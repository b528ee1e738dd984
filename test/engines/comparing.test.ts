import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { bold, center, ins, lines, link, open, p, pack, pPr, r, reader, tbl, tr } from "../support/build.js";

const compare = async (a, b) =>
  referenceEngine.compare(await pack(a), await pack(b), { verb: "compare", author: "Counsel" });

describe("the reference engine's comparison", () => {
  it.each([
    ["a word", p("Pay in thirty days."), p("Pay in sixty days.")],
    ["a new paragraph", p("One") + p("Three"), p("One") + p("Two") + p("Three")],
    ["a lost paragraph", p("One") + p("Two") + p("Three"), p("One") + p("Three")],
    ["formats", p("Pay now"), p(pPr(center), "Pay ", r("now", bold))],
    ["a row", tbl(tr("a"), tr("c")) + p(), tbl(tr("a"), tr("b"), tr("c")) + p()],
  ])("marks %s, so that rejecting gives the one and accepting the other", async (_, a, b) => {
    const { output } = await compare(a, b);
    for (const [decision, wanted] of Object.entries({ reject: a, accept: b })) {
      const resolved = await referenceEngine.resolve(output, { verb: "resolve", decision, select: { all: true } });
      expect(lines((await open(wanted)).view, reader.read(resolved.output).view)).toEqual([]);
    }
  });

  it.each([
    ["pending revisions", p("Pay", ins(" now")), p("Pay")],
    ["a new link", p("Pay"), p(link("Pay"))],
  ])("declines %s", async (_, a, b) => {
    expect((await compare(a, b)).status).toBe("unsupported");
  });
});
