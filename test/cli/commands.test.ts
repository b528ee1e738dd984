import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shipped } from "../../src/base/system/locations.js";
import { del, ins, p, pack, seller, start } from "../support/build.js";
import { laws } from "../support/cli.js";
import { documents, lacksDocuments } from "../support/documents.js";
import { editPart, scratch, starterNames } from "../support/files.js";

/** A folder with these documents in it, and `laws` run there. */
async function inFolder(files = {}) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(
      join(cwd, name),
      name.endsWith(".json") || content instanceof Uint8Array ? content : await pack(content),
    );
  }
  return { cwd, run: (...args) => laws(args, { cwd }) };
}

describe("laws diff", () => {
  it("exits 0 for the same document and 1 for another", async () => {
    const { run } = await inFolder({ "a.docx": p("ab"), "b.docx": p("a", "b"), "c.docx": p("ac") });
    expect(run("diff", "a.docx", "b.docx")).toMatchObject({
      status: 0,
      stdout: "The same document.\nBoundaries fired: run-join\n",
    });
    expect(run("diff", "a.docx", "c.docx")).toMatchObject({
      status: 1,
      stdout: "body › paragraph 1\n  a  ab¶\n  b  ac¶\n\n1 difference.\n",
    });
    expect(run("diff", "a.docx", "c.docx", "--json").json()).toMatchObject({
      same: false,
      differences: [{ path: ["body", "paragraph 1"] }],
    });
  });

  it("keeps control characters of a document or a name off the terminal", async () => {
    const { run } = await inFolder({ "a.docx": p("a"), "b.docx": p("\u009b2J\u202e") });
    const outputs = [
      run("diff", "a.docx", "b.docx").stdout,
      run("diff", "a.docx", "b.docx", "--json").stdout,
      run("diff", "a.docx", "\u001b[2J.docx").stderr,
    ];
    for (const output of outputs) expect(output.replaceAll("\n", "")).toMatch(/^\P{Cc}*\\u00\P{Cc}*$/u);
    expect(JSON.parse(outputs[1]).differences[0].b).toBe("\u009b2J\u202e¶");
  });
});

describe("laws validate", () => {
  it("fails on an error, and on a warning only when strict", async () => {
    const malformed = await editPart(await pack(p("a")), (xml) => xml.slice(0, -5));
    const { run } = await inFolder({
      "clean.docx": p("a"),
      "warned.docx": p(start()),
      "nested.docx": p(p()),
      "malformed.docx": malformed,
    });
    expect(run("validate", "clean.docx", "warned.docx")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("warning unpaired-range"),
    });
    expect(run("validate", "--strict", "warned.docx").status).toBe(1);
    const { status, json } = run("validate", "--json", "clean.docx", "nested.docx", "malformed.docx");
    expect([status, json().files.map(({ defects }) => defects[0]?.rule)]).toEqual([
      1,
      [undefined, "misplaced-element", "malformed-xml"],
    ]);
  });
});

describe("laws resolve", () => {
  const redline = p("Pay ", del("now"), ins("later"), seller.ins(" today"));

  it("accepts or rejects, all or by author", async () => {
    const { run } = await inFolder({
      "in.docx": redline,
      "rejected.docx": p("Pay now"),
      "some.docx": p("Pay later", seller.ins(" today")),
    });
    expect(run("resolve", "in.docx", "--reject", "-o", "out/all.docx").status).toBe(0);
    expect(
      run("resolve", "in.docx", "--accept", "--author", "Buyer", "-o", "buyer.docx", "--json").json(),
    ).toMatchObject({ resolved: 2, pending: 1 });
    expect([
      run("diff", "out/all.docx", "rejected.docx").status,
      run("diff", "buyer.docx", "some.docx").status,
    ]).toEqual([0, 0]);
  });

  it("names the authors when one is not found", async () => {
    const { run } = await inFolder({ "in.docx": redline });
    expect(run("resolve", "in.docx", "--accept", "--author", "buyer", "-o", "out.docx").stderr).toContain(
      "Its authors: Buyer, Seller",
    );
  });

  it("never writes over its input, by any name", async () => {
    const { cwd, run } = await inFolder({ "in.docx": redline });
    const before = readFileSync(join(cwd, "in.docx"));
    symlinkSync("in.docx", join(cwd, "link.docx"));
    expect(run("resolve", "link.docx", "--accept", "-o", "in.docx").status).toBe(2);
    expect(readFileSync(join(cwd, "in.docx"))).toEqual(before);
  });
});

