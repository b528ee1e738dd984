// The parts of the manual that are made from the code.
import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { editSchema } from "../src/base/protocol/edits.js";
import { shipped } from "../src/base/system/locations.js";
import { checkCommand } from "../src/cli/check.js";
import { commands } from "../src/cli/commands.js";
import { settingsSchema } from "../src/workflows/check/schema.js";

const code = (text: string): string => `\`${text}\``;
const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

function sectionsOf(command: Command, parent: string): string[] {
  const name = `${parent} ${command.name()}`;
  if (command.commands.length > 0) return command.commands.flatMap((inner) => sectionsOf(inner, name));
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((each) => [code(each.name()), help.argumentDescription(each)]),
    ...command.options.map((each) => [code(each.flags), help.optionDescription(each)]),
  ];
  const usage = `${name} ${command.usage()}`;
  return [
    `### ${name}`,
    `${code(usage)}: ${command.description()}.`,
    ...(rows.length > 0 ? [table(["Takes", "Meaning"], rows)] : []),
  ];
}

async function flags(): Promise<string> {
  const all = await Promise.all([...commands.values()].map((load) => load()));
  return all.flatMap((command) => sectionsOf(command, "laws")).join("\n\n");
}

function configKeys(): string {
  const rows = Object.keys(settingsSchema.shape).map((key) => {
    const option = checkCommand.options.find((each) => each.attributeName() === key);
    if (!option) throw new Error(`laws check has no flag for the setting ${key}`);
    return [code(key), code(option.flags), sentence(`${option.negate ? "if `false`, " : ""}${option.description}`)];
  });
  return table(["Key", "Flag", "Meaning"], rows);
}

function edits(): string {
  const rows = editSchema.options.map(({ shape, description }) => {
    const fields = Object.keys(shape).filter((name) => name !== "kind" && name !== "at");
    if (!description) throw new Error(`the schema of ${shape.kind.value} needs .describe(), to say what it means`);
    return [code(shape.kind.value), fields.map(code).join(", "), description];
  });
  return table(["Kind", "Fields", "Meaning"], rows);
}

/** Each page by its path, with what lies between its two markers made anew. */
export async function referencePages(): Promise<[path: string, text: string][]> {
  const parts = { "commands.md": await flags(), "config.md": configKeys(), "edits.md": edits() };
  return Object.entries(parts).map(([name, part]) => {
    const path = shipped("docs", "reference", name);
    const between = /(?<=<!-- npm run generate -->\n).*(?=<!-- end -->)/s;
    return [path, readFileSync(path, "utf8").replace(between, () => `\n${part}\n\n`)];
  });
}
