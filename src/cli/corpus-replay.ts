import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { findCorpus } from "../generators/corpus/find.js";
import { Progress } from "../reports/progress.js";
import { withPool } from "../runner/pool/pool.js";
import type { RedlineReplay } from "../runner/redlines/replay.js";
import { poolOptionsOf } from "../workflows/check/run-options.js";
import { redlinesReport, summarizeRedlines } from "../workflows/redlines/report.js";
import { settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import { boundariesOption, corpusOption, jsonOption, withEngineOptions, workersOption } from "./options.js";
import { exitCodeOf, finish } from "./output.js";

export const redlinesCommand = withEngineOptions(new Command("replay"))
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
    const poolOptions = poolOptionsOf({ ...settings, consumer: "none", consumerCommand: undefined });
    const { timeoutMs } = poolOptions.limits;
    const progress = new Progress("documents");
    const results: RedlineReplay[] = [];
    const engine = await interruptible((signal) =>
      withPool({ ...poolOptions, signal }, async (pool, processSets) => {
        const { name, version, capabilities } = await processSets[0].identify();
        if (!capabilities.verbs.includes("apply") || !capabilities.modes.includes("tracked"))
          throw new InputError(`${name} does not declare tracked edits. Test its other verbs with: laws check`);
        const queue = files.entries();
        let done = 0;
        await Promise.all(
          processSets.map(async (processes) => {
            for (const [index, file] of queue) {
              results[index] = await pool.work("replayRedlines", { ...file, timeoutMs }, processes);
              progress.update(++done, files.length, "");
            }
          }),
        );
        return { name, version };
      }),
    ).finally(() => progress.end());
    if (!engine) throw new InputError("Stopped before every document was replayed.");

    const summary = summarizeRedlines(results);
    const lines = redlinesReport(summary, `${engine.name} ${engine.version}`);
    finish(settings.json, { engine, ...summary }, lines, exitCodeOf[summary.verdict]);
  });
