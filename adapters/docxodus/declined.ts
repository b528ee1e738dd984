import type { EditResult } from "docxodus/core";

/** A reply other than `ok` or `error`, thrown from wherever it is decided. */
export class Declined extends Error {
  constructor(
    readonly status: "refused" | "unsupported",
    reason: string,
  ) {
    super(reason);
  }
}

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
