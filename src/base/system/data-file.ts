import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { closest } from "fastest-levenshtein";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { z } from "zod";
import { causeOf, readText } from "./files.js";
import { InputError } from "./input-error.js";

/** Reads a JSON file that a person may have written, with comments and trailing commas. `guide` names its page. */
export function readDataFile<Schema extends z.ZodType>(path: string, schema: Schema, guide: string): z.output<Schema> {
  const text = readText(path);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true }) as Node;
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new InputError(`${path} is not valid JSON: ${cause} at ${placeOf(text, errors[0].offset)}. See ${guide}.`);
  }
  const repeated = repeatedKey(tree);
  if (repeated)
    throw new InputError(
      `${path} gives "${repeated.value}" twice, the second time at ${placeOf(text, repeated.offset)}. Join the two, or remove one.`,
    );
  const parsed = schema.safeParse(structuredClone(getNodeValue(tree)), { error: withNearestKeys });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => {
    const steps = issue.path as (string | number)[];
    const node =
      issue.code === "unrecognized_keys"
        ? findNodeAtLocation(tree, [...steps, issue.keys[0] as string])?.parent
        : findNodeAtLocation(tree, steps);
    return `${steps.join(".") || "top level"}${node ? ` (${placeOf(text, node.offset)})` : ""}: ${issue.message}`;
  });
  throw new InputError(`${path} is not valid. ${problems.join("; ")}. See ${guide}.`);
}

/** A key that an object has twice, with two values. The first would be lost. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Map<unknown, Node>();
  for (const child of children) {
    const [key, value] = type === "object" ? (child.children ?? []) : [];
    const first = seen.get(key?.value);
    if (first && value && !isDeepStrictEqual(getNodeValue(first), getNodeValue(value))) return key;
    if (value) seen.set(key?.value, value);
    const deeper = repeatedKey(value ?? child);
    if (deeper) return deeper;
  }
  return undefined;
}

/** Checks data that a program gave in the place of a file. */
export function checkData<Schema extends z.ZodType>(
  name: string,
  data: unknown,
  schema: Schema,
  guide: string,
): z.output<Schema> {
  const parsed = schema.safeParse(data, { error: withNearestKeys });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "options"}: ${message}`);
  throw new InputError(`${name} cannot run. ${problems.join("; ")}. See ${guide}.`);
}

function withNearestKeys(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  const valid = Object.keys(issue.inst.shape);
  return issue.keys.map((key) => `there is no key "${key}", and the nearest is "${closest(key, valid)}"`).join("; ");
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
}

export function dataFilesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    throw new InputError(`Cannot list ${folder}: ${causeOf(error)}. Name a folder of .json files.`);
  }
}
