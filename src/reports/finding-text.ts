import { clipped, counted } from "../base/text.js";
import { titleOf } from "../results/findings/priority.js";
import type { Explained } from "./explain.js";

/** A finding as the terminal, JUnit and Markdown give it. The lines are not yet safe to print. */
export function findingText({ finding, aliases, title, sentence, told, saved }: Explained, replay: string): string[] {
  const { id, law, known, flaky, lifecycles, document, round, path, expected, actual, alsoBreaks, stderr } = finding;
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
    `  expected  ${expected}`,
    `  got       ${actual}`,
    ...(alsoBreaks?.length ? [`It also breaks ${alsoBreaks.join(", ")}.`] : []),
    ...(aliases.length > 0 ? [`Same cause: ${aliases.map((alias) => alias.id).join(", ")}`] : []),
    ...(finding.symptoms ?? []).map(
      (each) => `Also ${each.id}: ${titleOf(each)}, in ${counted(each.lifecycles, "lifecycle")}.`,
    ),
    ...(law === "totality" && stderr ? ["Standard error:", ...lastLines(stderr).map((line) => `  ${line}`)] : []),
  ];
  return [
    heading.filter(Boolean).join("   "),
    ...lines.map((line) => `  ${clipped(line, 500)}`),
    `  ${finding.withheld ?? replay}`,
  ];
}

export function lastLines(text: string): string[] {
  return text.trimEnd().split("\n").slice(-8);
}
