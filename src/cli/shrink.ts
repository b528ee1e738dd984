import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { Command } from "commander";
import { shellPath } from "../base/shell.js";
import { counted } from "../base/text.js";
import { Progress } from "../reports/progress.js";
import type { CaseFiles, Size } from "../results/cases/format.js";
import { expectationOf, sizeInWords } from "../results/cases/readme.js";
import { caseFileNames, holdsCase, saveCase } from "../results/cases/store.js";
import { keptLines, scrubbedHeadline } from "../results/privacy/record.js";
import type { Replay } from "../runner/play/replay.js";
import { withPool } from "../runner/pool/pool.js";
import { provenanceOf, withProvenance } from "../runner/pool/provenance.js";
import { scrubOn } from "../runner/pool/scrub-findings.js";
import { shrinkOn } from "../runner/pool/shrink-findings.js";
import { privateReplay } from "../runner/scrub/replay.js";
import { PrivateError } from "../workflows/check/private-errors.js";
import { conclusionOf } from "../workflows/check/replay.js";
import { shrinkTimeOf } from "../workflows/check/run-options.js";
import { interruptible } from "./interruption.js";
import { type OpenCase, openCase } from "./open-case.js";
import {
  boundariesOption,
  consumerCommandOption,
  consumerOption,
  counterpartyCommandOption,
  counterpartyOption,
  jsonOption,
  withEngineOptions,
} from "./options.js";
import { exitCodes, finish, remark } from "./output.js";
import { withPrivateOptions } from "./private-output.js";

export const shrinkCommand = withPrivateOptions(withEngineOptions(new Command("shrink"), "the case's own"))
  .description("make a saved case minimal")
  .argument("<case>", "a case's folder, or its case.json")
  .option("--shrink-time <duration>", "how long to search (default: 30s)")
  .option("--scrub", "also replace the document's content with neutral content, as far as the failure allows")
  .option("--out <dir>", "where the smaller case is written (default: CASE-shrunk or CASE-scrubbed, beside the case)")
  .addOption(consumerOption())
  .addOption(consumerCommandOption())
  .addOption(counterpartyOption())
  .addOption(counterpartyCommandOption())
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(shrinkCase);

const tries = 3;
const needsContent =
  "The failure did not show without the document's content, so nothing was written. To see what it needs, run this again with --scrub --no-private.";
const needsBytes =
  "The failure did not show on a rewritten package in a new process, so nothing was written. It may be flaky, or depend on the zip or XML encoding. Shrink it without --scrub.";

async function shrinkCase(path: string, flags: Record<string, unknown>): Promise<void> {
  const opened = openCase(path, flags);
  const scrubs = flags.scrub === true || opened.settings.private === true;
  const out = destinationOf(opened.folder, flags.out as string | undefined, scrubs);
  const shrunk = await interruptible((signal) => minimal(opened, signal, scrubs));
  if (!shrunk)
    throw new PrivateError(
      `Stopped before the case had been ${scrubs ? "scrubbed" : "played again"}. Nothing was written.`,
    );
  saveCase(out, shrunk);

  const { violation, size, shrunk: effort, flaky, scrubbed, engine } = shrunk.description;
  const lines = [
    `✗ ${violation.finding}`,
    ...expectationOf(shrunk).map((line) => line && `  ${line}`),
    "",
    `Now ${sizeInWords(size as Size)}.`,
    ...(effort
      ? [`It was found with ${sizeInWords(effort.from)}. ${counted(effort.engineCalls, "engine call")}.`]
      : []),
    ...(effort?.finished
      ? []
      : [
          shrunk.description.shrinkFailed
            ? "The search ended in a fault of docx-laws itself. LAWS_DEBUG=1 shows it."
            : "The search did not finish. To go on, shrink the new case.",
        ]),
    ...(flaky ? [`Flaky: the fault showed in ${flaky.seen} of ${flaky.tries} tries.`] : []),
    ...(scrubbed ? [scrubbedHeadline(scrubbed), ...keptLines(scrubbed).map((line) => `  ${line}`)] : []),
    `Written to ${out}`,
    `  laws replay ${shellPath(out)}${engine.adapter ? "" : " --engine …"}`,
  ];
  const value = { finding: violation.finding, case: out, size, ...effort, ...(flaky && { flaky: true }), scrubbed };
  finish(opened.settings.json, value, lines, exitCodes.yes);
}

function minimal(opened: OpenCase, signal: AbortSignal, scrubs: boolean): Promise<CaseFiles | undefined> {
  const { description, source, poolOptions, settings, folder } = opened;
  const options = { ...poolOptions, signal, shrinkTimeMs: shrinkTimeOf(settings), private: settings.private };
  return withPool(options, async (pool, [processes]) => {
    const identity = await processes.identify();
    remark(`Playing ${description.violation.finding} again, on ${identity.name} ${identity.version}.`);
    const task = { description, source, timeoutMs: poolOptions.limits.timeoutMs };
    let replay: Replay;
    let played = 0;
    do replay = await pool.work("replay", task, processes);
    while (++played < tries && !("files" in replay));
    if (!("files" in replay) || replay.files.description.request.verb !== description.request.verb)
      throw new PrivateError(
        `${folder} does not give its finding, so there is nothing to shrink: ${conclusionOf(settings.private ? privateReplay(replay) : replay, description, identity.name)}`,
      );

    const { finding } = replay.files.description.violation;
    if (finding !== description.violation.finding) remark(`It now gives ${finding}, so that is what is shrunk.`);
    const found = withProvenance(replay.files, provenanceOf(poolOptions, identity));
    const flaky = played > 1 ? { seen: 1, tries: played } : description.flaky;
    const earlier = { shrunk: description.shrunk, flaky };
    const progress = new Progress("steps", options.shrinkTimeMs);
    let steps = 0;
    const shrunk = await shrinkOn(
      pool,
      processes,
      options,
      { ...found, description: { ...found.description, ...earlier } },
      (best) => progress.update(++steps, undefined, sizeInWords(best.description.size as Size)),
    ).finally(() => progress.end());
    if (!scrubs) return shrunk;
    const scrubbed = signal.aborted ? undefined : await scrubOn(pool, processes, options, shrunk);
    if (!scrubbed) throw new PrivateError(settings.private ? needsContent : needsBytes);
    return scrubbed;
  });
}

/** Only `--out` can name a folder that holds a case already, the input included. */
function destinationOf(folder: string, named: string | undefined, scrubs: boolean): string {
  if (named !== undefined) {
    if (existsSync(named) && !holdsCase(named) && (!statSync(named).isDirectory() || readdirSync(named).length > 0))
      throw new PrivateError(`${named} is neither a case nor an empty folder. Name a new folder with --out.`);
    if (scrubs && existsSync(named) && readdirSync(named).some((name) => !caseFileNames.includes(name)))
      throw new PrivateError(`${named} holds other files, which would not be scrubbed. Name a new folder with --out.`);
    return named;
  }
  const own = /^\.\.?$/.test(basename(folder)) ? relative(".", dirname(realpathSync(folder))) : dirname(folder);
  const stem = join(own, `${basename(resolve(folder))}-${scrubs ? "scrubbed" : "shrunk"}`);
  let out = stem;
  for (let number = 2; existsSync(out); number++) out = `${stem}-${number}`;
  return out;
}
