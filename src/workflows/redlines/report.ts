import { clipped, counted, number, percent, table, tally } from "../../base/text.js";
import { type Counts, count } from "../../generators/programs/sites.js";
import { type Rates, ratesOf } from "../../oracles/proposals/rates.js";
import type { Check } from "../../runner/redlines/checks.js";
import type { RedlineReplay, Replayed } from "../../runner/redlines/replay.js";

export interface RedlinesSummary extends Omit<Rates, "documents"> {
  readonly verdict: "held" | "violated" | "inconclusive";
  /** Documents with pending revisions, and those of them that were replayed. */
  readonly candidates: number;
  readonly admitted: number;
  readonly checks: Record<keyof Replayed["checks"], Record<Check["status"], number>>;
  readonly failures: number;
  readonly edits: Counts;
  /** The proposals that were not reproduced, by cause and reason. */
  readonly missed: Counts;
  /** All but those with nothing pending. */
  readonly documents: readonly RedlineReplay[];
}

export function summarizeRedlines(results: readonly RedlineReplay[]): RedlinesSummary {
  const replayed = results.filter((each) => each.status === "replayed");
  const checks = { reject: { held: 0, violated: 0, skipped: 0 }, save: { held: 0, violated: 0, skipped: 0 } };
  const [edits, missed]: [Counts, Counts] = [{}, {}];
  for (const each of replayed) {
    for (const name of ["reject", "save"] as const) checks[name][each.checks[name].status]++;
    for (const [kind, times] of Object.entries(each.edits)) count(edits, kind, times);
    for (const { cause, reason } of each.misses) count(missed, `${cause}: ${reason.split("\n")[0]}`);
  }
  const failures = replayed.reduce((sum, each) => sum + each.failures.length, 0);
  const isViolated = failures + checks.reject.violated + checks.save.violated > 0;
  const { proposals, reproduced, micro, macro } = ratesOf(replayed);
  return {
    verdict: isViolated ? "violated" : checks.reject.held > 0 ? "held" : "inconclusive",
    candidates: replayed.length + results.filter(({ status }) => status === "not-admitted").length,
    admitted: replayed.length,
    ...{ proposals, reproduced, micro, macro, checks, failures, edits, missed },
    documents: results.filter(({ status }) => status !== "clean"),
  };
}

const shown = 30;

function problemsOf(result: RedlineReplay): string[] {
  if (result.status === "clean") return [];
  if (result.status !== "replayed")
    return [`${result.status === "unread" ? "Not read" : "Not admitted"}: ${result.file}: ${result.reason}`];
  const violations = Object.entries(result.checks).flatMap(([name, check]) =>
    check.status === "violated" ? [`${name}: ${check.reason}`] : [],
  );
  return [...violations, ...result.failures].map(
    (each) => `✗ ${result.file}: ${clipped(each.split("\n")[0] ?? "", 200)}`,
  );
}

function atMost(lines: readonly string[]): string[] {
  const rest = lines.length - shown;
  return [...lines.slice(0, shown), ...(rest > 0 ? [`… and ${number(rest)} more, which --json gives`] : [])];
}

export function redlinesReport(summary: RedlinesSummary, engine: string): string[] {
  const { verdict, candidates, admitted, proposals, reproduced, macro, checks } = summary;
  if (candidates === 0)
    return [
      ...atMost(summary.documents.flatMap(problemsOf)),
      "INCONCLUSIVE: no document has pending revisions. Name redlines with --corpus.",
    ];
  const missed = Object.entries(summary.missed)
    .sort(([, a], [, b]) => b - a)
    .map(([reason, times]) => `${number(times).padStart(7)} × ${clipped(reason, 120)}`);
  const { reject, save } = checks;
  const blocks = [
    atMost(summary.documents.flatMap(problemsOf)),
    missed.length > 0 ? ["Not reproduced:", ...atMost(missed)] : [],
    tally("Edits", summary.edits),
    table([
      ["check", "held", "violated", "skipped"],
      ["rejecting the replay gives the before-document", reject.held, reject.violated, reject.skipped],
      ["the replay survives a save", save.held, save.violated, save.skipped],
    ]),
    [
      `Admitted    ${number(admitted)} of ${counted(candidates, "document")} with pending revisions`,
      `Reproduced  ${number(reproduced)} of ${counted(proposals, "proposal")}: ${percent(reproduced, proposals)} pooled (micro), ${percent(macro ?? 0, 1)} by document (macro)`,
      `${verdict.toUpperCase()}: ${engine}`,
    ],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block) => ["", ...block]);
}
