import { type Command, Option } from "commander";

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value: string, earlier: string[] = []) => [
    ...earlier,
    value,
  ]);
}

export const jsonOption = (): Option => new Option("--json", "print one JSON value and nothing else");
export const verboseOption = (): Option =>
  new Option("--verbose", "also print the tables of edits, requests, places and sizes");

export const boundariesOption = (): Option =>
  repeatable("--boundaries <dir>", "a folder of boundaries to add to the built-in ones");
export const corpusOption = (): Option =>
  repeatable("--corpus <dir|file>", "documents to use instead of the default corpus");
export const consumerOption = (byDefault = "auto"): Option =>
  new Option(
    "--consumer <name|module>",
    `who loads the results: auto, libreoffice, none or any adapter (default: ${byDefault})`,
  );
export const consumerCommandOption = (): Option =>
  new Option("--consumer-command <command>", "a program that speaks the adapter protocol, to load the results");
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

/** What every command that plays lifecycles takes. */
export function withRunOptions(command: Command, pinned?: string): Command {
  return command
    .option("--lifecycles <n>", `how many lifecycles to play (default: ${pinned ?? 100})`)
    .option("--seed <n>", `the seed of the run (default: ${pinned ?? "random"})`)
    .option(
      "--generator <version>",
      `draw and place edits as an earlier version did, from 2 (default: ${pinned ?? "the latest"})`,
    )
    .addOption(corpusOption())
    .addOption(workersOption())
    .addOption(consumerOption(pinned))
    .addOption(consumerCommandOption())
    .option("--consumer-sample <rate>", "the share of rounds that the consumer loads (default: 1)")
    .addOption(counterpartyOption("model"))
    .addOption(counterpartyCommandOption())
    .option("--counterparty-sample <rate>", "the share of its rounds that a foreign counterparty plays (default: 1)")
    .addOption(boundariesOption())
    .addOption(repeatable("--law <id>", "check only this law"))
    .addOption(repeatable("--edit <kind>", "make only this kind of edit"))
    .addOption(repeatable("--place <kind>", "aim only at this kind of place"))
    .option("--strict", "count warnings as violations")
    .option(
      "--max-declined <rate>",
      "give no verdict if the engine declines more than this share of a verb's requests (default: 0.9)",
    )
    .option("--no-shrink", "save each case as it was found")
    .option("--shrink-time <duration>", "how long to shrink each finding (default: 30s)")
    .option("--out <dir>", "where the run is written (default: a new folder under reports/runs)");
}

export const configFile = "laws.config.json";
