import type { EditResult } from "docxodus/core";

import { Declined } from "../templates/typescript/helpers.ts";

export { Declined };

/** The engine returns its failures as values, and wraps an exception of its own as `internal_error`. */
export function succeeded(result: EditResult): EditResult {
  if (result.success) return result;
  const { code = "", message = "" } = result.error ?? {};
  if (code === "internal_error") throw new Error(`${code}: ${message}`);
  throw new Declined(code.includes("unsupported") ? "unsupported" : "refused", `${code}: ${message}`);
}

export function onlyIf(condition: boolean, reason: string): void {
  if (!condition) throw new Declined("unsupported", reason);
}
