#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { causeOf } from "../base/system/files.js";
import { InputError, messageOf } from "../base/system/input-error.js";
import { ownVersion } from "../base/system/locations.js";
import { printableJson } from "../base/text.js";
import { commands } from "./commands.js";
import { exitCodes, remark } from "./output.js";
import { asShown } from "./private-output.js";

const program = new Command("laws")
  .description("Tests software that writes tracked changes in Word files.")
  .version(ownVersion());
const named = commands.get(process.argv[2] ?? "");
for (const load of named ? [named] : commands.values()) program.addCommand(await load());

/** Commander would exit with 1, which here means that a law was violated. */
function throwOnBadUsage(command: Command, name: string): void {
  command.exitOverride().showHelpAfterError(`See: ${name} --help`);
  for (const inner of command.commands) throwOnBadUsage(inner, `${name} ${inner.name()}`);
}
throwOnBadUsage(program, "laws");

function fail(thrown: unknown): void {
  const error = asShown(thrown);
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const isExpected = error instanceof InputError || error instanceof CommanderError;
  const message = isExpected
    ? error.message
    : `A fault of docx-laws itself: ${messageOf(error)}. Please report it, with the output under LAWS_DEBUG=1.`;
  if (!(error instanceof CommanderError)) for (const line of `laws: ${message}`.split("\n")) remark(line);
  if (process.env.LAWS_DEBUG) console.error(error);
  if (process.argv.includes("--json")) process.stdout.write(`${printableJson({ formatVersion: 1, error: message })}\n`);
  process.exitCode = exitCodes.noVerdict;
}

process.stderr.on("error", () => {});
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === "EPIPE") return;
  remark(`laws: Cannot write the output: ${causeOf(error)}. Send it to another place.`);
  process.once("exit", () => {
    process.exitCode = exitCodes.noVerdict;
  });
});
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
await program.parseAsync().catch(fail);
