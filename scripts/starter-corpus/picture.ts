import { crc32, deflateSync } from "node:zlib";

const side = 16;

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4);
  data.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A greyscale PNG of four rising bars, which passes for a chart or a logo. */
export function barsPng(): Buffer {
  const shade = (x: number, y: number): number => (x % 4 < 3 && side - y <= 4 * (Math.floor(x / 4) + 1) ? 70 : 240);
  const range = [...Array(side).keys()];
  const scanlines = range.flatMap((y) => [0, ...range.map((x) => shade(x, y))]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.from([0, 0, 0, side, 0, 0, 0, side, 8, 0, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.from(scanlines))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
