import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { findCorpus } from "../generators/corpus/find.js";
import { Progress } from "../reports/progress.js";
import { withPool } from "../runner/pool/pool.js";
import type { Reality } from "../runner/redlines/replay.js";
import { staffingOf } from "../workflows/check/run-options.js";
import { realityReport, summarizeReality } from "../workflows/redlines/report.js";
import { settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import { boundariesOption, corpusOption, jsonOption, withEngineOptions, workersOption } from "./options.js";
import { exitCodeOf, finish } from "./output.js";

export const realityCommand = withEngineOptions(new Command("replay"))
  .description("have an engine make the pending changes of real redlines again")
  .argument("[dir|file...]", "the same as --corpus")
  .addOption(corpusOption())
  .addOption(boundariesOption())
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (paths: string[], flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    const { files } = findCorpus(
      paths.length > 0 ? [...paths, ...((flags.corpus as string[]) ?? [])] : (settings.corpus ?? []),
    );
    const staffing = staffingOf({ ...settings, consumer: "none" });
    const { timeoutMs } = staffing.limits;
    const progress = new Progress("documents");
    const results: Reality[] = [];
    const engine = await interruptible((signal) =>
      withPool({ ...staffing, signal }, async (pool, seats) => {
        const { name, version, capabilities } = await seats[0].identify();
        if (!capabilities.verbs.includes("apply") || !capabilities.modes.includes("tracked"))
          throw new InputError(`${name} does not declare tracked edits. Test its other verbs with: laws check`);
        const queue = files.entries();
        let done = 0;
        await Promise.all(
          seats.map(async (seat) => {
            for (const [index, file] of queue) {
              results[index] = await pool.work("replayReality", { ...file, timeoutMs }, seat);
              progress.update(++done, files.length, "");
            }
          }),
        );
        return { name, version };
      }),
    ).finally(() => progress.end());
    if (!engine) throw new InputError("Stopped before every document was replayed.");

    const summary = summarizeReality(results);
    const lines = realityReport(summary, `${engine.name} ${engine.version}`);
    finish(settings.json, { engine, ...summary }, lines, exitCodeOf[summary.verdict]);
  });
