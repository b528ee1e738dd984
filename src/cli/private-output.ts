import type { Command } from "commander";
import { privateError } from "../workflows/check/private-errors.js";

// An error can come from anywhere, an uncaught one too, so this is known to the whole process.
let isPrivate = false;

export function enablePrivateOutput(): void {
  isPrivate = true;
}

export function asShown(error: unknown): unknown {
  return isPrivate ? privateError(error) : error;
}

export function withPrivateOptions(command: Command): Command {
  return command
    .option("--private", "let no output hold a document's content or name")
    .option("--no-private", "override private in laws.config.json");
}
