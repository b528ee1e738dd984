import { Command } from "commander";
import { AdapterProcess } from "../adapters/adapter-process.js";
import { adapterBoundaries, chooseEngine, launchOfCommand } from "../adapters/choose.js";
import { type Explanation, type StepResult, walkthrough } from "../adapters/walkthrough/walkthrough.js";
import { loadBoundaries } from "../oracles/boundaries/load.js";
import { Reader } from "../oracles/reader.js";
import { counted } from "../reports/text.js";
import { limitsOf } from "../settings/run-options.js";
import { InputError } from "../system/input-error.js";
import { settingsFrom } from "./config.js";
import { boundariesOption, jsonOption, withEngineOptions } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

export const adapterTestCommand = withEngineOptions(new Command("test"))
  .description("try each capability that an adapter declares on one plain document")
  .argument("[name|module]", "the same as --engine")
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(async (named: string | undefined, flags: Record<string, unknown>) => {
    if (named !== undefined && (flags.engine ?? flags.engineCommand) !== undefined)
      throw new InputError(`The engine is named twice, as ${named} and by a flag. Give only one.`);
    const settings = settingsFrom(named === undefined ? flags : { ...flags, engine: named });
    const launch = chooseEngine(settings) ?? launchOfCommand("laws serve");
    const reader = new Reader(loadBoundaries([...adapterBoundaries(launch), ...(settings.boundaries ?? [])]));
    const adapter = new AdapterProcess(launch, limitsOf(settings));
    try {
      const engine = await adapter.hello();
      remark(`Trying what ${engine.name} ${engine.version} declares.`);
      const steps: StepResult[] = [];
      for await (const step of walkthrough(engine, (input, request) => adapter.ask(input, request), reader))
        steps.push(step);
      if (steps.length === 0)
        throw new InputError(
          `${engine.name} declares nothing that can be tried. Declare save, apply or resolve. See docs/adapters.md.`,
        );
      const failed = steps.filter((step) => !step.passed).length;
      const verdict =
        failed > 0
          ? `${failed} of ${counted(steps.length, "step")} failed. --json shows each request in full.`
          : `${counted(steps.length, "step")} passed. Next, run laws check with this engine.`;
      const lines = [...steps.flatMap(linesOf), "", verdict];
      finish(settings.json, { passed: failed === 0, engine, steps }, lines, failed > 0 ? exitCodes.no : exitCodes.yes);
    } finally {
      await adapter.close();
    }
  });

function linesOf({ name, passed, mismatches, notes }: StepResult): string[] {
  const explained = (label: string, { asked, problem, expected, got, stderr }: Explanation): string[] => [
    `  ${label}${problem}`,
    `    asked     ${asked}`,
    `    expected  ${expected}`,
    `    got       ${got}`,
    ...(stderr?.split(/\r?\n/).slice(-8) ?? []).map(
      (line, index) => `    ${index === 0 ? "stderr" : "      "}    ${line}`,
    ),
  ];
  return [
    `${passed ? "✓" : "✗"} ${name}`,
    ...mismatches.flatMap((each) => explained("", each)),
    ...notes.flatMap((each) => explained("Note: ", each)),
  ];
}
