import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shellPath } from "../../src/base/shell.js";
import { explain } from "../../src/reports/explain.js";
import { runReport } from "../../src/reports/terminal.js";
import { writeReports } from "../../src/reports/write.js";
import { readLog } from "../../src/results/log/log.js";
import { heatMapOf } from "../../src/results/summary/heat-map.js";
import { spoiling } from "../support/broken-engines.js";
import { p } from "../support/build.js";
import { laws } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { applying } from "../support/requests.js";
import { script, writeHostileRun } from "./hostile.js";
import { caseOf, elementsOf, releasedRun, roundOf, writeRun } from "./support.js";

const violation = (finding, signature) => ({ finding, law: finding.replace(/-\d+$/, ""), signature });
const lost = violation("roundtrip-1", "save: text lost");
const controls = /[^\P{Cc}\n]|\u202e/u;

async function reported(cases, header = {}) {
  const run = scratch();
  const read = writeRun(run, cases, header);
  return { run, read, summary: await writeReports(run) };
}

describe("findings", () => {
  it("come by weight: silent loss of text first, however rare, and known ones last", async () => {
    const others = [
      violation("roundtrip-2", "save: rPr"),
      violation("totality-1", "save: text lost"),
      violation("effect-1", "tracked: text changed"),
      violation("effect-2", "tracked: text lost"),
      violation("validity-1", "save: duplicate-id"),
    ];
    const { run, summary } = await reported([roundOf(others), roundOf([...others, lost])], {
      known: { "effect-2": "told" },
    });
    expect(
      explain(summary, run)
        .map(({ finding }) => finding.id)
        .join(" "),
    ).toBe("roundtrip-1 effect-1 validity-1 totality-1 roundtrip-2 effect-2");
  });

  it("of one cause are shown together", async () => {
    const { run, summary } = await reported([roundOf([violation("effect-1", "direct: rPr"), lost])]);
    const [symptom, head] = summary.findings;
    const findings = [{ ...head, aliases: [symptom.id], symptoms: [symptom] }];
    const lines = runReport({ ...summary, findings }, run);
    expect(lines.filter((line) => /^✗ \w+-1|Same cause/.test(line))).toEqual([
      "✗ roundtrip-1   1 lifecycle   nda.docx, round 1",
      expect.stringMatching(/^ {2}Same cause: effect-1, /),
    ]);
  });

  it("tell the terminal what happened and what to type next", async () => {
    const engine = spoiling("apply", (xml) => xml.replace(">net<", ">nut<"));
    const found = await caseOf(engine, p("The net fee"), (view) =>
      applying(view, { kind: "delete-text", at: [0, 4, 7] }),
    );
    const { run, summary } = await reported([found], { engine: { name: "mine", version: "1" } });
    const id = found.description.violation.finding;
    expect(runReport(summary, run, { engine: "my engine.ts" }).join("\n")).toContain(
      [
        `✗ ${id}   1 lifecycle   nda.docx, round 1`,
        "  Text changed on tracking the edits.",
        '  Counsel deletes "net".',
        "  body › paragraph 1, with the new revisions rejected",
        "    expected  The net fee¶",
        "    got       The nut fee¶",
        `  Fault ${found.description.violation.fault}: words changed once the edit is rejected, in body, 1 round`,
      ].join("\n"),
    );
    expect(runReport(summary, run, { engine: "my engine.ts" })).toContain(
      `  laws replay ${run}/cases/${id} --engine 'my engine.ts'`,
    );
  });

  it("by the thousand leave the reports small, and JUnit complete", async () => {
    const long = "word ".repeat(1000);
    const many = Array.from({ length: 1000 }, (_, at) => ({
      ...violation(`effect-${at}`, "tracked: rPr"),
      actual: long,
      expected: long,
    }));
    const { read } = await reported([roundOf(many)]);
    expect(read("report.html").length).toBeLessThan(1_300_000);
    expect(read("summary.md").length).toBeLessThan(60_000);
    expect(elementsOf(read("junit.xml")).filter(({ classname }) => classname === "docx-laws.findings")).toHaveLength(
      1000,
    );
  });
});

describe("junit.xml", () => {
  it.each([
    ["held", [roundOf()], {}, ["0", "0", "1"]],
    ["held", [roundOf([lost])], { known: { "roundtrip-1": "told" } }, ["0", "0", "3"]],
    ["violated", [roundOf([lost])], {}, ["2", "0", "1"]],
    ["inconclusive", [roundOf()], { lifecycles: 2 }, ["0", "1", "1"]],
  ])("agrees with the verdict %s", async (verdict, cases, header, counts) => {
    const { read, summary } = await reported(cases, header);
    const elements = elementsOf(read("junit.xml"));
    const [{ failures, errors, skipped }] = elements;
    expect([summary.verdict, failures, errors, skipped]).toEqual([verdict, ...counts]);
    const having = (wanted) => String(elements.filter(({ tag }) => tag === wanted).length);
    expect(["failure", "error", "skipped"].map(having)).toEqual(counts);
  });
});

