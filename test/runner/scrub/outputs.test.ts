import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { basicPlaces } from "../../../src/generators/programs/places.js";
import { laws, main } from "../../support/cli.js";
import { scratch } from "../../support/files.js";
import { leaksIn, leaksUnder, planted, secretFile, secretFolder } from "./planted.js";

const engine = ["--engine", join(import.meta.dirname, "gossip.mjs")];
const few = ["--law", "attribution", "--law", "totality", "--consumer", "none", "--workers", "1", "--seed", "1"];

/** Commands are run from the confidential folder itself, and write beside it. */
function office(fault) {
  const root = scratch();
  const cwd = join(root, secretFolder);
  mkdirSync(cwd);
  writeFileSync(join(cwd, secretFile), planted);
  writeFileSync(join(cwd, `broken ${secretFile}`), "Vqbody is no zip");
  const env = { GOSSIP: fault, GOSSIP_FILE: join(cwd, secretFile) };
  const run = (...args) => laws(args, { cwd, env });
  const checking = (name, ...args) => ["check", ...engine, ...few, "--corpus", cwd, "--out", join(root, name), ...args];
  const check = (name, ...args) => {
    const result = run(...checking(name, "--lifecycles", "1", ...args));
    const read = (file) => readFileSync(join(root, name, file), "utf8");
    return { ...result, out: join(root, name), read, summary: () => JSON.parse(read("summary.json")) };
  };
  return { root, cwd, env, run, checking, check };
}

async function leaksOf({ stdout, stderr }, out) {
  return [...(await leaksIn(stdout + stderr, "the terminal")), ...(existsSync(out) ? await leaksUnder(out) : [])];
}
const caseIn = (folder) => JSON.parse(readFileSync(join(folder, "case.json"), "utf8"));
const ids = ({ findings }) => findings.map(({ id }) => id).sort();

describe("--private", () => {
  test("leaks nothing, and gives the findings and digest of an open run, with cases that replay", async () => {
    const { check, run, cwd } = office("any text");
    // This seed gives each kind of edit a round of its own.
    const edits = [
      "--seed",
      "6",
      "--edit",
      "insert-text",
      "--edit",
      "delete-text",
      "--edit",
      "format-run",
      ...basicPlaces.flatMap((place) => ["--place", place]),
    ];
    const open = check("open", "--no-shrink", ...edits);
    expect(Object.keys(open.summary().declined).join()).toContain("Vqbody");
    const places = new Set((await leaksOf(open, open.out)).map((leak) => leak.split(" in ")[1]));
    expect([...places]).toEqual(expect.arrayContaining(["the terminal", "log.jsonl", "report.html", "junit.xml"]));

    for (const flags of [["--no-shrink", "--json"], []]) {
      const closed = check(`closed${flags.length}`, "--private", ...edits, ...flags);
      const summary = closed.summary();
      expect(await leaksOf(closed, closed.out)).toEqual([]);
      expect([closed.status, summary.digest, ids(summary)]).toEqual([1, open.summary().digest, ids(open.summary())]);
      expect(summary.findings.map(({ law }) => law).sort()).toEqual(
        expect.arrayContaining(["attribution", "totality"]),
      );
      for (const finding of summary.findings) {
        expect(finding.scrubbed).toEqual({ kept: [], finished: true });
        expect(closed.read(`${finding.case}/README.md`)).toMatch(/^> \*\*This case is scrubbed/);
        expect(caseIn(join(closed.out, finding.case)).violation.stderr).toContain("I have read");
      }
      expect(run("replay", join(closed.out, summary.findings[0].case), ...engine).status).toBe(1);
      if (flags.length > 0) continue;
      const listed = run("corpus", "list", cwd).stdout.split("\n");
      expect(listed.find((line) => line.includes(summary.findings[0].document))).toContain(secretFile);
      expect(listed.find((line) => line.includes(summary.documents.refused[0].file))).toContain("broken");
    }
  });

  test.each(["one word", "quotes in its error", "first call only"])("keeps no case of a fault: %s", async (fault) => {
    const result = office(fault).check("run", "--private", "--fail-fast", "--shrink-time", "2s");
    expect(await leaksOf(result, result.out)).toEqual([]);
    expect(result.status).toBe(1);
    expect(existsSync(join(result.out, "cases"))).toBe(false);
    for (const text of [result.stdout, ...["summary.json", "report.html", "summary.md", "junit.xml"].map(result.read)])
      expect(text).toContain("--no-private --seed 1");
  });

  test("is a config key, and scrubs a case that there was no time to shrink", async () => {
    const { check, cwd } = office("any text");
    writeFileSync(join(cwd, "laws.config.json"), '{"private": true}');
    const result = check("run", "--shrink-time", "1ms", "--edit", "insert-text");
    expect(await leaksOf(result, result.out)).toEqual([]);
    expect(result.summary().findings).toMatchObject([{ shrunk: { finished: false }, scrubbed: { kept: [] } }]);
  });

  test("withholds protocol errors, faults of the harness and the names in a bad corpus", async () => {
    const stray = office("stray print").check("run", "--private", "--json");
    expect([stray.status, await leaksOf(stray, stray.out)]).toEqual([2, []]);
    expect(stray.stderr).toContain("stray print");

    const { check, run, cwd } = office("spoils the corpus");
    const spoiled = check("run", "--private", "--lifecycles", "2");
    expect([spoiled.summary().faults.length, await leaksOf(spoiled, spoiled.out)]).toEqual([1, []]);
    for (const corpus of [`broken ${secretFile}`, join(cwd, "missing")]) {
      const result = run("check", "--private", "--json", "--consumer", "none", "--workers", "1", "--corpus", corpus);
      expect([result.status, await leaksOf(result, join(cwd, "reports"))]).toEqual([2, []]);
    }
  });

  test("has written nothing unscrubbed while it runs, nor after Ctrl-C", async () => {
    const { checking, root, cwd, env } = office("any text");
    const args = [main, ...checking("run", "--private", "--lifecycles", "9999")];
    const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
    const [closed, out, said] = [once(child, "close"), join(root, "run"), { stdout: "", stderr: "" }];
    for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (said[name] += chunk));
    try {
      await vi.waitFor(() => expect(readFileSync(join(out, "log.jsonl"), "utf8")).toContain('"finding"'), 150_000);
      expect(readdirSync(out).filter((name) => !name.startsWith(".lock"))).toEqual(["log.jsonl", "resume.json"]);
    } finally {
      child.kill("SIGINT");
    }
    expect(await closed).toEqual([1, null]);
    expect(await leaksOf(said, out)).toEqual([]);
    expect(said.stdout).toContain("No case is kept");
  });
});

