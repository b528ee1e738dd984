import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { editKinds } from "../../base/protocol/edits.js";
import { type Reply, type Request, requestSchema } from "../../base/protocol/requests.js";
import { messageOf } from "../../base/system/input-error.js";

export type Fields = Record<string, unknown>;

/** An engine, as the adapter's side of the protocol sees it. */
export interface Served {
  hello(): Promise<{ name: unknown; version: unknown; capabilities: unknown }>;
  answer(input: Uint8Array, request: Request, revised?: Uint8Array): Promise<Reply>;
  /** Adds to a request what a sparing client left out. */
  complete?(input: Uint8Array, request: Fields): Promise<Fields>;
}

/** Answers the lines of standard input until it closes. Whatever else is printed from now on goes to standard error. */
export async function serve(served: Served): Promise<void> {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    if (!line.trim()) continue;
    const reply = await replyTo(line, served);
    await new Promise((resolve) => write(`${JSON.stringify(reply)}\n`, resolve));
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

async function replyTo(line: string, served: Served): Promise<Fields> {
  let fields: unknown;
  try {
    fields = JSON.parse(line);
  } catch {
    // Answered below.
  }
  if (!isFields(fields)) return { id: null, status: "error", reason: "a request is one JSON object on one line" };
  const id = fields.id ?? null;
  try {
    if (fields.verb === "hello") return { id, status: "ok", ...(await served.hello()) };
    return { id, ...(await carryOut(fields, served)) };
  } catch (error) {
    if (fields.verb !== "hello") console.error(error);
    return { id, status: "error", reason: messageOf(error) };
  }
}

async function compares(served: Served): Promise<boolean> {
  const { capabilities } = await served.hello();
  return isFields(capabilities) && Array.isArray(capabilities.verbs) && capabilities.verbs.includes("compare");
}

async function carryOut(fields: Fields, served: Served): Promise<{ status: Reply["status"]; reason?: string }> {
  const { verb, edits, input, revised, output } = fields;
  if (!requestSchema.options.some(({ shape }) => shape.verb.value === verb))
    return { status: "unsupported", reason: `there is no verb ${JSON.stringify(verb)}` };
  if (verb === "compare" && !(await compares(served))) return { status: "unsupported", reason: "it does not compare" };
  const kinds = Array.isArray(edits) ? edits.filter(isFields).map(({ kind }) => kind) : [];
  const strange = kinds.find((kind) => !editKinds.some((known) => known === kind));
  if (strange !== undefined) return { status: "unsupported", reason: `there is no edit ${JSON.stringify(strange)}` };
  if (typeof input !== "string" || typeof output !== "string")
    return { status: "error", reason: 'a request names its files in "input" and "output"' };
  if (verb === "compare" && typeof revised !== "string")
    return { status: "error", reason: 'compare names its second file in "revised"' };

  const bytes = readFileSync(input);
  const parsed = requestSchema.safeParse((await served.complete?.(bytes, fields)) ?? fields);
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
    return { status: "error", reason: `the request is not valid. ${problems.join("; ")}` };
  }
  const reply = await served.answer(bytes, parsed.data, verb === "compare" ? readFileSync(`${revised}`) : undefined);
  if (reply.status !== "ok") return { status: reply.status, reason: reply.reason };
  writeFileSync(output, reply.output);
  return { status: "ok" };
}
