import { crc32, deflateSync } from "node:zlib";
import type { Draw } from "./draw.js";

function chunk(type: string, data: Buffer): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** A small bar chart in grey, as a PNG. It is stored, since versions of zlib compress differently. */
export function drawChart(draw: Draw): Uint8Array {
  const [width, height] = [160, 90];
  const bars = Array.from({ length: width / 32 }, () => draw.between(20, 80));
  const isInk = (x: number, y: number): boolean => x % 32 > 8 && height - y < (bars[x >> 5] as number);
  const rows = Array.from({ length: height }, (_, y) => [
    0,
    ...Array.from({ length: width }, (_, x) => (isInk(x, y) ? 0x50 : 0xff)),
  ]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from([0, 0, 0, width, 0, 0, 0, height, 8, 0, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.from(rows.flat()), { level: 0 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
