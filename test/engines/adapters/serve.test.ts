import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { lines, open, p, pack, reader } from "../../support/build.js";
import { laws, main } from "../../support/cli.js";
import { scratch } from "../../support/files.js";

function check(args, env = {}) {
  const quick = ["--seed", "7", "--workers", "1", "--consumer", "none", "--no-shrink", "--json"];
  return laws(["check", ...quick, ...args], { cwd: scratch(), env });
}
const throughProxy = (PROXY, lifecycles) =>
  check(["--engine", join(import.meta.dirname, "proxy.ts"), "--lifecycles", lifecycles], { PROXY });

describe("laws serve", () => {
  it("answers the sparest requests, and survives bad ones", async () => {
    const file = (name) => join(folder, `${name}.docx`);
    const folder = scratch();
    const text = "Pay in thirty days.";
    const section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>';
    writeFileSync(file("a"), await pack({ body: p(text) + section, header: p(text) }));
    const at = { story: "body", paragraph: 0, paragraphText: text, start: 7, end: 13, quote: "thirty" };
    const apply = {
      verb: "apply",
      input: file("a"),
      output: file("b"),
      mode: "tracked",
      author: "Ann",
      date: "2025-01-01T00:00:00Z",
    };
    const edits = [
      { kind: "replace-text", text: "sixty", at },
      { kind: "insert-text", text: "just ", at: { ...at, story: "header", end: 7, quote: "" } },
    ];
    const unknown = { revisions: [{ id: "77", kind: "ins", author: "Ann", story: "body", text: "" }] };
    const resolve = { verb: "resolve", input: file("b"), output: file("c"), decision: "accept" };
    const requests = [
      { verb: "hello", protocol: 1 },
      { verb: "print" },
      { ...apply, edits: [{ kind: "fold-page", at }] },
      { ...apply, edits: [{ kind: "delete-text" }] },
      { verb: "save", input: file("absent"), output: file("b") },
      { ...apply, edits },
      { ...resolve, select: unknown },
      { ...resolve, select: { authors: ["Ann"] } },
    ].map((request, id) => JSON.stringify({ id, ...request }));

    const input = ["rubbish", "", "[]", ...requests].join("\n");
    const { status, stdout } = spawnSync(process.execPath, [main, "serve", "--json"], { input, encoding: "utf8" });
    const replies = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(status).toBe(0);
    expect(replies.map((reply) => `${reply.id} ${reply.status}`).join(", ")).toBe(
      "null error, null error, 0 ok, 1 unsupported, 2 unsupported, 3 error, 4 error, 5 ok, 6 refused, 7 ok",
    );
    const expected = await open({ body: p("Pay in sixty days.") + section, header: p("Pay in just thirty days.") });
    expect(lines(expected.view, reader.read(readFileSync(file("c"))).view)).toEqual([]);
  });

  it("gives the outcomes of the built-in engine, even with no laws on the PATH", () => {
    const served = check(["--engine-command", "laws serve", "--lifecycles", "2"], { PATH: "" }).json();
    const { digest, laws: outcomes } = check(["--lifecycles", "2"]).json();
    expect(served).toMatchObject({ verdict: "held", digest, laws: outcomes });
  });

  it("holds through a proxy that respells every output", () => {
    expect(throughProxy("respell", "1").json()).toMatchObject({ verdict: "held", findings: [] });
  });

  it.each(["save", "apply", "resolve"])("fails through a proxy that changes one letter after %s", (verb) => {
    const { status, json } = throughProxy(verb, "1");
    expect([status, json().faults]).toEqual([1, []]);
    expect(json().findings.map(({ law }) => law)).not.toContain("totality");
  });
});
