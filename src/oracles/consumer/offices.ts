import { findLibreOffice, type Installation, installAdvice } from "../../base/system/find-libreoffice.js";
import { InputError } from "../../base/system/input-error.js";
import { loadCold } from "../libreoffice/cold-load.js";
import { type Load, WarmOffice } from "../libreoffice/warm-office.js";
import type { Office } from "./consumer.js";

export type ConsumerMode = "auto" | "libreoffice" | "none";

/** The LibreOffice to use, or why there is none. */
export function chooseConsumer(mode: ConsumerMode): Installation | string {
  if (mode === "none") return "it was switched off";
  const installation = findLibreOffice();
  if (installation) return installation;
  const missing = `LibreOffice was not found. To install it: ${installAdvice()}`;
  if (mode === "libreoffice") throw new InputError(`--consumer libreoffice cannot run. ${missing}`);
  return missing;
}

/** One worker's LibreOffice: a warm one, and cold ones on demand. `close` ends them all. */
export class OwnedOffice implements Office {
  private readonly instance: WarmOffice;
  private readonly closing = new AbortController();
  private coldLoad: Promise<unknown> = Promise.resolve();

  constructor(private readonly installation: Installation) {
    this.instance = new WarmOffice(installation);
  }

  warm(bytes: Uint8Array): Promise<Load> {
    return this.instance.load(bytes);
  }

  cold(bytes: Uint8Array): Promise<Load> {
    const load = this.coldLoad.then(() => loadCold(this.installation, bytes, this.closing.signal));
    this.coldLoad = load.catch(() => {});
    return load;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.instance.close(), this.coldLoad]);
  }
}
