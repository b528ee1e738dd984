import { join } from "node:path";
import type { Finding, Summary } from "./summary.js";
import { counted, duration, number, printable, table, tally } from "./text.js";

const shown = 20;

/** The closing report of a run whose files are in `out`. The verdict comes last, where the eye is. */
export function runReport(summary: Summary, out: string): string[] {
  const { laws, edits, findings, faults, documents, seconds } = summary;
  const sign = ({ held, violated }: Summary["laws"][string]): string => (violated > 0 ? "✗" : held > 0 ? "✓" : "–");
  const size = [
    counted(summary.lifecycles, "lifecycle"),
    counted(summary.rounds, "round"),
    counted(documents.used, "document"),
  ].join(", ");
  const blocks = [
    table([
      ["  law", "held", "violated", "skipped"],
      ...Object.entries(laws).map(([id, law]) => [`${sign(law)} ${id}`, law.held, law.violated, law.skipped]),
    ]),
    table([
      ["  edit", "applied", "refused", "unsupported", "failed", "undeclared"],
      ...Object.entries(edits).map(([kind, edit]) => [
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
    atMost(documents.refused, "unreadable documents").flatMap((each) =>
      typeof each === "string" ? [each] : [`Not read: ${each.file}: ${each.reason}`],
    ),
    ...atMost(findings, "findings").map((each) => (typeof each === "string" ? [each] : findingLines(each, out))),
    atMost(faults, "faults").map((each) =>
      typeof each === "string"
        ? each
        : `Fault of the harness in lifecycle ${each.lifecycle} (${each.document}), ${each.reason}`,
    ),
    [
      `${summary.verdict.toUpperCase()}: ${summary.engine.name} ${summary.engine.version}, ${counted(findings.length, "finding")} in ${size}, ${duration(seconds.wall)}`,
      ...summary.notes,
      `Seed ${summary.seed}, digest ${summary.digest.slice(0, 16)}, files in ${out}`,
    ],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block) => ["", ...block.map(printable)]);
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
    `Consumer    LibreOffice ${version}${sampling}: ${number(loads)} loaded, ${number(inherited)} inherited, ${number(limitations)} limitations, ${number(unclassified)} unclassified`,
    ...tally("Limitations", byLimitation),
  ];
}

function findingLines(finding: Finding, out: string): string[] {
  const { id, known, lifecycles, document, size, during, signature, path, expected, actual } = finding;
  return [
    `${known ? "•" : "✗"} ${id}   ${counted(lifecycles, "lifecycle")}   ${document}, round ${size.rounds}${known ? `   known: ${known}` : ""}`,
    `  On ${during}: ${signature.replace(/^\w+: /, "")}.`,
    ...(path.length > 0 ? [`  ${path.join(" › ")}`] : []),
    `    expected  ${expected}`,
    `    got       ${actual}`,
    ...(finding.alsoBreaks?.length ? [`  It also breaks ${finding.alsoBreaks.join(", ")}.`] : []),
    ...(finding.law === "totality" && finding.stderr
      ? [
          "  Standard error:",
          ...finding.stderr
            .trimEnd()
            .split("\n")
            .slice(-8)
            .map((line) => `    ${line}`),
        ]
      : []),
    `  Case: ${join(out, finding.case)}`,
  ];
}
