import type { Installation } from "../../base/system/find-libreoffice.js";
import { shipped } from "../../base/system/locations.js";
import { KeptProcess } from "./kept-process.js";
import type { Load } from "./warm-office.js";

const timeoutMs = 90_000;

/**
 * Has a new LibreOffice with a new profile convert the document. A hang or a crash counts as not loading.
 * Rejects when aborted, and when the converter cannot be started.
 */
export async function loadCold(installation: Installation, bytes: Uint8Array, signal?: AbortSignal): Promise<Load> {
  signal?.throwIfAborted();
  // LibreOffice opens an empty file as a new document, whatever the filter.
  if (bytes.length === 0) return { loaded: false, reason: "the file is empty" };
  const command = [process.execPath, shipped("libreoffice", "convert.mjs"), installation.soffice];
  const converter = new KeptProcess(installation, "keeper.py", command);
  // A failure to end is thrown by the second call, below.
  const abort = (): Promise<void> => converter.end().catch(() => {});
  signal?.addEventListener("abort", abort);
  try {
    converter.send(bytes);
    const reply = await converter.reply(timeoutMs);
    signal?.throwIfAborted();
    if (reply.status === "exited")
      throw new Error(`LibreOffice (${installation.soffice}) did not start. ${converter.stderr}`);
    if (reply.status === "loaded") return { loaded: true, text: reply.text };
    return { loaded: false, reason: reply.status === "refused" ? reply.reason : "LibreOffice hung" };
  } finally {
    signal?.removeEventListener("abort", abort);
    await converter.end();
  }
}
