import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { withLock } from "../base/system/lock.js";
import { counted } from "../base/text.js";
import { explain, extentOf, replayCommand } from "../reports/explain.js";
import { findingText } from "../reports/finding-text.js";
import { unfolded } from "../results/findings/grouping.js";
import { inWords } from "../results/findings/ids.js";
import { baselinePath, casesOf } from "../workflows/gate/baseline.js";
import type { Worse } from "../workflows/gate/decision.js";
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
  readonly replace?: boolean;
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
  .option("--replace", "let it overwrite the baseline of another engine")
  .option("--accept <id>", "add this one fault to the baseline, or the new faults of this family")
  .option("--reason <text>", "why it is accepted")
  .option("--unscrubbed", "let cases into the baseline with the text of their documents")
  .addOption(jsonOption())
  .action(
    async ({
      baseline: folder,
      recordBaseline,
      replace,
      accept: id,
      reason,
      unscrubbed = false,
      shrink,
      ...flags
    }: Flags) => {
      if (recordBaseline && id !== undefined) throw new InputError("Give --record-baseline or --accept, not both.");
      if (replace && !recordBaseline) throw new InputError("--replace goes with --record-baseline. Give both.");
      if ((id === undefined) !== !reason?.trim())
        throw new InputError("--accept ID and --reason TEXT go together. Give both.");
      const given = settingsFrom(shrink ? flags : { ...flags, shrink });
      if (given.private) enablePrivateOutput();
      await interruptible(async (signal) => {
        const options: GateOptions = { given, folder, takesUnscrubbed: unscrubbed, signal, play: runWithProgress };
        if (recordBaseline) tellRecorded(options, await withLock(folder, () => record(options, replace)));
        else if (id !== undefined)
          tellRecorded(options, await withLock(folder, () => accept(options, id, reason as string)));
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
  const caseless = baseline.findings.filter((entry) => casesOf({ findings: [entry] }).length === 0).map(({ id }) => id);
  const lines = [
    ...baseline.findings.flatMap(({ id, signature, faults = [{ id, words: signature }] }) =>
      faults.map((each) => `• ${each.id}  ${each.words}`),
    ),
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

const remarks = {
  known: "",
  fixed: "",
  masked: ". It is not shown to be fixed: another fault stands in its way",
  silenced: ". The engine still does it, and a boundary now hides it",
};

/** One line for each known fault that shows in a round where it did not, or does more harm there, and then its case. */
function worseLines(worse: readonly Worse[], out: string): string[] {
  return [...new Set(worse.map(({ id }) => id))].flatMap((id) => {
    const own = worse.filter((each) => each.id === id);
    const { words, lifecycle, round, case: folder } = own[0] as Worse;
    const told = folder
      ? readFileSync(join(out, folder, "expected.txt"), "utf8")
          .split("\n\n")[0]
          ?.trimEnd()
          .split("\n")
      : undefined;
    return [
      `worse     ${id}  ${words}: ${counted(own.length, "pinned round")} with more of it than in the baseline, first round ${round} of lifecycle ${lifecycle}`,
      ...(folder && told ? [...told, replayCommand({ case: folder }, out)].map((line) => `            ${line}`) : []),
    ];
  });
}

function tellGated({ given }: GateOptions, { out, summary, baseline, decision }: Gated): void {
  const { verdict, findings, faults, worse, regressions, changedBoundaries, doubts } = decision;
  const { engine, seed, lifecycles, digest } = summary;
  const was = baseline.run.engine;
  const wordsOf = new Map(
    unfolded(summary.findings).flatMap(({ details }) => details.map((fault) => [fault.id, inWords(fault)])),
  );
  const lines = [
    ...explain(summary, out)
      .filter(({ finding }) => !finding.known)
      .flatMap((each) => [...findingText(each, replayCommand(each.finding, out)), ""]),
    ...faults.map(
      ({ id, words, standing, rounds }) =>
        `${standing.padEnd(9)} ${id}  ${words}: ${counted(rounds.before, "round")} then, ${rounds.now} now${remarks[standing]}`,
    ),
    ...findings.new.flatMap(({ faults, signature, unmasked }) =>
      faults.map(
        (id) =>
          `new       ${id}  ${wordsOf.get(id) ?? signature}${unmasked ? "  (unmasked: an earlier fault used to block it)" : ""}`,
      ),
    ),
    ...worseLines(
      worse.filter(({ isKnown }) => isKnown),
      out,
    ),
    ...(changedBoundaries.length > 0
      ? [`Boundaries changed since the baseline: ${changedBoundaries.join(", ")}.`]
      : []),
    ...regressions,
    ...doubts,
    `${verdicts[verdict]}: ${engine.name} ${engine.version} against the baseline of ${was.name} ${was.version}, in ${extentOf(summary)}.`,
    ...(findings.new.length + worse.length > 0
      ? ["Mend what is new or worse, or take it in: laws gate --accept ID --reason TEXT"]
      : []),
    ...(verdict === "held" && faults.some(({ standing }) => standing === "fixed")
      ? ["So that what is fixed cannot come back: laws gate --record-baseline"]
      : []),
    ...(verdict === "held" && !baseline.damage && faults.length > 0
      ? [
          "This baseline knows whole families, and so can hide a new fault in a round that fails already. Record it again.",
        ]
      : []),
    `Seed ${seed}, digest ${digest.slice(0, 16)}, report in ${join(out, "report.html")}`,
  ];
  finish(
    given.json,
    { ...decision, engine, baselineEngine: was, seed, lifecycles, digest, out },
    lines,
    exitCodeOf[verdict],
  );
}
