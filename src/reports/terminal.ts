import { join } from "node:path";
import { shellWord } from "../base/shell.js";
import { counted, duration, number, printable, table, tally } from "../base/text.js";
import { titleOfConsumer } from "../results/log/comparability.js";
import { counterpartyLines } from "../results/summary/counterparty.js";
import { besideFloor } from "../results/summary/floor.js";
import type { Summary } from "../results/summary/format.js";
import { sizeTable } from "../results/summary/sizes.js";
import { type Explained, explain, extentOf, needsEngineFlag, replayCommand, signs, standingOf } from "./explain.js";
import { findingText } from "./finding-text.js";

const shown = 20;

/** The closing report of a run whose files are in `out`. The verdict comes last, where the eye is. */
export function runReport(
  summary: Summary,
  out: string,
  chosen: {
    readonly verbose?: boolean | undefined;
    readonly engine?: string | undefined;
    readonly engineCommand?: string | undefined;
  } = {},
): string[] {
  const { laws, findings, faults, documents, seconds } = summary;
  const [flag, engine] = chosen.engineCommand
    ? ["--engine-command", chosen.engineCommand]
    : ["--engine", chosen.engine];
  const engineFlag = needsEngineFlag(summary) ? ` ${flag} ${shellWord(engine ?? "YOUR_ADAPTER")}` : "";
  const told = (each: Explained): string[] => findingText(each, replayCommand(each.finding, out) + engineFlag);
  const floor = besideFloor(summary);
  const blocks = [
    table([
      ["  law", "held", "violated", "skipped", ...floor.headings],
      ...Object.entries(laws).map(([id, law]) => [
        `${signs[standingOf(law)]} ${id}`,
        law.held,
        law.violated,
        law.skipped,
        ...floor.cellsOf(id),
      ]),
    ]),
    ...(chosen.verbose ? details(summary) : []),
    atMost(documents.refused, "unreadable documents").flatMap((each) =>
      typeof each === "string" ? [each] : [`Not read: ${each.file}: ${each.reason}`],
    ),
    ...atMost(explain(summary, out), "findings").map((each) => (typeof each === "string" ? [each] : told(each))),
    atMost(faults, "faults").map((each) =>
      typeof each === "string"
        ? each
        : `Fault of the harness in lifecycle ${each.lifecycle} (${each.document}), ${each.reason}`,
    ),
    atMost(summary.quarantined, "lifecycles in quarantine").map((each) =>
      typeof each === "string"
        ? each
        : `Quarantine: lifecycle ${each.lifecycle} (${each.document})${each.measured ? ", measured since" : ""}: ${each.reason.split("\n")[0]}`,
    ),
    [
      `${summary.verdict.toUpperCase()}: ${summary.engine.name} ${summary.engine.version}, ${counted(findings.length, "finding")} in ${extentOf(summary)}, ${duration(seconds.wall)}`,
      ...summary.notes,
      `Seed ${summary.seed}, digest ${summary.digest.slice(0, 16)}. Report: ${join(out, "report.html")}`,
    ],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block) => ["", ...block.map(printable)]);
}

/** What was and was not exercised. */
function details(summary: Summary): string[][] {
  return [
    table([
      ["  edit", "applied", "refused", "unsupported", "failed", "undeclared"],
      ...Object.entries(summary.edits).map(([kind, edit]) => [
        `  ${kind}`,
        edit.applied,
        edit.refused,
        edit.unsupported,
        edit.failed,
        edit.undeclared,
      ]),
    ]),
    table([
      ["  request", "ok", "refused", "unsupported", "error"],
      ...Object.entries(summary.replies).map(([verb, each]) => [
        `  ${verb}`,
        each.ok,
        each.refused,
        each.unsupported,
        each.error,
      ]),
    ]),
    sizeTable(summary.sizes),
    Object.entries(summary.declined)
      .sort(([, a], [, b]) => b - a)
      .slice(0, 8)
      .map(([reason, times]) => `${number(times).padStart(7)} × ${reason}`),
    [...summary.habits.map((habit) => `Habit       It ${habit}.`), ...tally("Model for", summary.standIns)],
    [
      ...tally("Places", summary.places),
      ...tally("Boundaries", summary.boundaries),
      ...tally("Warnings", summary.warnings),
      ...consumerLines(summary),
    ],
    counterpartyLines(summary.counterparty),
  ];
}

function atMost<Item>(items: readonly Item[], plural: string): (Item | string)[] {
  return items.length > shown
    ? [...items.slice(0, shown), `… and ${number(items.length - shown)} more ${plural}, in summary.json`]
    : [...items];
}

function consumerLines({ consumer }: Summary): string[] {
  const { version, loads, inherited, limitations, unclassified, byLimitation, sampleRate } = consumer;
  if (version === undefined) return [];
  const sampling = sampleRate < 1 ? `, on a sample of ${sampleRate}` : "";
  return [
    `Consumer    ${titleOfConsumer(consumer)}${sampling}: ${number(loads)} loaded, ${number(inherited)} inherited, ${number(limitations)} limitations, ${number(unclassified)} unclassified`,
    ...tally("Limitations", byLimitation),
  ];
}
