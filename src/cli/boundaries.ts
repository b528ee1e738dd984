import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { loadBoundaries } from "../oracles/boundaries/load.js";
import { type Boundary, boundarySchema } from "../oracles/boundaries/schema.js";
import { table } from "../reports/text.js";
import { exampleProblems } from "../runner/boundary-examples.js";
import { writeAtomically } from "../system/files.js";
import { InputError } from "../system/input-error.js";
import { settingsFrom } from "./config.js";
import { boundariesOption, jsonOption } from "./options.js";
import { exitCodes, finish } from "./output.js";

/** Not `boundaries`, which in a clone of this project is the folder of the built-in ones. */
const defaultFolder = "my-boundaries";

const listCommand = new Command("list")
  .description("print the boundaries in force")
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action((flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    const boundaries = loadBoundaries(settings.boundaries).map(
      ({ examples: _examples, formatVersion: _version, ...described }) => described,
    );
    finish(
      settings.json,
      { boundaries },
      table([["boundary", "ignores"], ...boundaries.map(({ name, ignores }) => [name, ignores])]),
      exitCodes.yes,
    );
  });

const newCommand = new Command("new")
  .description("write a working boundary, to be edited into your own")
  .argument("<name>")
  .option("--boundaries <dir>", `the folder to write it in (default: the config's first, or ${defaultFolder})`)
  .addOption(jsonOption())
  .action((name: string, flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    const folder = settings.boundaries?.[0] ?? defaultFolder;
    const file = join(folder, `${name}.json`);
    const boundary = templateFor(name);
    if (!boundarySchema.safeParse(boundary).success)
      throw new InputError(`"${name}" cannot name a boundary. Use lower-case words joined by hyphens.`);
    if (existsSync(file)) throw new InputError(`${file} exists already. Choose another name.`);
    if (loadBoundaries().some((other) => other.name === name))
      throw new InputError(`A built-in boundary is called "${name}". Choose another name.`);
    writeAtomically(file, `${JSON.stringify(boundary, null, 2)}\n`);
    finish(
      settings.json,
      { file },
      [`Wrote ${file}. Edit its rule and examples, then run: laws boundaries test --boundaries ${folder}`],
      exitCodes.yes,
    );
  });

function templateFor(name: string): Boundary {
  const paragraph = (attribute: string, text: string): { body: string } => ({
    body: `<w:p xmlns:x="urn:example:${name}"${attribute}><w:r><w:t>${text}</w:t></w:r></w:p>`,
  });
  return {
    formatVersion: 1,
    name,
    producer: "The software that respells files this way.",
    ignores: "What is ignored. This example drops a private attribute of paragraphs.",
    stillStrict: "What must still match.",
    reason: "Why no law can hinge on it.",
    source: "A document or an observation that shows it.",
    scope: "everywhere",
    rules: [{ rule: "drop-attribute", attributes: [`{urn:example:${name}}stamp`], on: ["w:p"] }],
    examples: {
      same: { a: paragraph("", "Pay in thirty days."), b: paragraph(' x:stamp="7"', "Pay in thirty days.") },
      nearMiss: { a: paragraph("", "Pay in thirty days."), b: paragraph(' x:stamp="7"', "Pay in sixty days.") },
    },
  };
}

const testCommand = new Command("test")
  .description("run the two examples of every boundary")
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(async (flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    const all = loadBoundaries(settings.boundaries);
    const boundaries = await Promise.all(
      all.map(async (boundary) => ({ name: boundary.name, problems: await exampleProblems(boundary, all) })),
    );
    const passed = boundaries.every(({ problems }) => problems.length === 0);
    const lines = boundaries.flatMap(({ name, problems }) => [
      `${problems.length > 0 ? "✗" : "✓"} ${name}`,
      ...problems.map((problem) => `  ${problem}`),
    ]);
    finish(settings.json, { passed, boundaries }, lines, passed ? exitCodes.yes : exitCodes.no);
  });

export const boundariesCommand = new Command("boundaries")
  .description("work on boundaries")
  .addCommand(listCommand)
  .addCommand(newCommand)
  .addCommand(testCommand);
