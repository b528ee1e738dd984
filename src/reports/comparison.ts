import type { Interval } from "../base/intervals.js";
import { counted, number, percent, table } from "../base/text.js";
import type { Comparison, Measure, Rate, Timing } from "../results/compare/compare.js";

const points = (share: number): string => (100 * share).toFixed(1);

export function rateText({ hits, trials, interval: [low, high] }: Rate): string {
  return trials > 0 ? `${percent(hits, trials)} (${points(low)} to ${points(high)})` : "not exercised";
}

function contrastText(
  contrast: { value: number; interval: Interval } | undefined,
  show: (value: number) => string,
): string {
  return contrast ? `${show(contrast.value)} (${contrast.interval.map(show).join(" to ")})` : "";
}

function rowOf({ name, a, b, difference, ratio, differs }: Measure): string[] {
  const times = (value: number): string => (Number.isFinite(value) ? value.toFixed(2) : "∞");
  const reading = differs
    ? `higher in ${(difference?.value ?? 0) > 0 ? "B" : "A"}`
    : difference
      ? "no difference shown"
      : "";
  return [name, rateText(a), rateText(b), contrastText(difference, points), contrastText(ratio, times), reading];
}

function timingText({ repeats, median, spread = 0, suspect }: Timing): string {
  if (median === undefined) return `not given, since it needs three repeats and has ${repeats}`;
  return `${median.toFixed(1)} ms a call, the median of ${repeats}, spread ${percent(spread, 1)}${suspect ? ": suspect" : ""}`;
}

const headings = {
  overall: "overall",
  law: "violated, by law",
  edit: "violated, by edit",
  place: "violated, by place",
} as const;

export function comparisonReport({
  verdict,
  a,
  b,
  paired,
  resamples,
  measures,
  findings: families,
  faults,
  timings,
}: Comparison): string[] {
  const findings = Object.values(faults).some((list) => list.length > 0) ? faults : families;
  const tables = Object.entries(headings).map(([breakdown, heading]) =>
    table([
      [heading, "A", "B", "B − A, in points", "B / A", ""],
      ...measures
        .filter((each) => each.breakdown === breakdown)
        .map(rowOf)
        .sort(),
    ]),
  );
  const shown = measures.filter(({ differs }) => differs).length;
  const blocks = [
    [`A  ${a.name} ${a.version}`, `B  ${b.name} ${b.version}`],
    ...tables,
    Object.entries(findings).flatMap(([standing, list]) =>
      list.map(({ id, signature }) => `${standing.padEnd(7)} ${id}  ${signature}`),
    ),
    [`Time of A: ${timingText(timings.a)}.`, `Time of B: ${timingText(timings.b)}.`],
    [
      verdict === "same"
        ? "SAME: no difference is shown."
        : `DIFFERENT: ${counted(shown, "rate")} of ${measures.length}; ${counted(findings.new.length, "new finding")} and ${findings.fixed.length} fixed.`,
      `Paired: ${counted(paired.rounds, "round")} of ${counted(paired.lifecycles, "lifecycle")}, ${number(paired.diverged)} of which diverged. ${counted(paired.unpaired, "lifecycle")} had no pair.`,
      `Intervals are of 95%: Wilson's for rates, and from ${number(resamples)} resamples of lifecycles for the rest. Of many rates, one in twenty may differ by chance.`,
    ],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block) => ["", ...block]);
}
