import type { z } from "zod";
import { InputError } from "../../base/system/input-error.js";
import { longestLine } from "./child.js";

export interface Exchange {
  readonly label: string;
  readonly sent?: string;
  readonly received: string | undefined;
  readonly expected: string;
  readonly stderr: string;
}

const strayAdvice =
  "Standard output is for replies only. Print to standard error instead: console.error(…) in JavaScript, print(…, file=sys.stderr) in Python.";

/** The adapter never started, or broke the protocol. That is no verdict on its engine. */
export class ProtocolError extends InputError {
  override readonly name: string = "ProtocolError";
  /** It never got as far as a request. */
  isAtStart = false;

  constructor(
    readonly problem: string,
    wayOut: string,
    { label, sent, received, expected, stderr }: Exchange,
  ) {
    const said = stderr ? stderr.split(/\r?\n/).slice(-20) : [];
    super(
      [
        `The adapter "${label}" ${problem}.`,
        ...(sent ? [`  sent      ${shortened(sent)}`] : []),
        `  received  ${received ? shortened(received) : "nothing"}`,
        `  expected  ${expected}`,
        ...said.map((line, index) => `  ${index === 0 ? "stderr" : "      "}    ${line}`),
        `${wayOut} See docs/guides/adapters.md.`,
      ].join("\n"),
    );
  }
}

function shortened(line: string): string {
  return line.length > 600 ? `${line.slice(0, 600)}…` : line;
}

export function expectedHello(id: number): string {
  return `{"id": ${id}, "status": "ok", "name": "…", "version": "…", "capabilities": {"verbs": ["save"]}}`;
}

export function expectedReply(id: number): string {
  return `{"id": ${id}, "status": "ok"}, or the status "refused", "unsupported" or "error" with a "reason"`;
}

/** The fields of a line that is meant as a reply. */
export function fieldsOf(exchange: Exchange): Record<string, unknown> {
  const line = exchange.received ?? "";
  if (line.length > longestLine)
    throw new ProtocolError("wrote a line that does not end", `A reply is one short line. ${strayAdvice}`, exchange);
  let value: unknown;
  try {
    value = JSON.parse(line.replace(/^\ufeff/, ""));
  } catch {
    const hint = line.startsWith("{") ? " If this was meant as a reply, write it as JSON on a single line." : "";
    throw new ProtocolError(
      "made a stray print to standard output: a line that is not JSON",
      strayAdvice + hint,
      exchange,
    );
  }
  if (typeof value !== "object" || value === null || !("id" in value || "status" in value))
    throw new ProtocolError("made a stray print to standard output: a line that is no reply", strayAdvice, exchange);
  return value as Record<string, unknown>;
}

export function parseReply<Schema extends z.ZodType>(schema: Schema, id: number, exchange: Exchange): z.output<Schema> {
  const fields = fieldsOf(exchange);
  if (fields.id !== id)
    throw new ProtocolError("replied with the wrong id", "Answer each request once, and repeat its id.", exchange);
  const parsed = schema.safeParse(fields);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new ProtocolError("gave a reply that breaks the protocol", `Mend ${problems.join("; ")}.`, exchange);
}
