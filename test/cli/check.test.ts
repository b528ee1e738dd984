import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { findCorpus } from "../../dist/generators/corpus/find.js";
import { run } from "../../dist/workflows/check/run.js";
import { editKinds } from "../../src/base/protocol/edits.js";
import { shipped } from "../../src/base/system/locations.js";
import { chooseEngine } from "../../src/engines/adapters/choose.js";
import { defaultLimits } from "../../src/engines/adapters/launch.js";
import { places } from "../../src/generators/programs/places.js";
import { lawIds } from "../../src/laws/laws.js";
import { runReport } from "../../src/reports/terminal.js";
import { caseSchema } from "../../src/results/cases/format.js";
import { readLog } from "../../src/results/log/log.js";
import { summarize, summarizeRun as summaryOf } from "../../src/results/summary/summary.js";
import { verdictOf } from "../../src/results/summary/verdict.js";
import { patiently, traceTest } from "../oracles/libreoffice/traces.js";
import { boundaries } from "../support/build.js";
import { laws, main } from "../support/cli.js";
import { documents, lacksDocuments } from "../support/documents.js";
import { scratch, starter, starterFolder } from "../support/files.js";
import { lacksLibreOffice } from "../support/libreoffice.js";

const check = (args, options = {}) => laws(["check", "--seed", "7", "--json", ...args], { cwd: scratch(), ...options });
const quick = ["--consumer", "none", "--lifecycles", "2"];

describe("laws check", () => {
  it("holds, writes a log that its summary follows from, and has one digest for any number of workers", async () => {
    const [one, two] = [join(scratch(), "run"), join(scratch(), "run")];
    const first = check(["--consumer", "none", "--lifecycles", "3", "--workers", "1", "--out", one]);
    const second = check(["--consumer", "none", "--lifecycles", "3", "--workers", "2", "--out", two], {
      env: { TZ: "Asia/Tokyo", LC_ALL: "tr_TR.UTF-8" },
    });
    expect([first.status, second.status, first.stderr.split(".")[0]]).toEqual([0, 0, "Seed 7"]);
    expect(first.json()).toMatchObject({
      formatVersion: 1,
      verdict: "held",
      lifecycles: 3,
      findings: [],
      digest: second.json().digest,
    });
    expect(first.json().notes.join()).toMatch(/starter corpus only.*laws corpus fetch/);
    expect(readFileSync(join(one, "log.jsonl"), "utf8").trimEnd().split("\n")).toHaveLength(4);
    expect(JSON.parse(readFileSync(join(one, "summary.json"), "utf8"))).toEqual(first.json());
    expect(await summaryOf(one)).toEqual(first.json());
    expect(check(["--consumer", "none", "--lifecycles", "3", "--seed", "8"]).json().digest).not.toBe(
      first.json().digest,
    );
  });

  it.skipIf(lacksDocuments() || lacksLibreOffice())(
    "holds on public documents, with every round sent to LibreOffice",
    () => {
      const some = findCorpus([join(documents, "wild")]).files.filter((_, at) => at % 30 === 0);
      const { status, json } = check([
        "--lifecycles",
        "8",
        ...some.flatMap(({ path }) => ["--corpus", path]),
        "--consumer",
        "libreoffice",
      ]);
      const { consumer, rounds, documents: read } = json();
      expect([status, consumer.unclassified, read.refused]).toEqual([0, 0, []]);
      expect(consumer.loads + consumer.inherited + consumer.limitations).toBe(rounds);
    },
  );

  it("lists a file that it cannot read, and goes on", () => {
    const corpus = scratch();
    copyFileSync(join(starterFolder, "mutual-nda.docx"), join(corpus, "Accord é.DOCX"));
    writeFileSync(join(corpus, "empty.docx"), "");
    writeFileSync(join(corpus, "~$lock.docx"), "");
    const { status, json } = check([...quick, "--corpus", corpus]);
    expect([status, json().documents]).toEqual([
      0,
      { used: 1, refused: [{ file: "empty.docx", reason: "the file is empty" }], starterOnly: false },
    ]);
  });

  it("lets the reference engine alone decline every comparison, and not when that is all that was asked", async () => {
    const out = join(scratch(), "run");
    const { status, json } = check([...quick, "--corpus", join(starterFolder, "mutual-nda.docx"), "--out", out]);
    expect([status, json().replies.compare.ok]).toEqual([0, 0]);
    expect(json().notes).toContain("Never exercised, and so not shown to hold: comparison.");
    for (const other of [{ engine: { name: "other", version: "1" } }, { laws: ["comparison"] }]) {
      const { header, rows } = await readLog(out);
      expect(verdictOf(await summarize(header, rows), { ...header, ...other })).toMatchObject({
        verdict: "inconclusive",
        notes: expect.arrayContaining(["The engine never carried out a request to compare."]),
      });
    }
  });

  it("without LibreOffice, runs the rest and says how to install it", () => {
    const env = { LAWS_SOFFICE: join(scratch(), "missing") };
    const { status, json } = check(["--lifecycles", "2"], { env });
    expect([status, json().laws.consumer.held]).toEqual([0, 0]);
    expect(json().notes[0]).toMatch(/consumer law did not run: LibreOffice was not found. To install it: \S/);
    expect(check(["--consumer", "libreoffice"], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("To install it"),
    });
  });

  it("gives no verdict when nothing was exercised", () => {
    const { status, json } = check([...quick, "--law", "consumer"]);
    expect([status, json().verdict]).toEqual([2, "inconclusive"]);
  });

  it("reads laws.config.json, which flags override", () => {
    const cwd = scratch();
    writeFileSync(
      join(cwd, "laws.config.json"),
      `\ufeff${JSON.stringify({ formatVersion: 1, lifecycles: 3, consumer: "none", seed: 1, law: ["effect"] })}`,
    );
    const summary = check([], { cwd }).json();
    expect([summary.lifecycles, summary.seed, Object.keys(summary.laws)]).toEqual([3, 7, ["effect"]]);
    expect(readdirSync(join(cwd, "reports", "runs"))).toHaveLength(1);
  });

  it("stops at its time limit, with a verdict", () => {
    expect(check(["--consumer", "none", "--time", "1ms"]).json()).toMatchObject({ verdict: "held", lifecycles: 1 });
  });

  it("never writes over an earlier run", () => {
    const out = scratch();
    writeFileSync(join(out, "log.jsonl"), "earlier");
    expect([check([...quick, "--out", out]).status, readFileSync(join(out, "log.jsonl"), "utf8")]).toEqual([
      2,
      "earlier",
    ]);
  });

  it.skipIf(lacksLibreOffice())("leaves a valid partial run and no process behind on Ctrl-C", async () => {
    const out = scratch();
    const traces = traceTest();
    const child = spawn(
      process.execPath,
      [main, "check", "--lifecycles", "1000", "--corpus", starterFolder, "--out", out],
      { detached: true, stdio: "ignore" },
    );
    onTestFinished(() => void child.kill("SIGKILL"));
    const log = join(out, "log.jsonl");
    await expect.poll(() => existsSync(log) && readFileSync(log, "utf8").split("\n").length > 3, patiently).toBe(true);
    await traces.office();
    process.kill(-child.pid, "SIGINT");
    expect(await once(child, "exit")).toEqual([2, null]);
    expect(traces.remaining()).toEqual([]);
    const summary = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
    expect(summary).toMatchObject({
      verdict: "inconclusive",
      faults: [],
      notes: expect.arrayContaining([expect.stringMatching(/stopped after \d+ of 1000/)]),
    });
    expect(await summaryOf(out)).toEqual(summary);
  });
});

