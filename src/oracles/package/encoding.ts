import { isUtf8 } from "node:buffer";
import { declaredEncoding, decodeXml } from "../../base/decoding.js";

/** The characters of a part as valid UTF-8, without a byte-order mark. Nearly every part is that already. */
export function asUtf8(bytes: Buffer): Buffer {
  const isPlain = bytes[0] === 0x3c && declaredEncoding(bytes) === "utf-8" && isUtf8(bytes);
  return isPlain ? bytes : Buffer.from(decodeXml(bytes));
}
