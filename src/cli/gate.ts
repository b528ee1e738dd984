import { join } from "node:path";
import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { explain, extentOf, replayCommand } from "../reports/explain.js";
import { findingText } from "../reports/finding-text.js";
import { baselinePath } from "../workflows/gate/baseline.js";
import { accept, type Gated, type GateOptions, gate, type Recorded, record } from "../workflows/gate/gate.js";
import { type Change, ledgerPath } from "../workflows/gate/ledger.js";
import { settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import { jsonOption, withEngineOptions, withRunOptions } from "./options.js";
import { exitCodeOf, exitCodes, finish } from "./output.js";
import { enablePrivateOutput, withPrivateOptions } from "./private-output.js";
import { runWithProgress } from "./run-progress.js";

interface Flags extends Record<string, unknown> {
  readonly baseline: string;
  readonly recordBaseline?: boolean;
  readonly accept?: string;
  readonly reason?: string;
  readonly unscrubbed?: boolean;
}

export const gateCommand = withRunOptions(
  withPrivateOptions(withEngineOptions(new Command("gate"), "the baseline's own")),
  "the baseline's",
)
  .description("the CI gate: pass what the baseline knows, and fail what is new")
  .option("--baseline <dir>", "the folder of the baseline, its cases and the ledger", "reports")
  .option("--record-baseline", "write the baseline from this run")
  .option("--accept <id>", "add this one new finding to the baseline")
  .option("--reason <text>", "why it is accepted")
  .option("--unscrubbed", "let cases into the baseline with the text of their documents")
  .addOption(jsonOption())
  .action(
    async ({ baseline: folder, recordBaseline, accept: id, reason, unscrubbed = false, shrink, ...flags }: Flags) => {
      if (recordBaseline && id !== undefined) throw new InputError("Give --record-baseline or --accept, not both.");
      if ((id === undefined) !== !reason?.trim())
        throw new InputError("--accept ID and --reason TEXT go together. Give both.");
      const given = settingsFrom(shrink ? flags : { ...flags, shrink });
      if (given.private) enablePrivateOutput();
      await interruptible(async (signal) => {
        const options: GateOptions = { given, folder, takesUnscrubbed: unscrubbed, signal, play: runWithProgress };
        if (recordBaseline) tellRecorded(options, await record(options));
        else if (id !== undefined) tellRecorded(options, await accept(options, id, reason as string));
        else tellGated(options, await gate(options));
      });
    },
  );

function changeInWords({ new: added, fixed, rounds, violated, requests, declined, edits }: Change): string {
  const totals = { rounds, "violated rounds": violated, requests, "declined requests": declined, edits };
  const moved = Object.entries(totals).flatMap(([name, by]) => (by ? [`${name} ${by > 0 ? "+" : ""}${by}`] : []));
  return [`${counted(added.length, "new finding")}, ${fixed.length} fixed`, ...moved].join(", ");
}

function tellRecorded({ given, folder }: GateOptions, { out, summary, baseline, row }: Recorded): void {
  const caseless = baseline.findings.filter((entry) => !entry.case).map(({ id }) => id);
  const lines = [
    ...baseline.findings.map(({ id, signature }) => `• ${id}  ${signature}`),
    ...(caseless.length > 0
      ? [
          `No case is kept for ${caseless.join(", ")}: it did not survive scrubbing. --unscrubbed would keep it, with the document's text.`,
        ]
      : []),
    `RECORDED: ${summary.engine.name} ${summary.engine.version}, ${counted(baseline.findings.length, "finding")} in ${extentOf(summary)}.`,
    row.change
      ? `Change from the last comparable baseline: ${changeInWords(row.change as Change)}.`
      : `No earlier baseline is comparable, so this starts chain ${row.chain}.`,
    `Commit ${baselinePath(folder)} and ${ledgerPath(folder)}${baseline.findings.length > caseless.length ? ", with baseline-cases beside them" : ""}.`,
  ];
  const { engine, seed, lifecycles, digest } = summary;
  finish(
    given.json,
    { verdict: "recorded", engine, seed, lifecycles, digest, findings: baseline.findings, ledger: row, out },
    lines,
    exitCodes.yes,
  );
}

const verdicts = { held: "PASSED", violated: "FAILED", inconclusive: "NO VERDICT" } as const;

function tellGated({ given }: GateOptions, { out, summary, baseline, decision }: Gated): void {
  const { verdict, findings, regressions, changedBoundaries, doubts } = decision;
  const { engine, seed, lifecycles, digest } = summary;
  const was = baseline.run.engine;
  const lines = [
    ...explain(summary, out)
      .filter(({ finding }) => !finding.known)
      .flatMap((each) => [...findingText(each, replayCommand(each.finding, out)), ""]),
    ...findings.known.map((id) => `known     ${id}`),
    ...findings.fixed.map((id) => `fixed     ${id}`),
    ...findings.silenced.map((id) => `silenced  ${id}: the engine still does it, and a boundary now hides it`),
    ...findings.new.map(
      ({ id, signature, unmasked }) =>
        `new       ${id}  ${signature}${unmasked ? "  (unmasked: an earlier fault used to block it)" : ""}`,
    ),
    ...(changedBoundaries.length > 0
      ? [`Boundaries changed since the baseline: ${changedBoundaries.join(", ")}.`]
      : []),
    ...regressions,
    ...doubts,
    `${verdicts[verdict]}: ${engine.name} ${engine.version} against the baseline of ${was.name} ${was.version}, in ${extentOf(summary)}.`,
    ...(findings.new.length > 0 ? ["Mend what is new, or take it in: laws gate --accept ID --reason TEXT"] : []),
    ...(findings.fixed.length > 0 ? ["So that what is fixed cannot come back: laws gate --record-baseline"] : []),
    `Seed ${seed}, digest ${digest.slice(0, 16)}, report in ${join(out, "report.html")}`,
  ];
  finish(
    given.json,
    { ...decision, engine, baselineEngine: was, seed, lifecycles, digest, out },
    lines,
    exitCodeOf[verdict],
  );
}
