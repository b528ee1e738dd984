// A toy engine, so that the adapter runs as it stands. It tracks a replacement within one plain run. Delete it.
import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";
/** The toy says no. */
export class ToyError extends Error {}

export interface Paragraph {
  readonly part: string;
  /** Where its XML starts in the part. */
  readonly index: number;
  readonly xml: string;
  readonly text: string;
}

/** The files of a package, by name. */
export type Document = Map<string, Buffer>;

const paragraphs = /<w:p(?:\s[^>]*)?\/>|<w:p[\s>].*?<\/w:p>/gs;
const plainRuns = /<w:r(?:\s[^>]*)?>(<w:rPr>(?:<[^>]*\/>)*<\/w:rPr>|<w:rPr\/>)?<w:t(?:\s[^>]*)?>([^<]*)<\/w:t><\/w:r>/g;
const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const encoded = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const decoded = (xml = ""): string =>
  xml.replace(/&(#?)(\w+);/g, (_, hash, name) =>
    hash ? String.fromCodePoint(Number(`0${name}`)) : (entities[name] ?? ""),
  );

export function paragraphsOf(document: Document, part: string): Paragraph[] {
  const xml = document.get(part)?.toString() ?? "";
  if (!xml.includes("<w:body>") || /<w:txbxContent|<mc:AlternateContent|<!--/.test(xml))
    throw new ToyError("its paragraphs are hard to count");
  return [...xml.matchAll(paragraphs)].map(({ 0: own, index }) => {
    const text = [...own.matchAll(plainRuns)].map((run) => decoded(run[2])).join("");
    return { part, index, xml: own, text };
  });
}

export function replaceText(
  document: Document,
  paragraph: Paragraph,
  range: [start: number, end: number],
  text: string,
  { author, date }: { author: string; date: string },
): void {
  if (/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.test(text + author))
    throw new ToyError("XML cannot hold the text");
  if (/w:author=|<w:r[\s>]/.test(paragraph.xml.replace(plainRuns, "")))
    throw new ToyError("the paragraph is not plain");
  const xml = document.get(paragraph.part)?.toString() ?? "";

  const ids = [...document.values()].flatMap((part) => [...part.toString().matchAll(/:id=["'](\d+)/g)]);
  let lastId = ids.reduce((highest, [, id]) => Math.max(highest, Number(id)), 0);
  let offset = 0;
  for (const found of paragraph.xml.matchAll(plainRuns)) {
    const old = decoded(found[2]);
    const [start, end] = [range[0] - offset, range[1] - offset];
    offset += old.length;
    if (start < 0 || end > old.length) continue;
    const run = (content: string, tag = "t"): string =>
      content && `<w:r>${found[1] ?? ""}<w:${tag} xml:space="preserve">${encoded(content)}</w:${tag}></w:r>`;
    const tracked = (kind: string, content: string): string =>
      content &&
      `<w:${kind} w:id="${++lastId}" w:author="${encoded(author)}" w:date="${encoded(date)}">${content}</w:${kind}>`;
    const redline = [
      run(old.slice(0, start)),
      tracked("del", run(old.slice(start, end), "delText")),
      tracked("ins", run(text)),
      run(old.slice(end)),
    ];
    const from = paragraph.index + found.index;
    document.set(
      paragraph.part,
      Buffer.from(xml.slice(0, from) + redline.join("") + xml.slice(from + found[0].length)),
    );
    return;
  }
  throw new ToyError("the range crosses runs");
}

/** Reads a zip file through its central directory. */
export function open(bytes: Uint8Array): Document {
  const zip = Buffer.from(bytes);
  const short = (at: number): number => zip.readUInt16LE(at);
  const document: Document = new Map();
  let entry = zip.readUInt32LE(zip.lastIndexOf("PK\x05\x06") + 16);
  while (zip.readUInt32LE(entry) === 0x02014b50) {
    const header = zip.readUInt32LE(entry + 42);
    const start = header + 30 + short(header + 26) + short(header + 28);
    const stored = zip.subarray(start, start + zip.readUInt32LE(entry + 20));
    const name = zip.toString("utf8", entry + 46, entry + 46 + short(entry + 28));
    if (!name.endsWith("/")) document.set(name, short(entry + 10) === 0 ? stored : inflateRawSync(stored));
    entry += 46 + short(entry + 28) + short(entry + 30) + short(entry + 32);
  }
  return document;
}

export function write(document: Document): Uint8Array {
  const shorts = (...values: number[]): Buffer => Buffer.from(values.flatMap((value) => [value & 0xff, value >>> 8]));
  const longs = (...values: number[]): Buffer => shorts(...values.flatMap((value) => [value & 0xffff, value >>> 16]));
  const files: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of document) {
    const [name, stored] = [Buffer.from(path), deflateRawSync(content)];
    const facts = [
      shorts(20, 0x800, 8, 0, 33),
      longs(crc32(content), stored.length, content.length),
      shorts(name.length, 0),
    ];
    files.push(longs(0x04034b50), ...facts, name, stored);
    directory.push(longs(0x02014b50), shorts(20), ...facts, shorts(0, 0, 0), longs(0, offset), name);
    offset += 30 + name.length + stored.length;
  }
  const listing = Buffer.concat(directory);
  const end = [longs(0x06054b50), shorts(0, 0, document.size, document.size), longs(listing.length, offset), shorts(0)];
  return Buffer.concat([...files, listing, ...end]);
}