describe("shrink --scrub", () => {
  const found = (fault) => {
    const place = office(fault);
    const { out, summary } = place.check("run", "--no-shrink", "--edit", "insert-text");
    return { ...place, folder: join(out, summary().findings[0].case) };
  };

  test("keeps nothing for a fault that does not depend on text", async () => {
    const { run, folder } = found("any text");
    expect(readFileSync(join(folder, "README.md"), "utf8")).toMatch(/^> \*\*This case holds text of the source/);
    const result = run("shrink", folder, "--scrub", "--json", ...engine);
    expect(result.json()).toMatchObject({ case: `${folder}-scrubbed`, scrubbed: { kept: [], finished: true } });
    expect(await leaksOf(result, result.json().case)).toEqual([]);
    expect(run("replay", result.json().case, "--json", ...engine).json().outcome).toBe("reproduced");
    expect(run("replay", result.json().case, "--engine", "reference").status).toBe(0);

    const replayed = run("replay", folder, "--private", "--json", ...engine);
    expect([replayed.status, await leaksOf(replayed, "")]).toEqual([1, []]);
  });

  test("lists the one word that the fault needs, which --private will not keep", async () => {
    const { run, folder, root } = found("one word");
    const out = join(root, "scrubbed");
    const result = run("shrink", folder, "--scrub", "--out", out, ...engine);
    expect(caseIn(out).scrubbed.kept).toMatchObject([{ what: "text", value: "Xyq", formOnly: false }]);
    for (const text of [result.stdout, readFileSync(join(out, "README.md"), "utf8")])
      expect(text).toContain('text in word/document.xml › w:t: "Xyq"');
    expect((await leaksOf(result, out)).filter((leak) => !leak.startsWith("Xyq"))).toEqual([]);

    const refused = run("shrink", out, "--private", "--out", join(root, "none"), ...engine);
    expect([refused.status, existsSync(join(root, "none")), await leaksOf(refused, "")]).toEqual([2, false, []]);
  });

  test("keeps a sign that the fault needs, in private too", async () => {
    const { run, folder } = found("one sign");
    const result = run("shrink", folder, "--private", "--json", ...engine);
    expect(result.json().scrubbed.kept).toMatchObject([{ value: "$", formOnly: true }]);
    expect(await leaksOf(result, result.json().case)).toEqual([]);
  });
});
