import { clipped, counted, duration, number, printable } from "../base/text.js";
import { besideFloor } from "../results/summary/floor.js";
import type { Summary } from "../results/summary/format.js";
import { type Explained, extentOf, replayCommand, signs, standingOf } from "./explain.js";
import { findingText } from "./finding-text.js";

/** A job page takes only so much. */
const [mostInFull, mostListed] = [10, 100];

/** A summary for the page of a CI job. Whatever comes from a document or an engine is inside code. */
export function markdownReport(summary: Summary, explained: readonly Explained[]): string {
  const { verdict, engine, findings, laws, notes, seed, digest, seconds } = summary;
  const rest = explained.slice(mostInFull);
  const floor = besideFloor(summary);
  const blocks = [
    [`## docx-laws: ${verdict}`],
    [
      `${code(`${engine.name} ${engine.version}`)}: ${counted(findings.length, "finding")} in ${extentOf(summary)}, ${duration(seconds.wall)}.`,
    ],
    notes.length > 0 ? fenced(notes) : [],
    [
      row(["Law", "Held", "Violated", "Skipped", ...floor.headings]),
      row(["---", "---:", "---:", "---:", ...floor.headings.map(() => "---:")]),
      ...Object.entries(laws).map(([id, law]) =>
        row([
          `${signs[standingOf(law)]} ${code(id)}`,
          ...[law.held, law.violated, law.skipped].map(number),
          ...floor.cellsOf(id),
        ]),
      ),
    ],
    explained.length > 0 ? ["### Findings, heaviest first"] : [],
    ...explained.slice(0, mostInFull).map((each) => fenced(findingText(each, replayCommand(each.finding)))),
    rest.length > 0
      ? [
          "| Finding | What | Lifecycles |",
          "| --- | --- | ---: |",
          ...rest
            .slice(0, mostListed)
            .map(({ finding: { id, known, lifecycles }, title }) =>
              row([`${code(id)}${known ? " (known)" : ""}`, code(title), number(lifecycles)]),
            ),
        ]
      : [],
    rest.length > mostListed ? [`… and ${number(rest.length - mostListed)} more, in \`summary.json\`.`] : [],
    [`Seed ${seed}, digest ${code(digest.slice(0, 16))}. The run's folder has \`report.html\` and the cases.`],
  ];
  const written = blocks.filter((block) => block.length > 0).map((block) => block.join("\n"));
  return `${written.join("\n\n")}\n`;
}

/** More backticks than the text has in a row. */
function ticksAround(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));
}

function code(text: string): string {
  const shown = printable(clipped(text, 200));
  const ticks = ticksAround(shown, 1);
  return shown.includes("`") || shown === "" ? `${ticks} ${shown} ${ticks}` : `${ticks}${shown}${ticks}`;
}

function fenced(lines: readonly string[]): string[] {
  const ticks = ticksAround(lines.join("\n"), 3);
  return [`${ticks}text`, ...lines.map(printable), ticks];
}

/** A bar ends a cell even inside code, and renderers disagree on a backslash before an escaped one. */
function row(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "¦")).join(" | ")} |`;
}