describe("laws boundaries", () => {
  it("writes a new boundary that passes its test and takes effect", async () => {
    const stamped = p("a").replace("<w:p>", '<w:p xmlns:x="urn:example:house-style" x:stamp="1">');
    const { run } = await inFolder({ "a.docx": p("a"), "b.docx": stamped });
    expect(run("boundaries", "new", "house-style").status).toBe(0);
    expect(run("boundaries", "new", "house-style").status).toBe(2);
    const own = ["--boundaries", "my-boundaries"];
    expect(run("boundaries", "test", ...own)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("✓ house-style"),
    });
    expect(
      run("boundaries", "list", "--json", ...own)
        .json()
        .boundaries.at(-1).name,
    ).toBe("house-style");
    expect([run("diff", "a.docx", "b.docx").status, run("diff", "a.docx", "b.docx", ...own).status]).toEqual([1, 0]);
  });

  it("fails a boundary whose rule does not do what its example says", async () => {
    const { cwd, run } = await inFolder();
    run("boundaries", "new", "house-style", "--boundaries", ".");
    const file = join(cwd, "house-style.json");
    writeFileSync(file, readFileSync(file, "utf8").replace("}stamp", "}other"));
    expect(run("boundaries", "test", "--boundaries", ".")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("still differs"),
    });
  });
});

describe("laws corpus", () => {
  const names = [...starterNames, ...readdirSync(shipped("corpus", "templates"))].sort();

  it("lists the starter documents", () => {
    const { status, json } = laws(["corpus", "list", "--json"]);
    expect([status, json().documents.map(({ file }) => file), json().starterOnly]).toEqual([0, names, true]);
  });

  it.skipIf(lacksDocuments())("fetches from a mirror folder, after which the default corpus has them all", () => {
    const env = { LAWS_CACHE: scratch() };
    expect(laws(["corpus", "fetch", "--mirror", documents, "--json"], { env }).json()).toMatchObject({
      fetched: 379,
      failed: [],
    });
    const census = laws(["corpus", "list", "--json"], { env }).json();
    expect([census.documents.length, census.refused, census.starterOnly]).toEqual([379 + names.length, [], false]);
  });
});

describe("bad input gets exit code 2, a cause and no stack trace", () => {
  it.each([
    [["diff", "a.docx", "missing.docx"], "missing.docx: there is no such file"],
    [["diff", "a.docx", "text.docx"], "text.docx: it is not a zip archive"],
    [["validate", "a.docx", "text.docx"], "text.docx: it is not a zip archive"],
    [["diff", "a.docx"], "missing required argument"],
    [["resolve", "a.docx", "-o", "out.docx"], "--accept and --reject"],
    [["resolve", "a.docx", "--accept", "-o", "a.docx/out.docx"], "Cannot write"],
    [["check", "--lifecycles", "many"], "--lifecycles many: expected a whole number"],
    [["check", "--law", "efect"], "--law efect: expected one of"],
    [["check", "--time", "soon"], "such as 90s"],
    [["check", "--consumer-sample", "2"], "a rate from 0 to 1"],
    [["check", "--corpus", "nothing"], "holds no .docx file"],
    [["check", "--consumer", "none", "--corpus", "text.docx"], "No document of the corpus can be read"],
    [["check", "--lifecycle", "3"], "Did you mean --lifecycles"],
    [["boundaries", "list", "--boundaries", "."], "broken.json is not valid JSON"],
    [["boundaries", "new", "../out"], "cannot name a boundary"],
  ])("laws %j", async (args, cause) => {
    const { cwd, run } = await inFolder({
      "a.docx": p("a"),
      "text.docx": Buffer.from("Plain text, and not a package of any kind."),
      "broken.json": "{",
    });
    mkdirSync(join(cwd, "nothing"));
    const { status, stderr } = run(...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(existsSync(join(cwd, "reports"))).toBe(false);
  });

  it("and with --json, the message as JSON", async () => {
    const { run } = await inFolder({ "laws.config.json": '{"lifecycle": 3}' });
    expect(run("check", "--json").json().error).toMatch(/laws.config.json is not valid.*lifecycle/);
  });
});
