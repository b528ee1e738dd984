import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { findCorpus } from "../generators/corpus/find.js";
import { Progress } from "../reports/progress.js";
import type { RoundTrip } from "../runner/play/round-trip.js";
import { withPool } from "../runner/pool/pool.js";
import { poolOptionsOf } from "../workflows/check/run-options.js";
import { funnelOf, funnelReport } from "../workflows/round-trip/funnel.js";
import { settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import {
  boundariesOption,
  consumerCommandOption,
  consumerOption,
  corpusOption,
  jsonOption,
  withEngineOptions,
  workersOption,
} from "./options.js";
import { exitCodeOf, finish } from "./output.js";

export const roundtripCommand = withEngineOptions(new Command("roundtrip"))
  .description("have an engine open and save every document once")
  .argument("[dir|file...]", "the same as --corpus")
  .addOption(corpusOption())
  .addOption(consumerOption())
  .addOption(consumerCommandOption())
  .addOption(boundariesOption())
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (paths: string[], flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    const { files } = findCorpus(
      paths.length > 0 ? [...paths, ...((flags.corpus as string[]) ?? [])] : (settings.corpus ?? []),
    );
    const poolOptions = poolOptionsOf(settings);
    const progress = new Progress("documents");
    const trips: RoundTrip[] = [];
    const engine = await interruptible((signal) =>
      withPool({ ...poolOptions, signal }, async (pool, processSets) => {
        const { name, version, capabilities } = await processSets[0].identify();
        if (!capabilities.verbs.includes("save"))
          throw new InputError(`${name} does not declare the verb save. Test its other verbs with: laws check`);
        await processSets[0].identifyConsumer();
        const queue = files.entries();
        let done = 0;
        await Promise.all(
          processSets.map(async (processes) => {
            for (const [index, file] of queue) {
              trips[index] = await pool.work("saveOnce", file, processes);
              progress.update(++done, files.length, "");
            }
          }),
        );
        return { name, version };
      }),
    ).finally(() => progress.end());
    if (!engine) throw new InputError("Stopped before every document was saved.");

    const funnel = funnelOf(trips, typeof poolOptions.consumer !== "string");
    const lines = funnelReport(funnel, `${engine.name} ${engine.version}`);
    finish(settings.json, { engine, ...funnel }, lines, exitCodeOf[funnel.verdict]);
  });
