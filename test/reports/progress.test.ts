import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Progress } from "../../src/reports/progress.js";

function written(isTTY) {
  const writes = [];
  const progress = new Progress("lifecycles", Infinity, { isTTY, columns: 100, write: (text) => writes.push(text) });
  for (let done = 1; done <= 25; done++) {
    vi.advanceTimersByTime(1000);
    progress.update(done, 100, "0 findings");
  }
  return writes;
}

describe("progress", () => {
  beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
  afterEach(() => void vi.useRealTimers());

  it("is a bar with the time left on a terminal", () => {
    expect(written(true).at(-1)).toBe(
      `\r\u001b[K${"█".repeat(6)}${"░".repeat(18)} 25/100 lifecycles, 0 findings, about 1 min 15 s left`,
    );
  });

  it("is a plain line now and then elsewhere", () => {
    expect(written(false)).toEqual([
      "10/100 lifecycles, 0 findings, about 1 min 30 s left\n",
      "20/100 lifecycles, 0 findings, about 1 min 20 s left\n",
    ]);
  });
});
