// The one place where bytes become text.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** A byte-order mark outranks `encoding`. Throws on invalid bytes. Node's own decoder reads windows-1252 as Latin-1. */
export function decode(bytes: Uint8Array, encoding = "utf-8"): string {
  // Its two dozen modules are slow to load, and the short commands seldom need them.
  const { getBOMEncoding, TextDecoder } =
    require("@exodus/bytes/encoding.js") as typeof import("@exodus/bytes/encoding.js");
  const label = getBOMEncoding(bytes) ?? encoding;
  try {
    return new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error(
      error instanceof RangeError ? `its encoding, ${label}, is unknown` : `its bytes are not valid ${label}`,
    );
  }
}

const declaration = /^(<\?xml[^>]*encoding\s*=\s*["'])([^"']+)/;

/** What a part's XML declaration says, in whatever width it is written. */
export function declaredEncoding(bytes: Uint8Array): string {
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  const label = declaration.exec(head.replaceAll("\0", ""))?.[2]?.toLowerCase() ?? "utf-8";
  if (/^utf-?16/.test(label) && !head.includes("\0")) throw new Error("it declares UTF-16 but is not written in it");
  return label;
}

export function decodeXml(bytes: Uint8Array): string {
  return decode(bytes, declaredEncoding(bytes));
}

/** As UTF-8, with a declaration that says so. */
export function encodeXml(text: string): Buffer {
  return Buffer.from(text.replace(declaration, "$1UTF-8"));
}
