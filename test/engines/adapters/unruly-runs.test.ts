import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { laws } from "../../support/cli.js";
import { starterFolder } from "../../support/files.js";
import { unruly } from "./traces.js";

async function check(how, ...flags) {
  const { folder, temporary, commandLine, expectNoTrace } = unruly(how);
  const quick = ["--seed", "7", "--lifecycles", "2", "--workers", "1", "--consumer", "none", "--no-shrink", "--json"];
  quick.push("--corpus", join(starterFolder, "service-levels-redline.docx"));
  const result = laws(["check", "--engine-command", commandLine, ...quick, ...flags], {
    cwd: folder,
    env: { TMPDIR: temporary },
  });
  await expectNoTrace();
  return result;
}

describe("laws check with an unruly adapter", () => {
  it.each([
    ["crashes", [], "crashed"],
    ["hangs", ["--call-time", "500ms"], "hung"],
    ["eats memory", ["--call-memory", "200"], "out of memory"],
    ["changes its input", [], "input changed"],
    ["writes no output", [], "no output"],
  ])("finds one fault of totality in one that %s, and goes on", async (how, flags, signature) => {
    const { status, json } = await check(how, ...flags);
    expect(status).toBe(1);
    expect(json()).toMatchObject({
      lifecycles: 2,
      faults: [],
      findings: [{ law: "totality", lifecycles: 2, signature: expect.stringContaining(signature) }],
    });
  });

  it("is inconclusive for one that refuses everything", async () => {
    const { status, json } = await check("refuses");
    expect([status, json().verdict, json().findings]).toEqual([2, "inconclusive", []]);
  });

  it.each([
    ["dies at once", /did not start.*\n {2}received {2}nothing\n {2}expected .*No module named engine/s],
    ["prints rubbish", /stray print.*\n {2}received {2}Loading document\.\.\.\n {2}expected {2}\{"id"/s],
  ])("gives no verdict on one that %s", async (how, message) => {
    const { status, stderr, json } = await check(how);
    expect([status, stderr, json().error]).toEqual([2, expect.stringMatching(message), expect.stringMatching(message)]);
  });
});
