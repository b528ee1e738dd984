import { appendFileSync, createReadStream, existsSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { ZodError, type z } from "zod";
import { causeOf, writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import {
  type Header,
  headerSchema,
  isDue,
  keyOf,
  type Quarantined,
  quarantinedSchema,
  type Row,
  rowSchema,
} from "./log-format.js";

export function logPath(run: string): string {
  return join(run, "log.jsonl");
}

export function quarantinePath(run: string): string {
  return join(run, "quarantine.jsonl");
}

export function startLog(run: string, header: Header): void {
  writeAtomically(logPath(run), `${JSON.stringify(header)}\n`);
}

/** One write for each line, so that only a kill or a full disk can leave one unfinished. */
export function append(path: string, value: object): void {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  try {
    appendFileSync(path, `${JSON.stringify(value)}\n`);
  } catch (error) {
    if (existsSync(path) && statSync(path).size > size) truncateSync(path, size);
    throw new InputError(`Cannot write ${path}: ${causeOf(error)}. Mend that, and go on with --resume.`);
  }
}

export function appendRow(run: string, row: Row): void {
  append(logPath(run), row);
}

export function quarantine(run: string, entry: Quarantined): void {
  append(quarantinePath(run), entry);
}

/** The values of a file's lines. A last line that a kill cut short is left out. */
async function* valuesIn(path: string): AsyncGenerator<unknown> {
  let rest = "";
  for await (const chunk of createReadStream(path, "utf8")) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() as string;
    for (const line of lines) if (line.trim() !== "") yield JSON.parse(line);
  }
  try {
    yield JSON.parse(rest);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
}

/** `writer` is the command that writes such a file. */
export async function* checked<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  skip = 0,
  writer = "laws check",
): AsyncGenerator<z.output<Schema>> {
  let line = 1;
  try {
    for await (const value of valuesIn(path)) {
      if (line > skip) yield schema.parse(value);
      line++;
    }
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof ZodError))
      throw new InputError(`Cannot read ${path}: ${causeOf(error)}. Name a folder that ${writer} wrote.`);
    const issue = error instanceof ZodError ? error.issues[0] : undefined;
    throw damaged(
      path,
      `line ${line}: ${issue ? `${issue.path.join(".")}: ${issue.message}` : "it is not JSON"}`,
      writer,
    );
  }
}

function damaged(path: string, cause: string, writer = "laws check"): InputError {
  return new InputError(`${path} is damaged, or was written by a later version (${cause}). Run ${writer} again.`);
}

export interface Log {
  readonly header: Header;
  /** Each lifecycle of the run once, in the order in which they finished. */
  readonly rows: AsyncIterable<Row>;
  /** The rows that were left out. It is whole once `rows` has been read. */
  readonly strays: { readonly duplicate: number[]; readonly foreign: string[] };
}

export async function readHeader(run: string): Promise<Header> {
  for await (const header of checked(logPath(run), headerSchema)) return header;
  throw damaged(logPath(run), "it has no header");
}

export async function readLog(run: string): Promise<Log> {
  const header = await readHeader(run);
  const strays: Log["strays"] = { duplicate: [], foreign: [] };
  async function* rows(): AsyncGenerator<Row> {
    const seen = new Set<number>();
    for await (const row of checked(logPath(run), rowSchema, 1)) {
      const { index, key = keyOf(header, index) } = row;
      if (key !== keyOf(header, index) || !isDue(header, index)) strays.foreign.push(key);
      else if (seen.has(index)) strays.duplicate.push(index);
      else {
        seen.add(index);
        yield row;
      }
    }
  }
  return { header, rows: rows(), strays };
}

export async function readQuarantine(run: string): Promise<Quarantined[]> {
  const entries: Quarantined[] = [];
  if (existsSync(quarantinePath(run)))
    for await (const entry of checked(quarantinePath(run), quarantinedSchema)) entries.push(entry);
  return entries;
}
