import { Command } from "commander";
import { comparisonReport } from "../reports/comparison.js";
import { compareRuns } from "../results/compare/compare.js";
import { jsonOption, repeatable } from "./options.js";
import { exitCodes, finish } from "./output.js";

export const compareCommand = new Command("compare")
  .description("set two runs of one seed and corpus side by side: exit 1 if a difference is shown")
  .argument("<run-a>")
  .argument("<run-b>")
  .addOption(repeatable("--repeat-a <run>", "the first run played again, for its time"))
  .addOption(repeatable("--repeat-b <run>", "the second run played again, for its time"))
  .addOption(jsonOption())
  .action(async (a: string, b: string, flags: { repeatA?: string[]; repeatB?: string[]; json?: boolean }) => {
    const comparison = await compareRuns([a, ...(flags.repeatA ?? [])], [b, ...(flags.repeatB ?? [])]);
    finish(
      flags.json,
      comparison,
      comparisonReport(comparison),
      comparison.verdict === "same" ? exitCodes.yes : exitCodes.no,
    );
  });
