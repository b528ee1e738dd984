import { split } from "shlex";
import { InputError } from "../../base/system/input-error.js";

/** Splits as a shell would, by spaces, quotes and backslashes, but expands nothing. On Windows a backslash is a path's. */
export function splitCommand(text: string, escapes: boolean = process.platform !== "win32"): string[] {
  try {
    return split(escapes ? text : text.replaceAll("\\", "\\\\"));
  } catch {
    throw new InputError(`In the command ${text}, a quote is never closed, or a backslash comes last. Mend that.`);
  }
}
