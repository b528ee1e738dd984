import { setImmediate as tick } from "node:timers/promises";
import { expect, it } from "vitest";
import { Turns } from "../../src/runner/pool/turns.js";

it("lets a second job work only while the first stands aside, and goes on after a failure", async () => {
  const turns = new Turns();
  const events = [];
  const work = async (name) => {
    events.push(`${name} starts`);
    await tick();
    await tick();
    events.push(`${name} ends`);
  };
  await Promise.allSettled([
    turns.take(async () => {
      await work("a");
      await turns.standAside(Promise.resolve());
      await work("a again");
    }),
    turns.take(async () => {
      await work("b");
      throw new Error("failed");
    }),
  ]);
  expect(events).toEqual(["a", "b", "a again"].flatMap((name) => [`${name} starts`, `${name} ends`]));
});
