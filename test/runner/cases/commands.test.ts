import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { boundaries } from "../../support/build.js";
import { laws, main } from "../../support/cli.js";
import { scratch, starterFolder } from "../../support/files.js";

const home = mkdtempSync(join(tmpdir(), "laws-test-"));
afterAll(() => rmSync(home, { recursive: true, force: true }));

function moduleOf(name, verbs) {
  const reference = pathToFileURL(shipped("dist", "engines", "reference", "reference.js"));
  const path = join(home, `${name}.mjs`);
  writeFileSync(path, `import { referenceEngine as r } from "${reference}"; export default { ...r, ${verbs} };`);
  return path;
}
const signing = 'r.apply(input, { ...request, author: "Engine" })';
const engine = moduleOf("signs", `apply: (input, request) => ${signing}`);
const checking = (module, out, ...more) => [
  ...["check", "--engine", module, "--out", join(home, out), "--corpus", join(starterFolder, "grant-agreement.docx")],
  ...["--lifecycles", "1", "--seed", "1", "--workers", "1", "--consumer", "none", "--json", ...more],
];
const describedIn = (folder) => JSON.parse(readFileSync(join(folder, "case.json"), "utf8"));
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);

let [shrunk, found, id] = [];
beforeAll(() => {
  const own = { ...boundaries.find(({ name }) => name === "rsid"), name: "our-own" };
  writeFileSync(join(home, "our-own.json"), JSON.stringify(own));
  shrunk = laws(checking(engine, "shrunk", "--shrink-time", "2m", "--boundaries", home)).json();
  found = laws(checking(engine, "found", "--no-shrink")).json();
  id = shrunk.findings[0].id;
});

function copyOf(run, change = (description) => description) {
  const copy = join(scratch(), "case");
  cpSync(join(home, run, "cases", id, "source.docx"), join(copy, "source.docx"));
  writeFileSync(join(copy, "case.json"), JSON.stringify(change(describedIn(join(home, run, "cases", id)))));
  return copy;
}

describe("laws check", () => {
  it("shrinks each finding, which changes neither ids nor the digest", () => {
    const identity = ({ digest, findings }) => [digest, findings.map((each) => each.id)];
    expect(identity(shrunk)).toEqual(identity(found));
    expect(shrunk.findings[0]).toMatchObject({
      size: { rounds: 1, edits: 1 },
      shrunk: { from: found.findings[0].size },
    });
    expect(shrunk.findings[0].size.paragraphs).toBeLessThanOrEqual(2);
    expect(found.findings[0].size.paragraphs).toBeGreaterThan(5);
  });

  it("saves all that a reader needs, and the boundaries that are not built in", () => {
    const folder = join(home, "shrunk", "cases", id);
    expect(readdirSync(folder)).toEqual(
      expect.arrayContaining(["README.md", "case.json", "expected.txt", "output.docx", "source.docx"]),
    );
    expect(describedIn(folder).boundaries.map(({ name }) => name)).toEqual(["our-own"]);
  });

  it("keeps the best case so far when it is stopped while shrinking", async () => {
    // It stalls, and says so, once the document is much smaller than it was.
    const stalled = join(home, "stalled");
    const stalls = moduleOf(
      "stalls",
      `apply: async (input, request) => {
        if (input.length < 2500) {
          (await import("node:fs")).writeFileSync(${JSON.stringify(stalled)}, "");
          await new Promise((resolve) => setTimeout(resolve, 170_000));
        }
        return ${signing};
      }`,
    );
    const child = spawn(process.execPath, [main, ...checking(stalls, "stopped", "--shrink-time", "2m")]);
    const exit = once(child, "exit");
    await expect.poll(() => existsSync(stalled), { timeout: 150_000 }).toBe(true);
    child.kill("SIGINT");
    expect((await exit)[0]).toBe(1);
    const [finding] = JSON.parse(readFileSync(join(home, "stopped", "summary.json"), "utf8")).findings;
    expect(finding).toMatchObject({ id, size: { rounds: 1, edits: 1 }, shrunk: { finished: false } });
    expect(finding.size.paragraphs).toBeLessThan(found.findings[0].size.paragraphs / 2);
  });
});

describe("laws replay", () => {
  it("exits with 1 while the fault is there and with 0 once it is fixed, from a copy in any folder", () => {
    const cwd = copyOf("shrunk");
    const again = laws(["replay", "case.json", "--engine", engine, "--json"], { cwd });
    expect([again.status, again.json().findings[0].id]).toEqual([1, id]);
    expect(laws(["replay", cwd, "--engine", "reference"]).status).toBe(0);
  });

  it("exits with 2 for an engine that refuses", () => {
    const refusing = moduleOf("refuses", 'apply: async () => ({ status: "refused", reason: "not today" })');
    const { status, stdout } = laws(["replay", copyOf("shrunk"), "--engine", refusing]);
    expect([status, stdout]).toEqual([2, expect.stringContaining("not today")]);
  });

  it("runs nothing that a case names, in case.json or in a config file beside it", () => {
    const ran = join(home, "ran");
    const trap = join(home, "trap.mjs");
    writeFileSync(trap, `(await import("node:fs")).writeFileSync(${JSON.stringify(ran)}, "");`);
    const cwd = copyOf("shrunk", (each) => ({ ...each, engine: { name: trap, version: "1", adapter: trap } }));
    writeFileSync(join(cwd, "laws.config.json"), JSON.stringify({ engine: trap }));
    const { status, stderr } = laws(["replay", "."], { cwd });
    expect([status, stderr, existsSync(ran)]).toEqual([2, expect.stringContaining("--engine"), false]);
  });

  it("says what is wrong with a damaged case", () => {
    const copy = copyOf("shrunk");
    const complaint = () => {
      const { status, stderr } = laws(["replay", copy, "--engine", "reference"]);
      return status === 2 && stderr;
    };
    writeFileSync(join(copy, "source.docx"), "not a zip");
    expect(complaint()).toMatch(/Cannot read source\.docx/);
    rmSync(join(copy, "source.docx"));
    symlinkSync(join(starterFolder, "grant-agreement.docx"), join(copy, "source.docx"));
    expect(complaint()).toMatch(/source\.docx is not a plain file/);
    writeFileSync(join(copy, "case.json"), "{}");
    expect(complaint()).toMatch(/case\.json is not valid/);
  });
});

describe("laws shrink", () => {
  it("writes a smaller case beside its input, which it leaves alone", () => {
    const copy = copyOf("found");
    const before = contentsOf(copy);
    const { status, json } = laws(["shrink", copy, "--engine", engine, "--shrink-time", "2m", "--json"]);
    expect([status, json()]).toMatchObject([0, { finding: id, case: `${copy}-shrunk`, size: shrunk.findings[0].size }]);
    expect([contentsOf(copy), describedIn(`${copy}-shrunk`).violation.finding]).toEqual([before, id]);
  });

  it("writes nothing for a case whose fault is gone", () => {
    const copy = copyOf("shrunk");
    const { status, stderr } = laws(["shrink", copy, "--engine", "reference"]);
    expect([status, stderr, existsSync(`${copy}-shrunk`)]).toEqual([
      2,
      expect.stringMatching(/nothing to shrink/),
      false,
    ]);
  });
});
