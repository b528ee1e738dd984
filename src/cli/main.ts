#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { printableJson } from "../reports/text.js";
import { InputError, messageOf } from "../system/input-error.js";
import { ownVersion } from "../system/locations.js";
import { adapterCommand } from "./adapter.js";
import { auditCommand } from "./audit.js";
import { boundariesCommand } from "./boundaries.js";
import { checkCommand } from "./check.js";
import { corpusCommand } from "./corpus.js";
import { diffCommand } from "./diff.js";
import { asShown } from "./discretion.js";
import { exitCodes, remark } from "./output.js";
import { replayCommand } from "./replay.js";
import { reportCommand } from "./report.js";
import { resolveCommand } from "./resolve.js";
import { serveCommand } from "./serve.js";
import { shrinkCommand } from "./shrink.js";
import { validateCommand } from "./validate.js";

const program = new Command("laws")
  .description("Tests software that writes tracked changes in Word files.")
  .version(ownVersion());
for (const command of [
  checkCommand,
  replayCommand,
  shrinkCommand,
  reportCommand,
  diffCommand,
  validateCommand,
  auditCommand,
  resolveCommand,
  corpusCommand,
  boundariesCommand,
  adapterCommand,
  serveCommand,
])
  program.addCommand(command);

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

// A reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
await program.parseAsync().catch(fail);
