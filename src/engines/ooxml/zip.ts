import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";

/** A file of a zip, still compressed. */
export interface Packed {
  readonly isDeflated: boolean;
  readonly checksum: number;
  readonly size: number;
  readonly data: Buffer;
}

const endMark = Buffer.from("PK\x05\x06", "latin1");
const overflowed = 0xffffffff;
/** 1 January 2020, as MS-DOS writes it, so that one document always gives the same bytes. */
const fixedDate = (40 << 9) | (1 << 5) | 1;
const hasUtf8Name = 0x800;

export function packed(content: string | Uint8Array): Packed {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return { isDeflated: true, checksum: crc32(bytes), size: bytes.length, data: deflateRawSync(bytes, { level: 1 }) };
}

export function unpacked({ isDeflated, data, size }: Packed): Buffer {
  return isDeflated ? inflateRawSync(data, { maxOutputLength: size + 1, chunkSize: Math.max(64, size + 1) }) : data;
}

/** The files by name, in the order of the directory. */
export function filesOf(bytes: Uint8Array): Map<string, Packed> {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const end = zip.lastIndexOf(endMark, -22);
  if (end < 0) throw new Error("the file is not a zip archive");
  const wideEnd = end >= 20 && zip.toString("latin1", end - 20, end - 16) === "PK\x06\x07";
  let at = wideEnd ? wide(zip, wide(zip, end - 12) + 48) : zip.readUInt32LE(end + 16);

  const files = new Map<string, Packed>();
  while (zip.readUInt32LE(at) === 0x02014b50) {
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const extrasEnd = nameEnd + zip.readUInt16LE(at + 30);
    let name = zip.toString("utf8", at + 46, nameEnd);
    let numbers = [24, 20, 42].map((offset) => zip.readUInt32LE(at + offset));
    for (let extra = nameEnd; extra + 4 <= extrasEnd; extra += 4 + zip.readUInt16LE(extra + 2)) {
      const id = zip.readUInt16LE(extra);
      let taken = 0;
      if (id === 1) numbers = numbers.map((each) => (each === overflowed ? wide(zip, extra + 4 + 8 * taken++) : each));
      if (id === 0x7075) name = zip.toString("utf8", extra + 9, extra + 4 + zip.readUInt16LE(extra + 2));
    }
    const [size, length, header] = numbers as [number, number, number];
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const data = zip.subarray(start, start + length);
    files.set(name, { isDeflated: zip.readUInt16LE(at + 10) !== 0, checksum: zip.readUInt32LE(at + 16), size, data });
    at = extrasEnd + zip.readUInt16LE(at + 32);
  }
  return files;
}

function wide(zip: Buffer, at: number): number {
  return Number(zip.readBigUInt64LE(at));
}

export function zipOf(files: ReadonlyMap<string, Packed>): Uint8Array {
  let [filesLength, directoryLength] = [0, 0];
  for (const [name, { data }] of files) {
    filesLength += 30 + Buffer.byteLength(name) + data.length;
    directoryLength += 46 + Buffer.byteLength(name);
  }
  const zip = Buffer.alloc(filesLength + directoryLength + 22);
  let [local, central] = [0, filesLength];
  for (const [name, { isDeflated, checksum, size, data }] of files) {
    const nameLength = zip.write(name, local + 30);
    zip.writeUInt32LE(0x04034b50, local);
    zip.writeUInt16LE(20, local + 4);
    zip.writeUInt16LE(nameLength > name.length ? hasUtf8Name : 0, local + 6);
    zip.writeUInt16LE(isDeflated ? 8 : 0, local + 8);
    zip.writeUInt16LE(fixedDate, local + 12);
    zip.writeUInt32LE(checksum, local + 14);
    zip.writeUInt32LE(data.length, local + 18);
    zip.writeUInt32LE(size, local + 22);
    zip.writeUInt16LE(nameLength, local + 26);
    zip.set(data, local + 30 + nameLength);

    zip.writeUInt32LE(0x02014b50, central);
    zip.writeUInt16LE(20, central + 4);
    // The directory repeats the local header's fields.
    zip.copyWithin(central + 6, local + 4, local + 30);
    zip.writeUInt32LE(local, central + 42);
    zip.write(name, central + 46);
    local += 30 + nameLength + data.length;
    central += 46 + nameLength;
  }
  zip.set(endMark, central);
  zip.writeUInt16LE(files.size, central + 8);
  zip.writeUInt16LE(files.size, central + 10);
  zip.writeUInt32LE(directoryLength, central + 12);
  zip.writeUInt32LE(filesLength, central + 16);
  return new Uint8Array(zip.buffer, zip.byteOffset, zip.length);
}
