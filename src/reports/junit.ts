import { clipped, counted } from "../base/text.js";
import type { Finding } from "../results/findings/format.js";
import { unfolded } from "../results/findings/grouping.js";
import type { Summary } from "../results/summary/format.js";
import { type Explained, replayCommand, standingOf } from "./explain.js";
import { findingText } from "./finding-text.js";
import { asLines, type Content, type Markup, markup } from "./markup.js";

interface TestCase {
  readonly name: string;
  readonly result?: {
    readonly kind: "failure" | "error" | "skipped";
    readonly message: string;
    readonly lines?: string[];
  };
}

/** One test for each law and each finding. It has a failure or an error exactly when the run's exit code is not 0. */
export function junitReport(summary: Summary, explained: readonly Explained[]): string {
  const { laws, findings, engine, seed, digest, verdict, notes, seconds } = summary;
  const doubt = { kind: "error", message: "The run gave no verdict.", lines: notes } as const;
  const suites: Record<string, TestCase[]> = {
    laws: Object.entries(laws).map(([name, law]) => ({ name, result: resultOf(name, law, unfolded(findings)) })),
    findings: explained.flatMap(findingCases),
    run: verdict === "inconclusive" ? [{ name: "verdict", result: doubt }] : [],
  };
  const properties = Object.entries({ engine: engine.name, version: engine.version, seed: String(seed), digest }).map(
    ([name, value]) => markup`<property name="${name}" value="${value}"/>`,
  );
  const shrinking = explained.length > 0 ? (seconds.shrinking ?? 0) : 0;
  const times: Record<string, number> = { laws: seconds.wall - shrinking, findings: shrinking };
  // The laws are judged together, and CI servers add up the cases, so each case gets an equal share.
  const suite = ([name, cases]: [string, TestCase[]]): Content =>
    cases.length > 0 &&
    markup`<testsuite name="docx-laws.${name}" ${totals(cases)} time="${(times[name] ?? 0).toFixed(3)}">
      <properties>${properties}</properties>
      ${asLines(cases.map((each) => testCase(name, each, (times[name] ?? 0) / cases.length)))}
      </testsuite>\n`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
    <testsuites name="docx-laws" ${totals(Object.values(suites).flat())} time="${String(seconds.wall)}">
    ${Object.entries(suites).map(suite)}</testsuites>\n`.source;
}

function resultOf(id: string, law: Summary["laws"][string], findings: readonly Finding[]): TestCase["result"] {
  const standing = standingOf(law);
  if (standing === "held") return undefined;
  if (standing === "unexercised")
    return { kind: "skipped", message: ["Never exercised", ...Object.keys(law.skipReasons)].join("; ") };
  const breaking = findings.filter((each) => each.law === id || each.alsoBreaks?.includes(id));
  const failing = breaking.filter(({ known }) => !known).map((each) => each.id);
  const message = `Violated in ${counted(law.violated, "round")}`;
  return failing.length > 0
    ? { kind: "failure", message, lines: failing }
    : { kind: "skipped", message: `${message}, by known findings only` };
}

function findingCases(explained: Explained): TestCase[] {
  const { finding, title } = explained;
  const lines = findingText(explained, replayCommand(finding));
  return unfolded([finding]).map(({ id, known }) => ({
    name: id,
    result: known
      ? { kind: "skipped", message: `Known: ${known}` }
      : { kind: "failure", message: id === finding.id ? title : `The same cause as ${finding.id}`, lines },
  }));
}

function totals(cases: readonly TestCase[]): Markup {
  const having = (kind: string): string => String(cases.filter(({ result }) => result?.kind === kind).length);
  return markup`tests="${String(cases.length)}" failures="${having("failure")}" errors="${having("error")}" skipped="${having("skipped")}"`;
}

function testCase(suite: string, { name, result }: TestCase, seconds: number): Markup {
  const inside =
    result &&
    markup`<${result.kind} message="${clipped(result.message, 500)}">${asLines(result.lines ?? [])}</${result.kind}>`;
  return markup`<testcase classname="docx-laws.${suite}" name="${name}" time="${seconds.toFixed(3)}">${inside}</testcase>`;
}
