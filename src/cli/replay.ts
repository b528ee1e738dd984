import { Command } from "commander";
import { replayCase } from "../workflows/check/replay.js";
import { interruptible } from "./interruption.js";
import { openCase } from "./open-case.js";
import {
  boundariesOption,
  consumerCommandOption,
  consumerOption,
  counterpartyCommandOption,
  counterpartyOption,
  jsonOption,
  withEngineOptions,
} from "./options.js";
import { exitCodeOf, finish } from "./output.js";
import { withPrivateOptions } from "./private-output.js";

export const replayCommand = withPrivateOptions(withEngineOptions(new Command("replay"), "the case's own"))
  .description("run a saved case again: exit 1 while its fault is there, and 0 once it is fixed")
  .argument("<case>", "a case's folder, or its case.json")
  .addOption(consumerOption())
  .addOption(consumerCommandOption())
  .addOption(counterpartyOption())
  .addOption(counterpartyCommandOption())
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(async (path: string, flags: Record<string, unknown>) => {
    const { settings, poolOptions, ...saved } = openCase(path, flags);
    const { result, lines } = await interruptible((signal) =>
      replayCase(saved, { ...poolOptions, signal }, settings.private),
    );
    finish(settings.json, result, lines, exitCodeOf[result.verdict]);
  });
