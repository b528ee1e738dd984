import { Option } from "commander";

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
export const engineOption = (): Option => new Option("--engine <name>", "the engine (default: reference)");
export const workersOption = (): Option => new Option("--workers <n>", "worker threads (default: the number of cores)");
