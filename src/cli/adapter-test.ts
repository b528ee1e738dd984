import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { AdapterProcess } from "../engines/adapters/adapter-process.js";
import { adapterBoundaries, chooseEngine, launchOfCommand } from "../engines/adapters/choose.js";
import { shippedAdapter } from "../engines/adapters/manifest.js";
import { loadBoundaries } from "../oracles/boundaries/load.js";
import { Reader } from "../oracles/reader.js";
import { type Explanation, type StepResult, walkthrough } from "../workflows/adapter-test/walkthrough.js";
import { limitsOf } from "../workflows/check/run-options.js";
import { settingsFrom } from "./config.js";
import { boundariesOption, jsonOption, withEngineOptions } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

/** `known` is the reason given for a step that the engine itself gets wrong. */
type Reported = StepResult & { readonly known: string | undefined };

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
    const known = [...(settings.known ?? []), ...(shippedAdapter(launch.shipped ?? "")?.known ?? [])];
    const adapter = new AdapterProcess(launch, limitsOf(settings));
    try {
      const engine = await adapter.hello();
      remark(`Trying what ${engine.name} ${engine.version} declares.`);
      const steps: Reported[] = [];
      for await (const step of walkthrough(engine, (...call) => adapter.ask(...call), reader))
        steps.push({ ...step, known: known.find(({ id }) => id === step.name)?.reason });
      if (steps.length === 0)
        throw new InputError(
          `${engine.name} declares nothing that can be tried. Declare save, apply or resolve. See docs/guides/adapters.md.`,
        );
      const passed = steps.every((step) => step.passed || step.known);
      const lines = [...steps.flatMap(linesOf), "", ...verdictOf(steps)];
      finish(settings.json, { passed, engine, steps }, lines, passed ? exitCodes.yes : exitCodes.no);
    } finally {
      await adapter.close();
    }
  });

function verdictOf(steps: readonly Reported[]): string[] {
  const failed = steps.filter(({ passed }) => !passed);
  const known = failed.filter((step) => step.known).length;
  const ofThem = known > 0 ? ` Known faults of the engine account for ${known} more.` : "";
  const tally = `${steps.length - failed.length} of ${counted(steps.length, "step")} passed.${ofThem}`;
  if (failed.length === known) return [`${tally} Next, run laws check with this engine.`];
  return [
    `${tally} --json shows each request and standard error in full.`,
    "Where the fault is the engine's, give the step's name as an id under \"known\" in laws.config.json.",
  ];
}

function linesOf({ name, passed, known, mismatches, notes }: Reported): string[] {
  const explained = (label: string, { asked, problem, expected, got, stderr }: Explanation): string[] => [
    `  ${label}${problem}`,
    `    asked     ${asked}`,
    `    expected  ${expected}`,
    `    got       ${got}`,
    ...(stderr?.split(/\r?\n/).slice(0, 3) ?? []).map(
      (line, index) => `    ${index === 0 ? "stderr" : "      "}    ${line}`,
    ),
  ];
  return [
    `${passed ? "✓" : known ? "!" : "✗"} ${name}`,
    ...(known ? [passed ? "  It is listed as known, but passes." : `  Known: ${known}`] : []),
    ...mismatches.flatMap((each) => explained("", each)),
    ...notes.flatMap((each) => explained("Note: ", each)),
  ];
}