it("the heat map tells exercised, declined, undeclared and never exercised apart", async () => {
  const edit = (kind, status, ...places) => ({ kind, status, places });
  const edits = [
    edit("insert-text", "applied", "body", "hyperlink"),
    edit("insert-text", "failed", "body"),
    edit("insert-text", "refused", "body", "table-cell"),
    edit("insert-text", "undeclared", "footnote", "beside-field"),
  ];
  const { run } = await reported([roundOf([], edits)], { capabilities: { verbs: ["apply"], edits: ["insert-text"] } });
  const { header, rows } = await readLog(run);
  const map = await heatMapOf(header, rows);
  const cells = Object.fromEntries(map.rows.map(({ place, cells }) => [place, Object.values(cells[0]).join(" ")]));
  expect(cells).toMatchObject({
    body: "exercised 2 1",
    hyperlink: "exercised 1 0",
    "table-cell": "declined 0 1",
    footnote: "undeclared 0 0",
    "beside-field": "never 0 0",
  });
  expect(map.rows[0].cells[1].state).toBe("undeclared");
});

describe("markup and control codes stay text", () => {
  it("in JUnit, Markdown and the terminal", async () => {
    const run = scratch();
    const read = await writeHostileRun(run);
    const { status, stdout, stderr } = laws(["report", run]);
    expect([status, stderr]).toEqual([1, ""]);
    for (const output of [stdout, ...["junit.xml", "summary.md", "report.html"].map(read)]) {
      expect(output).not.toMatch(controls);
      expect(output).toContain("\\u001b[2J");
    }

    const elements = elementsOf(read("junit.xml"));
    expect(elements.map(({ tag }) => tag)).not.toContain("script");
    expect(elements.some(({ tag, text }) => tag === "failure" && text.includes(script))).toBe(true);

    // As CommonMark reads it: code ends at the first run of backticks that is long enough, or as long.
    const outsideCode = read("summary.md")
      .replace(/^(`{3,})text\n.*?^ {0,3}\1`* *$/gms, "")
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "");
    expect(read("summary.md")).toContain(script);
    expect(outsideCode).not.toMatch(/[<`]|owned|# 1/);
  });

  it.skipIf(process.platform === "win32")("in a command line", () => {
    const paths = ["a/b", "it's $(here) `x` *", "\u001b[2J\\n'é\u202e7\n", "-rf"];
    const words = paths.map(shellPath).join(" ");
    expect(words).not.toMatch(/[\p{Cc}\u202e]/u);
    const heard = execFileSync("bash", ["-c", `printf '%s\\0' ${words}`], { cwd: scratch(), encoding: "utf8" });
    expect(heard.split("\0")).toEqual([...paths.slice(0, -1), "./-rf", ""]);
  });
});

describe("laws report", () => {
  it("writes every report for a run of the first release", () => {
    const run = scratch();
    cpSync(releasedRun, run, { recursive: true });
    const { status, json } = laws(["report", run, "--json"]);
    const [{ id }] = json().findings;
    expect(status).toBe(1);
    for (const report of ["summary.json", "junit.xml", "summary.md", "report.html"])
      expect(readFileSync(join(run, report), "utf8")).toContain(`cases/${id}`);
    expect(readFileSync(join(run, "report.html"), "utf8")).toMatch(/<ins>\+ +&lt;w:t[^<]*§/);
  });

  it("does without a damaged sketch", async () => {
    const found = await caseOf(
      spoiling("save", (xml) => xml.replace("net ", "")),
      p("The net fee"),
    );
    const { run, read } = await reported([found]);
    expect(read("report.html")).toContain('class="panels"');
    writeFileSync(join(run, "cases", found.description.violation.finding, "sketch.json"), "{");
    await writeReports(run);
    expect(read("report.html")).not.toContain('class="panels"');
    expect(read("report.html")).toContain("The <mark>net </mark>fee");
  });

  it("refuses what is no run, and a damaged log", async () => {
    const { run } = await reported([roundOf()]);
    appendFileSync(join(run, "log.jsonl"), '{"index":\n');
    for (const [runs, cause] of [
      [[scratch()], "log.jsonl: there is no such file"],
      [[run], "log.jsonl is damaged"],
    ])
      expect(laws(["report", ...runs])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
