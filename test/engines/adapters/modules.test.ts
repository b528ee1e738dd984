import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { AdapterProcess } from "../../../src/engines/adapters/adapter-process.js";
import { chooseEngine } from "../../../src/engines/adapters/choose.js";
import { splitCommand } from "../../../src/engines/adapters/command-line.js";
import { defaultLimits } from "../../../src/engines/adapters/launch.js";
import { laws } from "../../support/cli.js";
import { scratch } from "../../support/files.js";

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

function host(name, source) {
  const launch = chooseEngine({ engine: join(folderWith({ [name]: source }), name) });
  const adapter = new AdapterProcess(launch, defaultLimits);
  onTestFinished(() => adapter.close());
  return adapter;
}

const bytes = Buffer.from("abc");

describe("a module as an adapter", () => {
  it.each([
    ["named.mjs", "export const save = (input) => input;"],
    ["default.mts", "export default { save: async (input: Uint8Array) => new Uint8Array(input).buffer };"],
    ["common.cjs", 'module.exports = { save: (output) => ({ status: "ok", output }) };'],
    [
      "compiled.ts",
      "class E { same = (b: Buffer) => b; save(b: Buffer) { return this.same(b); } }\nexport default new E();",
    ],
  ])("runs %s, with its name and verbs worked out", async (name, source) => {
    const adapter = host(name, source);
    expect(await adapter.hello()).toMatchObject({ name: name.split(".")[0], capabilities: { verbs: ["save"] } });
    expect(await adapter.ask(bytes, { verb: "save" })).toEqual({ status: "ok", output: bytes });
  });

  it("may print, scribble on its input, and say hello itself", async () => {
    const adapter = host(
      "noisy.mjs",
      `console.log("loading");
       export const hello = () => ({ name: "own", version: "2", capabilities: { selectors: ["authors"] } });
       export function resolve(input, { decision }) { process.stdout.write(decision); return input.fill(120); }`,
    );
    expect(await adapter.hello()).toMatchObject({
      name: "own",
      version: "2",
      capabilities: { verbs: ["resolve"], selectors: ["authors"] },
    });
    const reply = await adapter.ask(bytes, { verb: "resolve", decision: "reject", select: { all: true } });
    expect(reply).toEqual({ status: "ok", output: Buffer.from("xxx"), stderr: "reject" });
  });

  it("passes on a refusal, and makes an error of an exception or of no answer", async () => {
    const adapter = host(
      "moody.mjs",
      `const answers = [() => ({ status: "refused", reason: "no" }), () => { throw new Error("boom"); }, () => {}];
       export const save = () => answers.shift()();`,
    );
    const save = () => adapter.ask(bytes, { verb: "save" });
    expect(await save()).toEqual({ status: "refused", reason: "no" });
    expect(await save()).toMatchObject({
      status: "error",
      reason: "boom",
      stderr: expect.stringContaining("moody.mjs:1"),
    });
    expect(await save()).toMatchObject({ status: "error", reason: expect.stringMatching(/^save returned neither/) });
  });

  it.each([
    ["export const apply = (input) => input;", /does not say which edits.*export const capabilities/],
    ["export const other = 1;", /exports none of save, apply, resolve and compare/],
    ['export const save = () => {}, capabilities = { verbs: ["resolve"] };', /declares the verb resolve, but/],
    ['import "an-absent-engine";', /stderr .*an-absent-engine.*cannot be loaded/s],
  ])("is told what is wrong with: %s", async (source, message) => {
    await expect(host("faulty.mjs", source).hello()).rejects.toThrow(message);
  });

  it("can be a package of the current folder, even one that can only be imported", () => {
    const cwd = folderWith({
      "node_modules/copier/package.json": '{ "exports": { "import": "./main.mjs" } }',
      "node_modules/copier/main.mjs": "export const save = (input) => input;",
    });
    expect(laws(["adapter", "test", "copier", "--json"], { cwd }).json()).toMatchObject({
      passed: true,
      engine: { name: "copier" },
    });
  });
});

describe("choosing an engine", () => {
  it("splits a command as a shell would, and expands nothing", () => {
    expect(splitCommand(`run  "a b" 'c "d"' e\\ f "" "g\\"\\h" $HOME;*`, true)).toEqual([
      "run",
      "a b",
      'c "d"',
      "e f",
      "",
      'g"\\h',
      "$HOME;*",
    ]);
    expect(splitCommand('C:\\bin\\run "C:\\a b\\"', false)).toEqual(["C:\\bin\\run", "C:\\a b\\"]);
  });

  it.each([
    [{ engine: "reference", engineCommand: "x" }, /only one/],
    [{ engine: "adue" }, /no such engine.*reference, adeu, /],
    [{ engine: "absent.ts" }, /no such file/],
    [{ engine: "README.md" }, /not a JavaScript or TypeScript module/],
    [{ engineCommand: " " }, /is empty/],
    [{ engineCommand: "run 'a" }, /never closed/],
  ])("turns down %j", (settings, message) => {
    expect(() => chooseEngine(settings)).toThrow(message);
  });

  it("says how to install a shipped adapter", () => {
    const { status, stderr } = laws(["adapter", "test", "adeu"], { env: { LAWS_CACHE: scratch() } });
    expect([status, stderr]).toEqual([2, expect.stringContaining("laws adapter install adeu")]);
  });
});
