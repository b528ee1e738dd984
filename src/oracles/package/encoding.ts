import { isUtf8 } from "node:buffer";

/** The characters of a part as valid UTF-8, without a byte-order mark. */
export function asUtf8(bytes: Buffer): Buffer {
  const [first, second, third] = bytes;
  let encoding = /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(bytes.toString("latin1", 0, 100))?.[1] ?? "utf-8";
  if ((first === 0xff && second === 0xfe) || (first === 0x3c && second === 0)) encoding = "utf-16le";
  else if ((first === 0xfe && second === 0xff) || (first === 0 && second === 0x3c)) encoding = "utf-16be";
  else if (/^utf-?16/i.test(encoding)) throw new Error("it declares UTF-16 but is not written in it");
  if (/^utf-8$/i.test(encoding) && isUtf8(bytes))
    return first === 0xef && second === 0xbb && third === 0xbf ? bytes.subarray(3) : bytes;
  try {
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw new Error(`its bytes are not valid ${encoding}`);
  }
}
