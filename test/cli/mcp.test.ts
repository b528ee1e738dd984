import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { ins, p, pack, seller } from "../support/build.js";
import { main } from "../support/cli.js";
import { scratch } from "../support/files.js";

const contract =
  p("Pay within thirty days", ins(" net")) +
  p("Law of ", seller.ins("Ohio")) +
  Array.from({ length: 50 }, (_, at) => p(`Site ${at} is kept.`)).join("");

async function served(...flags) {
  const [outside, bytes] = [scratch(), await pack(contract)];
  const folder = join(outside, "work");
  mkdirSync(folder);
  for (const each of [folder, outside]) writeFileSync(join(each, "a.docx"), bytes);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [main, "mcp", "--folder", folder, ...flags] }),
  );
  onTestFinished(async () => {
    await client.close();
    for (const each of [folder, outside]) expect(readFileSync(join(each, "a.docx")).equals(bytes)).toBe(true);
  });
  const call = async (name, given) => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    return (isError ? "Error: " : "") + content[0].text;
  };
  return { client, call, folder, outside };
}

const sixty = { kind: "replace-text", in: "Pay within", find: "thirty", text: "sixty" };

describe("laws mcp", () => {
  it("only checks, without an engine", async () => {
    const { client, call } = await served();
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      "audit",
      "diff",
      "validate",
      "revisions",
    ]);
    expect(await call("revisions", { file: "a.docx", author: "Seller" })).toBe(
      "2. Seller inserts “Ohio” (body › paragraph 2)",
    );
    expect(await call("validate", { file: "a.docx" })).toBe("None.");
  });

  it("edits through an adapter, all or none, and answers a page at a time", async () => {
    const { call } = await served("--engine-command", "laws serve", "--author", "Counsel", "--policy", "guard");
    const edit = (...edits) => call("edit", { file: "a.docx", output: "b.docx", edits });
    expect(await edit(sixty, { kind: "delete-paragraph", in: "is kept" })).toMatch(
      /^Error: Edit 2 failed.*50 paragraphs contain/,
    );
    expect(await call("read", { file: "b.docx", from: "p1" })).toMatch(/^Error: Cannot read/);
    await edit(sixty, { kind: "format-run", in: "p2", format: { color: "FFFFFF" } });
    expect(await call("read", { file: "b.docx", from: "p1", count: 1 })).toBe(
      "p1: Pay within {-thirty-}{+sixty+} days{+ net+}",
    );
    expect(await call("diff", { a: "a.docx", b: "b.docx" })).toContain("paragraph 2");
    expect(await call("audit", { before: "a.docx", after: "b.docx" })).toMatch(/^Failed.*out of sight/s);
    expect((await call("find", { file: "a.docx", phrase: "kept" })).split("\n").slice(19)).toEqual([
      "p22: Site 19 is kept.",
      "30 more. Give offset 20.",
    ]);
  });

  it("resolves only with the permission that it was started with", async () => {
    const { call } = await served("--engine", "reference", "--allow-resolve", "Seller");
    const resolve = (more) => call("resolve", { file: "a.docx", output: "b.docx", decision: "accept", ...more });
    expect(await resolve({})).toMatch(/^Error: You have no permission.*Buyer/);
    expect(await resolve({ allowResolve: ["Buyer"] })).toMatch(/^Error/);
    expect(await resolve({ author: "Seller" })).toContain("Still pending: 1.");
    expect(await call("audit", { before: "a.docx", after: "b.docx" })).toMatch(/^Passed/);
  });

  it("stays in its folder, and overwrites no input", async () => {
    const { call, folder, outside } = await served("--engine", "reference");
    symlinkSync(outside, join(folder, "link"));
    symlinkSync(join(folder, "a.docx"), join(folder, "twin.docx"));
    const writing = (output) => call("edit", { file: "a.docx", output, edits: [sixty] });
    for (const file of ["../a.docx", join(outside, "a.docx"), "link/a.docx"])
      expect(await call("outline", { file })).toContain("outside the folder");
    for (const output of ["../b.docx", "link/new/b.docx"])
      expect(await writing(output)).toContain("outside the folder");
    for (const output of ["a.docx", "./a.docx", "twin.docx"])
      expect(await writing(output)).toContain("never overwritten");
    expect(await writing("policy.json")).toContain("does not end in .docx");
  });
});
