import { isAscii } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import { limits } from "./limits.js";
import { Unreadable } from "./unreadable.js";

export interface ZipEntry {
  readonly name: string;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly stored: Buffer;
}

const signatures = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, locator64: 0x07064b50 } as const;
const inZip64 = 0xffffffff;

/** Lists the files of an archive without inflating any. */
export function readZip(bytes: Uint8Array): ZipEntry[] {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const end = findEndRecord(zip);
  try {
    return readDirectory(zip, end);
  } catch (error) {
    if (error instanceof RangeError) throw damaged("its directory points outside the file");
    throw error;
  }
}

export function inflate(entry: ZipEntry): Buffer {
  const fail = (cause: string): Unreadable =>
    new Unreadable("damaged-entry", `${entry.name} ${cause}`, true, entry.name);
  if (entry.method !== 0 && entry.method !== 8) throw fail(`uses compression method ${entry.method}, not deflate`);
  let content = entry.stored;
  const chunkSize = Math.min(Math.max(64, entry.size + 1), 2 ** 24);
  try {
    if (entry.method === 8) content = inflateRawSync(entry.stored, { maxOutputLength: entry.size + 1, chunkSize });
  } catch {
    throw fail("cannot be inflated to its stated size");
  }
  if (content.length !== entry.size || crc32(content) !== entry.crc) throw fail("fails its checksum");
  return content;
}

function damaged(cause: string): Unreadable {
  return new Unreadable("damaged-zip", `the zip archive is damaged: ${cause}`);
}

const compoundFile = Buffer.from("d0cf11e0a1b11ae1", "hex");

function isCompoundFile(file: Buffer): boolean {
  return compoundFile.equals(file.subarray(0, compoundFile.length));
}

function findEndRecord(zip: Buffer): number {
  // An old .doc holds its theme as a zip.
  for (let at = isCompoundFile(zip) ? -1 : zip.length - 22; at >= Math.max(0, zip.length - 22 - 0xffff); at--) {
    if (zip.readUInt32LE(at) === signatures.end) return at;
  }
  throw new Unreadable("not-a-zip", whatItIsInstead(zip), false);
}

/** Word's other formats that are one XML file, by their namespaces. */
const flatFormats = [
  ["schemas.microsoft.com/office/2006/xmlPackage", `it is Flat OPC, which Word calls "XML Document"`],
  ["schemas.microsoft.com/office/word/2003/wordml", "it is a Word 2003 XML Document"],
] as const;

function whatItIsInstead(file: Buffer): string {
  const head = file.toString("latin1", 0, 5);
  if (file.length === 0) return "the file is empty";
  if (head.startsWith("PK")) return "the zip archive is truncated";
  if (isCompoundFile(file)) {
    const hasStream = (name: string): boolean => file.includes(`${name}\0`, 0, "utf16le");
    if (hasStream("EncryptedPackage")) return "it is password-protected";
    if (hasStream("WordDocument")) return "it is an old .doc file";
    return hasStream("Workbook") ? "it is an old spreadsheet" : "it is an old .doc or a password-protected file";
  }
  const start = file.subarray(0, 4096);
  const flat = flatFormats.find(([uri]) => start.includes(uri) || start.includes(Buffer.from(uri, "utf16le")));
  if (flat) return flat[1];
  return head === "{\\rtf" ? "it is an RTF file" : "it is not a zip archive";
}

function readDirectory(zip: Buffer, end: number): ZipEntry[] {
  let count = zip.readUInt16LE(end + 10);
  let at = zip.readUInt32LE(end + 16);
  if (end >= 20 && zip.readUInt32LE(end - 20) === signatures.locator64) {
    const end64 = Number(zip.readBigUInt64LE(end - 12));
    count = Number(zip.readBigUInt64LE(end64 + 32));
    at = Number(zip.readBigUInt64LE(end64 + 48));
  }
  if (count > limits.entries) throw new Unreadable("too-large", `it has over ${limits.entries} entries`, false);

  const entries: ZipEntry[] = [];
  let total = 0;
  for (let index = 0; index < count; index++) {
    if (zip.readUInt32LE(at) !== signatures.central) throw damaged("its directory is broken");
    const extraStart = at + 46 + zip.readUInt16LE(at + 28);
    const extraEnd = extraStart + zip.readUInt16LE(at + 30);
    const extra = zip.subarray(extraStart, extraEnd);
    const name = nameOf(zip.subarray(at + 46, extraStart), extra);
    if (zip.readUInt16LE(at + 8) & 1) throw new Unreadable("encrypted", "the zip archive has a password", false);

    const widen = zip64Values(extra);
    const size = widen(zip.readUInt32LE(at + 24));
    const storedSize = widen(zip.readUInt32LE(at + 20));
    const local = widen(zip.readUInt32LE(at + 42));
    if (zip.readUInt32LE(local) !== signatures.local) throw damaged(`${name} is not where the directory says`);
    const start = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    if (start + storedSize > zip.length) throw damaged(`${name} is cut short`);

    total += size;
    if (total > limits.inflatedBytes) {
      throw new Unreadable("too-large", `it inflates to over ${limits.inflatedBytes / 2 ** 20} MB`, false);
    }
    if (total > Math.max(limits.ratioFromBytes, limits.ratio * zip.length)) {
      throw new Unreadable("too-large", `it inflates to over ${limits.ratio} times its size`, false);
    }
    const stored = zip.subarray(start, start + storedSize);
    if (!name.endsWith("/")) {
      entries.push({ name, method: zip.readUInt16LE(at + 10), crc: zip.readUInt32LE(at + 16), size, stored });
    }
    at = extraEnd + zip.readUInt16LE(at + 32);
  }
  return entries;
}

function extraField(extra: Buffer, id: number): Buffer | undefined {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) === id) return extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
  }
  return undefined;
}

/** A name outside ASCII may be repeated in UTF-8. One in ASCII that is then contradicted means two documents in one. */
function nameOf(written: Buffer, extra: Buffer): string {
  const plain = written.toString();
  const unicode = extraField(extra, 0x7075)?.toString("utf8", 5) ?? plain;
  if (unicode !== plain && isAscii(written) && isAscii(Buffer.from(unicode)))
    throw damaged(`${plain} is also named ${unicode}`);
  return unicode.replaceAll("\\", "/");
}

/** The zip64 field holds, in order, only those values that overflowed. */
function zip64Values(extra: Buffer): (value: number) => number {
  let used = 0;
  return (value) =>
    value === inZip64 ? Number((extraField(extra, 1) ?? Buffer.alloc(0)).readBigUInt64LE(8 * used++)) : value;
}
