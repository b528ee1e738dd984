import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { shellPath } from "../base/shell.js";
import { writeAtomically } from "../base/system/files.js";
import { InputError } from "../base/system/input-error.js";
import { counted, table } from "../base/text.js";
import { loadBoundaries } from "../oracles/boundaries/load.js";
import { type Boundary, boundarySchema } from "../oracles/boundaries/schema.js";
import { Unreadable } from "../oracles/package/unreadable.js";
import { unreadableInput } from "../oracles/read-file.js";
import { exampleProblems } from "../workflows/boundaries/boundary-examples.js";
import { draftBoundary } from "../workflows/boundaries/draft.js";
import { inForce, loadRecorded } from "../workflows/boundaries/recorded.js";
import { casesUnder, type Silencing, silencing } from "../workflows/boundaries/silenced.js";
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
  .option("--from <case>", "draft the narrowest rule that hides this case's difference")
  .option("--boundaries <dir>", `the folder to write it in (default: the config's first, or ${defaultFolder})`)
  .addOption(jsonOption())
  .action(async (name: string, { from, ...flags }: { from?: string }) => {
    const settings = settingsFrom(flags);
    const folder = settings.boundaries?.[0] ?? defaultFolder;
    const file = join(folder, `${name}.json`);
    const template = templateFor(name);
    if (!boundarySchema.safeParse(template).success)
      throw new InputError(`"${name}" cannot name a boundary. Use lower-case words joined by hyphens.`);
    if (existsSync(file)) throw new InputError(`${file} exists already. Choose another name.`);
    if (loadBoundaries().some((other) => other.name === name))
      throw new InputError(`A built-in boundary is called "${name}". Choose another name.`);
    const test = `laws boundaries test --boundaries ${shellPath(folder)}`;
    if (from === undefined) {
      writeAtomically(file, `${JSON.stringify(template, null, 2)}\n`);
      finish(settings.json, { file }, [`Wrote ${file}. Edit its rule and examples, then run: ${test}`], exitCodes.yes);
      return;
    }

    const recorded = loadRecorded(from);
    const others = inForce(recorded, loadBoundaries((settings.boundaries ?? [folder]).filter(existsSync)));
    if (others.some((other) => other.name === name))
      throw new InputError(`A boundary called "${name}" is in force already. Choose another name.`);
    const { boundary, left } = await draftBoundary(name, recorded, others).catch((error: unknown) => {
      throw error instanceof Unreadable ? unreadableInput(`a document of ${from}`, error) : error;
    });
    writeAtomically(file, `${JSON.stringify(boundary, null, 2)}\n`);
    const lines = [
      `Wrote ${file}, which ignores ${boundary.ignores}.`,
      ...left.slice(0, 3).map(({ path, a, b }) => `The case still differs at ${path.join(" › ")}: ${a} against ${b}`),
      `Keep it only if the two spellings are the same document. Write down its reason, then run: ${test}`,
    ];
    finish(settings.json, { file, rules: boundary.rules, left }, lines, exitCodes.yes);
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
  .description("run the two examples of every boundary, and say which saved findings they would silence")
  .argument("[cases...]", "runs or cases (default: those under the current folder, if you have boundaries of your own)")
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(async (paths: string[], flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    const all = loadBoundaries(settings.boundaries);
    const folders = paths.length === 0 && settings.boundaries?.length ? ["."] : paths;
    const cases = [...new Set(folders.flatMap((folder) => casesUnder(folder)))];
    const boundaries = await Promise.all(
      all.map(async (boundary) => ({ name: boundary.name, problems: await exampleProblems(boundary, all) })),
    );
    const passed = boundaries.every(({ problems }) => problems.length === 0);
    const lines = boundaries.flatMap(({ name, problems }) => [
      `${problems.length > 0 ? "✗" : "✓"} ${name}`,
      ...problems.map((problem) => `  ${problem}`),
    ]);
    const saved = await silencing(cases, all);
    if (folders.length > 0) lines.push("", ...silencingLines(saved));
    finish(settings.json, { passed, boundaries, ...saved }, lines, passed ? exitCodes.yes : exitCodes.no);
  });

function silencingLines({ cases, silenced, unjudged }: Silencing): string[] {
  return [
    ...silenced.map(({ finding, case: path, by, left }) => {
      const rest = left.length > 0 ? `, which still differs otherwise: ${left.join(", ")}` : "";
      return `${by.join(" or ")} would silence ${finding}   ${path}${rest}`;
    }),
    ...unjudged.map(({ case: path, reason }) => `Cannot tell for ${path}: ${reason}`),
    `${silenced.length} of ${counted(cases, "saved case")} would be silenced.`,
  ];
}

export const boundariesCommand = new Command("boundaries")
  .description("work on boundaries")
  .addCommand(listCommand)
  .addCommand(newCommand)
  .addCommand(testCommand);
