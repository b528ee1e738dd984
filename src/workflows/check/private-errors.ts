import { InputError } from "../../base/system/input-error.js";
import { ProtocolError } from "../../engines/adapters/protocol-error.js";

/** An error whose message quotes no document and names none, so that a private run can show it. */
export class PrivateError extends InputError {}

/** The same, among the errors of code that knows nothing of privacy. */
const harmless =
  /^(Stopped before |Cannot write |Cannot make a folder |Another laws command |No document of the corpus can be read)/;

/** The error as a private run may show it. It has no `cause`, which would be printed with it. */
export function privateError(error: unknown, problem = problemOf(error)): InputError {
  if (error instanceof PrivateError || (error instanceof InputError && harmless.test(error.message))) return error;
  return new PrivateError(
    `${problem} The details could name or quote a document. To see them, run this again with --no-private.`,
  );
}

function problemOf(error: unknown): string {
  if (error instanceof ProtocolError) return `The adapter ${error.problem}.`;
  return error instanceof InputError ? "An input cannot be used." : "A fault of docx-laws itself.";
}
