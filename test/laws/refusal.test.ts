import { describe, expect, it } from "vitest";
import { refusal } from "../../src/laws/refusal.js";

describe("an ok to a payload with an illegal character", () => {
  const [input, other] = [{}, {}];
  const outcomeOf = (text, output) => {
    const request = { verb: "apply", edits: [{ text }] };
    return refusal.check({ refusal: { attempt: { request, reply: { status: "ok" }, input, output } } }).status;
  };

  it("is let pass if a readable, changed file came of it", () => {
    expect(outcomeOf("a\u0000b", other)).toBe("skipped");
  });

  it("is not if the file is unreadable or unchanged, nor for any other impossible request", () => {
    const outcomes = [outcomeOf("a\u0000b", undefined), outcomeOf("a\u0000b", input), outcomeOf("ab", other)];
    expect(outcomes).toEqual(["violated", "violated", "violated"]);
  });
});
