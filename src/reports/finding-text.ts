import { clipped, counted } from "../base/text.js";
import { lastLines } from "../results/cases/engine-output.js";
import { strictNote, valueLines } from "../results/cases/readme.js";
import type { Finding } from "../results/findings/format.js";
import { unfolded } from "../results/findings/grouping.js";
import { inWords } from "../results/findings/ids.js";
import { titleOf } from "../results/findings/priority.js";
import type { Explained } from "./explain.js";

/** A finding as the terminal, JUnit and Markdown give it. The lines are not yet safe to print. */
export function findingText({ finding, title, sentence, told, saved }: Explained, replay: string): string[] {
  const { id, law, known, flaky, lifecycles, document, round, path, alsoBreaks, stderr } = finding;
  const heading = [
    `${known ? "•" : "✗"} ${id}`,
    counted(lifecycles, "lifecycle"),
    `${document}, round ${round}`,
    flaky && "flaky",
    known && `known: ${known}`,
  ];
  const note = saved.sketch()?.panels.at(-1)?.note;
  const lines = [
    `${title}.`,
    ...(sentence && told?.request.verb !== "save" ? [sentence] : []),
    ...(path.length > 0 ? [`${path.join(" › ")}${note ? `, with the ${note}` : ""}`] : []),
    ...valueLines(finding),
    ...(alsoBreaks?.length ? [`It also breaks ${alsoBreaks.join(", ")}.`] : []),
    ...(finding.needsStrictDocument ? [strictNote] : []),
    ...(finding.symptoms ?? []).map(
      (each) => `Same cause: ${each.id}, ${titleOf(each)}, in ${counted(each.lifecycles, "lifecycle")}.`,
    ),
    ...faultLines(finding),
    ...(law === "totality" && stderr ? ["Standard error:", ...lastLines(stderr).map((line) => `  ${line}`)] : []),
  ];
  return [
    heading.filter(Boolean).join("   "),
    ...lines.map((line) => `  ${clipped(line, 500)}`),
    `  ${finding.withheld ?? replay}`,
  ];
}

const mostFaults = 8;

/** A line for each fault, with the id that `known` and `--accept` take. */
export function faultLines(finding: Finding): string[] {
  const faults = unfolded([finding]).flatMap(({ details }) => details);
  const lines = faults.slice(0, mostFaults).map((fault) => {
    const where = fault.stories.length > 0 ? `, in ${fault.stories.join(", ")}` : "";
    const note = fault.known ? " (known)" : fault.case && fault.case !== finding.case ? ` (${fault.case})` : "";
    return `Fault ${fault.id}: ${inWords(fault)}${where}, ${counted(fault.count, "round")}${note}`;
  });
  return faults.length > mostFaults
    ? [...lines, `… and ${counted(faults.length - mostFaults, "more fault")}, in summary.json`]
    : lines;
}
