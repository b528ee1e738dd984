import { appendFileSync, createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { causeOf, writeAtomically } from "../system/files.js";
import { InputError } from "../system/input-error.js";
import { type Header, headerSchema, type Row, rowSchema } from "./log-format.js";

export function logPath(run: string): string {
  return join(run, "log.jsonl");
}

export function startLog(run: string, header: Header): void {
  writeAtomically(logPath(run), `${JSON.stringify(header)}\n`);
}

/** One write for each row, so that the log is whole whenever the run is stopped. */
export function appendRow(run: string, row: Row): void {
  try {
    appendFileSync(logPath(run), `${JSON.stringify(row)}\n`);
  } catch (error) {
    throw new InputError(`Cannot write ${logPath(run)}: ${causeOf(error)}. Choose another place with --out.`);
  }
}

/** The rows come in the order in which they finished. */
export async function readLog(run: string): Promise<{ header: Header; rows: AsyncIterable<Row> }> {
  const lines = createInterface({ input: createReadStream(logPath(run)) })[Symbol.asyncIterator]();
  const header = headerSchema.parse(JSON.parse((await lines.next()).value));
  async function* rows(): AsyncGenerator<Row> {
    for await (const line of lines) yield rowSchema.parse(JSON.parse(line));
  }
  return { header, rows: rows() };
}
