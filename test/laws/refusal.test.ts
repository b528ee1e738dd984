import { describe, expect, it } from "vitest";
import { refusal } from "../../src/laws/refusal.js";
import { open, p } from "../support/build.js";

const [input, other, damaged] = await Promise.all([p("Pay") + p("Now"), p("Payab") + p("Now"), p("Payab")].map(open));

describe("an ok to a payload with an illegal character", () => {
  const outcomeOf = (text, output) => {
    const request = { verb: "apply", edits: [{ text, at: { paragraphText: "Pay" } }] };
    return refusal.check({ refusal: { attempt: { request, reply: { status: "ok" }, input, output } } }).status;
  };

  it("is let pass if a readable, changed file came of it", () => {
    expect(outcomeOf("a\u0000b", other)).toBe("skipped");
  });

  it("is not if another paragraph lost its text", () => {
    expect(outcomeOf("a\u0000b", damaged)).toBe("violated");
  });

  it("is not if the file is unreadable or unchanged, nor for any other impossible request", () => {
    const outcomes = [outcomeOf("a\u0000b", undefined), outcomeOf("a\u0000b", input), outcomeOf("ab", other)];
    expect(outcomes).toEqual(["violated", "violated", "violated"]);
  });
});

describe("the same call after a refusal", () => {
  const outcomeOf = async (control, after) => {
    const attempt = { request: { verb: "apply" }, reply: { status: "refused", reason: "no" } };
    const before = { output: await open(p("Terms")), control };
    const again = {
      request: { verb: "resolve", decision: "accept", select: { all: true } },
      reply: { status: "error" },
      output: after && (await open(after)),
    };
    return refusal.check({ refusal: { attempt, before, after: again } }).status;
  };

  it("may come out otherwise only where saving damages the document, and must come out even then", async () => {
    expect([
      await outcomeOf({}, p("Other")),
      await outcomeOf(undefined, p("Other")),
      await outcomeOf({}, undefined),
    ]).toEqual(["held", "violated", "violated"]);
  });
});
