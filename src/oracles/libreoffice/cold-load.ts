import { shipped } from "../../system/locations.js";
import type { Installation } from "./installation.js";
import { KeptProcess } from "./kept-process.js";

const timeoutMs = 90_000;

/**
 * Whether a new LibreOffice with a new profile converts the document. A hang or a crash is a no.
 * Rejects when aborted, and when the converter cannot be started.
 */
export async function loadsCold(installation: Installation, bytes: Uint8Array, signal?: AbortSignal): Promise<boolean> {
  signal?.throwIfAborted();
  // LibreOffice opens an empty file as a new document, whatever the filter.
  if (bytes.length === 0) return false;
  const command = [process.execPath, shipped("libreoffice", "convert.mjs"), installation.soffice];
  const converter = new KeptProcess(installation, "keeper.py", command);
  // A failure to end is thrown by the second call, below.
  const abort = (): Promise<void> => converter.end().catch(() => {});
  signal?.addEventListener("abort", abort);
  try {
    converter.send(bytes);
    const { status } = await converter.reply(timeoutMs);
    signal?.throwIfAborted();
    if (status === "exited")
      throw new Error(`LibreOffice (${installation.soffice}) did not start. ${converter.stderr}`);
    return status === "loaded";
  } finally {
    signal?.removeEventListener("abort", abort);
    await converter.end();
  }
}
