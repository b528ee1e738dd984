import JSZip from "jszip";
import { decodeXml } from "../../base/decoding.js";
import type { Address } from "../../base/protocol/edits.js";
import { sameName } from "../../engines/ooxml/archive.js";
import type { Node } from "../../engines/ooxml/node.js";
import { textOf } from "../../engines/ooxml/runs.js";
import { parseXml, writeXml } from "../../engines/ooxml/xml.js";
import { glyphsOf } from "../../engines/reference/address.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import { inflate, readZip } from "../../oracles/package/zip.js";
import { MarkupScrubber } from "./markup.js";
import { scrubPath } from "./part-names.js";
import { placeholderFor } from "./placeholders.js";
import type { Redactor } from "./redactor.js";

export interface Entry {
  readonly name: string;
  readonly bytes: Buffer;
  /** Missing if the entry is not markup. */
  readonly tree: Node | undefined;
}

const fixedDate = new Date(Date.UTC(2020, 0, 1));

export function entriesOf(source: Uint8Array): Entry[] {
  return readZip(source).map((entry) => {
    let bytes: Buffer;
    try {
      bytes = inflate(entry);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      bytes = Buffer.alloc(0);
    }
    return { name: entry.name, bytes, tree: treeOf(entry.name, bytes) };
  });
}

function treeOf(name: string, bytes: Buffer): Node | undefined {
  if (/\.(svg|x?html?|mht|txt)$/i.test(name)) return undefined;
  try {
    const text = decodeXml(bytes);
    if (!text.trimStart().startsWith("<")) return undefined;
    const holder = parseXml(text);
    return holder.elements.length === 1 ? holder : undefined;
  } catch {
    return undefined;
  }
}

/** After earlier rounds, an address can name a paragraph that holds only a piece of this one. */
function feeds(paragraph: Node, addresses: readonly Address[]): boolean {
  if (addresses.length === 0) return false;
  const whole = glyphsOf(paragraph)
    .map(({ characters }) => characters.join(""))
    .join("");
  if (addresses.some(({ paragraphText }) => paragraphText === whole)) return true;
  const pieces = paragraph
    .descendants()
    .filter(({ name }) => name === "w:t" || name === "w:delText")
    .map(textOf);
  return pieces.some(
    (piece) => piece.length >= 8 && addresses.some(({ paragraphText }) => paragraphText.includes(piece)),
  );
}

/** A new archive, so no comment, time or extra field of the old one is in it. Addressed text keeps its length. */
export async function scrubPackage(
  redactor: Redactor,
  entries: readonly Entry[],
  addresses: readonly Address[],
): Promise<Uint8Array> {
  const zip = new JSZip();
  for (const [index, { name: original, bytes, tree }] of entries.entries()) {
    redactor.where = "the package";
    const name = scrubPath(redactor, original);
    redactor.where = name;
    let content: Uint8Array | string;
    if (tree) {
      const here = addresses.filter(({ part }) => sameName(part, original));
      content = writeXml(new MarkupScrubber(redactor, name, (paragraph) => feeds(paragraph, here)).scrub(tree));
    } else {
      const isKept = redactor.hide("file", `${bytes.length} bytes`, () => undefined, `file ${index}`) !== undefined;
      content = isKept ? bytes : await placeholderFor(name, index);
    }
    zip.file(name, new Uint8Array(Buffer.from(content)), { date: fixedDate, createFolders: false });
  }
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}