describe("a run of a broken engine", () => {
  async function runOf(verbs, options = {}) {
    const [out, module] = [scratch(), join(scratch(), "engine.mjs")];
    const reference = pathToFileURL(shipped("dist", "engines", "reference", "reference.js"));
    writeFileSync(
      module,
      `import { referenceEngine } from "${reference}"; export default { ...referenceEngine, name: "broken", ${verbs} };`,
    );
    await run({
      seed: 1,
      lifecycles: 3,
      corpus: findCorpus([starterFolder]),
      repertoire: { edits: editKinds, places },
      rules: { laws: lawIds, strict: false, consumerSample: 1, timeoutMs: 60_000 },
      workers: 2,
      boundaries,
      launch: chooseEngine({ engine: module }),
      limits: defaultLimits,
      consumer: "it was switched off",
      known: {},
      out,
      ...options,
    });
    return { out, summary: await summaryOf(out) };
  }
  const idle = ["save", "apply", "resolve"]
    .map((verb) => `${verb}: async (output) => ({ status: "ok", output })`)
    .join();

  it("that returns its input unchanged is violated, to the end, with a case for each finding", async () => {
    const { out, summary } = await runOf(idle);
    expect(summary).toMatchObject({ verdict: "violated", lifecycles: 3, faults: [], laws: { effect: { held: 0 } } });
    expect(summary.laws.effect.violated).toBeGreaterThan(12);
    for (const finding of summary.findings) {
      const saved = caseSchema.parse(JSON.parse(readFileSync(join(out, finding.case, "case.json"), "utf8")));
      expect([saved.violation.finding, saved.lifecycle, saved.program.rounds.length]).toEqual([
        finding.id,
        finding.lifecycle,
        finding.size.rounds,
      ]);
      expect(readFileSync(join(out, finding.case, "source.docx")).equals(starter(finding.document))).toBe(true);
    }
    expect(runReport(summary, out).join("\n")).toMatch(/✗ effect-\w{6} .*\n( {2}.*\n)+ {4}expected .*\n {4}got /);

    const known = Object.fromEntries(summary.findings.map(({ id }) => [id, "reported"]));
    expect((await runOf(idle, { known, workers: 1 })).summary).toMatchObject({
      verdict: "held",
      digest: summary.digest,
    });
  });

  it("stops early when asked to fail fast", async () => {
    expect((await runOf(idle, { failFast: true, workers: 1 })).summary).toMatchObject({
      verdict: "violated",
      lifecycles: 1,
    });
  });

  it("that refuses every edit is inconclusive", async () => {
    const { summary } = await runOf('apply: async () => ({ status: "refused", reason: "no" })');
    expect([summary.verdict, summary.notes[0]]).toEqual(["inconclusive", "No edit was applied."]);
  });
});
