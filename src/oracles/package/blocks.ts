import { LRUCache } from "lru-cache";
import type { XmlElement } from "./xml.js";

/** A paragraph or a row that was parsed before, with what parsing it noted. */
export interface Block {
  readonly element: XmlElement;
  readonly undeclaredPrefixes: readonly string[];
  readonly trimmed: readonly string[];
}

/**
 * Most of a document is the same after an engine's call, so its blocks are parsed once. A block is known by its text,
 * its setting, and how many equal ones come before it: revisions are told apart by identity, and so cannot be shared.
 */
export class BlockCache {
  private readonly entries = new LRUCache<string, Entry>({ maxSize: 6 * 2 ** 20 });
  private document = 0;

  startDocument(): void {
    this.document++;
  }

  /** `setting` stands for the prefixes and the ancestors. `parse` may decline to give a block. */
  recall(text: string, setting: string, parse: (text: string) => Block | undefined): Block | undefined {
    let entry = this.entries.get(text);
    if (entry?.setting !== setting) {
      // A slice would keep the whole document in memory.
      entry = { text: Buffer.from(text).toString(), setting, blocks: [], document: 0, taken: 0 };
      this.entries.set(entry.text, entry, { size: 2 * text.length + 200 });
    }
    if (entry.document !== this.document) [entry.document, entry.taken] = [this.document, 0];
    const known = entry.blocks[entry.taken];
    const block = known ?? parse(entry.text);
    if (block) entry.blocks[entry.taken++] = block;
    return known;
  }
}

interface Entry {
  readonly text: string;
  readonly setting: string;
  readonly blocks: Block[];
  /** The last document that had it, and how often. */
  document: number;
  taken: number;
}

/** Where the outermost paragraphs and rows of a main part seem to lie. The parser checks each guess. */
export function* blockSpans(xml: string): Generator<[start: number, end: number]> {
  const prefix = /^(?:<\?[^>]*>\s*)*<(\w+:)document\s/.exec(xml)?.[1];
  if (!prefix) return;
  const tags = new RegExp(`</?${prefix}(?:p|tr)(?:\\s[^<>]*|/)?>`, "g");
  let [depth, start] = [0, 0];
  for (let tag = tags.exec(xml); tag; tag = tags.exec(xml)) {
    if (depth === 0) start = tag.index;
    if (tag[0][1] === "/") depth = Math.max(0, depth - 1);
    else if (!tag[0].endsWith("/>")) depth++;
    if (depth === 0) yield [start, tags.lastIndex];
  }
}
