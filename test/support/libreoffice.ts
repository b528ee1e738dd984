import { findLibreOffice, installAdvice } from "../../src/base/system/find-libreoffice.js";

/** For `describe.skipIf`: says so when LibreOffice is missing, and fails in CI. */
export function lacksLibreOffice(): boolean {
  if (findLibreOffice()) return false;
  const message = `LibreOffice with its Python bridge was not found. To install it: ${installAdvice()}`;
  if (process.env.CI) throw new Error(message);
  process.stderr.write(`SKIPPED: ${message}\n`);
  return true;
}
