import { type Command, Option } from "commander";

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value: string, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

export const jsonOption = (): Option => new Option("--json", "print one JSON value and nothing else");
export const boundariesOption = (): Option =>
  repeatable("--boundaries <dir>", "a folder of boundaries to add to the built-in ones");
export const corpusOption = (): Option =>
  repeatable("--corpus <dir|file>", "documents to use instead of the default corpus");
export const consumerOption = (): Option =>
  new Option("--consumer <mode>", "auto, libreoffice or none (default: auto)");
export const workersOption = (): Option => new Option("--workers <n>", "worker threads (default: the number of cores)");

export function withEngineOptions(command: Command, byDefault = "reference"): Command {
  return command
    .option("--engine <name|module>", `a shipped adapter, or a JavaScript or TypeScript module (default: ${byDefault})`)
    .option("--engine-command <command>", "a program that speaks the adapter protocol")
    .option("--call-time <duration>", "how long one call to an adapter may take (default: 30s)")
    .option("--call-memory <megabytes>", "how much memory an adapter may take (default: 2048)");
}

export const counterpartyOption = (byDefault = "the case's own, if it needs one"): Option =>
  new Option("--counterparty <name|module>", `who plays the other side: model, or any adapter (default: ${byDefault})`);
export const counterpartyCommandOption = (): Option =>
  new Option("--counterparty-command <command>", "a program that speaks the adapter protocol, to play the other side");
