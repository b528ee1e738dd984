// An arm is one way of doing the tasks: a command, with what it should be known by.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { readDataFile } from "../../../base/system/data-file.js";
import { InputError } from "../../../base/system/input-error.js";
import { shipped } from "../../../base/system/locations.js";
import { splitCommand } from "../../../engines/adapters/command-line.js";

const command = z.union([z.string().min(1), z.array(z.string()).min(1)]);

export const armsSchema = z.strictObject({
  $schema: z.string().optional(),
  formatVersion: z.literal(1),
  arms: z
    .array(
      z.strictObject({
        name: z.string().regex(/^[\w.-]+$/, "expected letters, digits, dots and hyphens"),
        command: command.describe("{brief}, {turns} and {spend} in it are filled in for each trial"),
        model: z.string().optional(),
        versions: z
          .record(z.string(), command)
          .default({})
          .describe("For the agent and each tool, a command that prints its version"),
        tools: z.array(z.string()).optional().describe("The tools that it may use. A name may end in *"),
      }),
    )
    .min(1)
    .refine((arms) => new Set(arms.map(({ name }) => name)).size === arms.length, "two arms have one name"),
});

export const armSchema = z.object({
  name: z.string(),
  command: z.array(z.string()),
  model: z.string().optional(),
  versions: z.record(z.string(), z.string()),
  tools: z.array(z.string()).optional(),
});
export type Arm = z.infer<typeof armSchema>;

const ofTrial = /^(\.\/)?(input\.docx|output\.docx|brief\.md|declined\.txt|usage\.json)$/;

/** A trial starts in a fresh folder, so a file that the command names from `base` gets its whole path. */
function wordsOf(given: string | readonly string[], base: string): string[] {
  const words = typeof given === "string" ? splitCommand(given) : given;
  if (words.length === 0) throw new InputError('--agent-command is empty. Give a command, such as "python3 agent.py".');
  return words.map((word) =>
    /\w\.\w|\w\/\w/.test(word) && !ofTrial.test(word) && existsSync(resolve(base, word)) ? resolve(base, word) : word,
  );
}

/** `laws` stands for this program. */
export function runnable([program = "", ...rest]: readonly string[]): [string, ...string[]] {
  return program === "laws" ? [process.execPath, shipped("dist", "cli", "main.js"), ...rest] : [program, ...rest];
}

function versionFrom(words: readonly string[], owner: string): string {
  const [program, ...rest] = runnable(words);
  const { status, stdout } = spawnSync(program, rest, { encoding: "utf8", timeout: 60_000 });
  if (status !== 0)
    throw new InputError(
      `The version of ${owner} cannot be had from: ${words.join(" ")}. Install it, or mend the arms file.`,
    );
  return stdout.trim().slice(0, 200);
}

export function armOfCommand(text: string): Arm {
  const command = wordsOf(text, ".");
  const model = command.includes("--model") ? command[command.indexOf("--model") + 1] : undefined;
  return { name: "agent", command, ...(model && { model }), versions: {} };
}

export function readArms(path: string): Arm[] {
  return readDataFile(path, armsSchema, "docs/guides/bench.md").arms.map((arm) => ({
    ...arm,
    command: wordsOf(arm.command, dirname(path)),
    versions: Object.fromEntries(
      Object.entries(arm.versions).map(([name, each]) => [name, versionFrom(wordsOf(each, dirname(path)), name)]),
    ),
  }));
}
