import { existsSync } from "node:fs";
import { Command } from "commander";
import { readInput } from "../base/system/files.js";
import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { Unreadable } from "../oracles/package/unreadable.js";
import { unreadableInput } from "../oracles/read-file.js";
import { Reader } from "../oracles/reader.js";
import { configFile, jsonOption } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

interface Validation {
  readonly file: string;
  readonly valid: boolean;
  readonly defects: readonly {
    rule: string;
    severity: string;
    part: string;
    place: readonly string[];
    message: string;
  }[];
  /** Why there is no verdict on it. */
  readonly error?: string;
}

export const validateCommand = new Command("validate")
  .description("list the package, XML and revision-markup defects of files")
  .argument("<file...>")
  .option("--strict", "count warnings too, which are any other breach of the standard")
  .addOption(jsonOption())
  .action(async (paths: string[], flags: { strict?: boolean; json?: boolean }) => {
    // Loading what checks a config takes longer than validating a small file.
    const { strict = false, json } = existsSync(configFile) ? (await import("./config.js")).settingsFrom(flags) : flags;
    const reader = new Reader([]);
    const files = paths.map((path) => validate(path, reader, strict));
    const errors = files.flatMap(({ error }) => error ?? []);
    for (const error of errors) remark(`laws: ${error}`);
    const valid = files.every((file) => file.valid);
    finish(
      json,
      { valid, files },
      files.flatMap(linesOf),
      errors.length > 0 ? exitCodes.noVerdict : valid ? exitCodes.yes : exitCodes.no,
    );
  });

function validate(file: string, reader: Reader, strict: boolean): Validation {
  try {
    const defects = reader
      .read(readInput(file))
      .defects.map(({ rule, severity, part, place, message }) => ({ rule, severity, part, place: place(), message }));
    return { file, valid: !defects.some(({ severity }) => strict || severity === "error"), defects };
  } catch (error) {
    if (error instanceof InputError) return { file, valid: false, defects: [], error: error.message };
    if (!(error instanceof Unreadable)) throw error;
    if (!error.isPackage) return { file, valid: false, defects: [], error: unreadableInput(file, error).message };
    return {
      file,
      valid: false,
      defects: [{ rule: error.rule, severity: "error", part: error.part, place: [], message: error.message }],
    };
  }
}

function linesOf({ file, valid, defects, error }: Validation): string[] {
  const [errors, warnings] = ["error", "warning"].map(
    (wanted) => defects.filter(({ severity }) => severity === wanted).length,
  ) as [number, number];
  const result = error
    ? "not read"
    : defects.length === 0
      ? "clean"
      : `${counted(errors, "error")}, ${counted(warnings, "warning")}`;
  return [
    `${valid ? "✓" : "✗"} ${file}: ${result}`,
    ...defects.map(
      ({ rule, severity, part, place, message }) =>
        `  ${severity} ${rule}: ${part && !message.includes(part) ? `${[part, ...place].join(" › ")}: ` : ""}${message}`,
    ),
  ];
}
