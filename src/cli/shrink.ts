import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { Command } from "commander";
import type { CaseFiles, Size } from "../cases/format.js";
import { provenanceOf, withProvenance } from "../cases/provenance.js";
import { expectationOf, sizeInWords } from "../cases/readme.js";
import type { Replay } from "../cases/replay.js";
import { holdsCase, saveCase } from "../cases/store.js";
import { Progress } from "../reports/progress.js";
import { shellPath } from "../reports/shell.js";
import { counted } from "../reports/text.js";
import { withPool } from "../runner/pool.js";
import { shrinkTimeOf } from "../settings/run-options.js";
import { shrinkOn } from "../shrink/supervise.js";
import { InputError } from "../system/input-error.js";
import { interruptible } from "./interruption.js";
import { type OpenCase, openCase } from "./open-case.js";
import { boundariesOption, consumerOption, jsonOption, withEngineOptions } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";
import { conclusionOf } from "./replay.js";

export const shrinkCommand = withEngineOptions(new Command("shrink"), "the case's own")
  .description("make a saved case minimal")
  .argument("<case>", "a case's folder, or its case.json")
  .option("--shrink-time <duration>", "how long to search (default: 30s)")
  .option("--out <dir>", "where the smaller case is written (default: CASE-shrunk, beside the case)")
  .addOption(consumerOption())
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(shrinkCase);

const tries = 3;

async function shrinkCase(path: string, flags: Record<string, unknown>): Promise<void> {
  const opened = openCase(path, flags);
  const out = destinationOf(opened.folder, flags.out as string | undefined);
  const shrunk = await interruptible((signal) => minimal(opened, signal));
  if (!shrunk) throw new InputError("Stopped before the case had been played again. Nothing was written.");
  saveCase(out, shrunk);

  const { violation, size, shrunk: effort, flaky, engine } = shrunk.description;
  const lines = [
    `✗ ${violation.finding}`,
    ...expectationOf(shrunk).map((line) => line && `  ${line}`),
    "",
    `Now ${sizeInWords(size as Size)}.`,
    ...(effort
      ? [`It was found with ${sizeInWords(effort.from)}. ${counted(effort.engineCalls, "engine call")}.`]
      : []),
    ...(effort?.finished ? [] : ["The search did not finish. To go on, shrink the new case."]),
    ...(flaky ? [`Flaky: the fault showed in ${flaky.seen} of ${flaky.tries} tries.`] : []),
    `Written to ${out}`,
    `  laws replay ${shellPath(out)}${engine.adapter ? "" : " --engine …"}`,
  ];
  const value = { finding: violation.finding, case: out, size, ...effort, ...(flaky && { flaky: true }) };
  finish(opened.settings.json, value, lines, exitCodes.yes);
}

function minimal(opened: OpenCase, signal: AbortSignal): Promise<CaseFiles | undefined> {
  const { description, source, staffing, settings, folder } = opened;
  const options = { ...staffing, signal, shrinkTimeMs: shrinkTimeOf(settings) };
  return withPool(options, async (pool, [seat]) => {
    const identity = await seat.identify();
    remark(`Playing ${description.violation.finding} again, on ${identity.name} ${identity.version}.`);
    const task = { description, source, timeoutMs: staffing.limits.timeoutMs };
    let replay: Replay;
    let played = 0;
    do replay = await pool.work("replay", task, seat);
    while (++played < tries && replay.outcome !== "reproduced");
    if (replay.outcome !== "reproduced")
      throw new InputError(
        `${folder} does not give its finding, so there is nothing to shrink: ${conclusionOf(replay, description, identity.name)}`,
      );

    const found = withProvenance(replay.files, provenanceOf(staffing, identity));
    const flaky = played > 1 ? { seen: 1, tries: played } : description.flaky;
    const earlier = { shrunk: description.shrunk, flaky };
    const progress = new Progress("steps", options.shrinkTimeMs);
    let steps = 0;
    return shrinkOn(pool, seat, options, { ...found, description: { ...found.description, ...earlier } }, (best) =>
      progress.update(++steps, undefined, sizeInWords(best.description.size as Size)),
    ).finally(() => progress.end());
  });
}

/** Only `--out` can name a folder that holds a case already, the input included. */
function destinationOf(folder: string, named: string | undefined): string {
  if (named !== undefined) {
    if (existsSync(named) && !holdsCase(named) && (!statSync(named).isDirectory() || readdirSync(named).length > 0))
      throw new InputError(`${named} is neither a case nor an empty folder. Name a new folder with --out.`);
    return named;
  }
  const own = /^\.\.?$/.test(basename(folder)) ? relative(".", dirname(realpathSync(folder))) : dirname(folder);
  const stem = join(own, `${basename(resolve(folder))}-shrunk`);
  let out = stem;
  for (let number = 2; existsSync(out); number++) out = `${stem}-${number}`;
  return out;
}
