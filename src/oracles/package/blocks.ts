import type { Piece } from "./nodes.js";

interface Entry {
  readonly text: string;
  readonly setting: string;
  readonly blocks: Piece[];
  /** The last document that had it, how often, and where last. */
  document: number;
  taken: number;
  position: number;
}

/** How much text one generation of the cache holds at least. For a long document it holds that and half again. */
const generationLength = 2 ** 20;
const entryOverhead = 100;

/**
 * Most of a document is the same after an engine's call, so its paragraphs and rows are parsed once. A block is known by its text,
 * its setting, and how many equal ones come before it: revisions are told apart by identity, and so cannot be shared.
 */
export class BlockCache {
  private young = new Map<string, Entry>();
  private old = new Map<string, Entry>();
  private youngLength = 0;
  private document = 0;
  /** The blocks of this document and the last. What followed a block then most likely follows it now. */
  private order: Entry[] = [];
  private lastOrder: Entry[] = [];
  private expected = 0;
  private guess: Entry | undefined;

  /** Where the outermost paragraphs and rows seem to lie in a main part, read as Latin-1. The parser checks each guess. */
  *spansOf(xml: string): Generator<[start: number, end: number]> {
    const prefix = /^(?:<\?[^>]*>\s*)*<(\w+:)document\s/.exec(xml)?.[1];
    if (!prefix) return;
    this.startDocument(xml.length);
    const tags = new RegExp(`</?${prefix}(?:p|tr)(?:\\s[^<>]*|/)?>`, "g");
    let [depth, start] = [0, 0];
    for (let tag = tags.exec(xml); tag; tag = tags.exec(xml)) {
      if (depth === 0) {
        start = tag.index;
        const next = this.lastOrder[this.expected];
        this.guess = next && xml.slice(start, start + next.text.length) === next.text ? next : undefined;
      }
      if (this.guess) tags.lastIndex = start + this.guess.text.length;
      else if (tag[0][1] === "/") depth = Math.max(0, depth - 1);
      else if (!tag[0].endsWith("/>")) depth++;
      if (depth === 0) yield [start, tags.lastIndex];
    }
  }

  /** `text` is that of the last span, and `setting` stands for the prefixes and the ancestors. `parse` may decline. */
  recall(text: string, setting: string, parse: () => Piece | undefined): Piece | undefined {
    const entry = this.guess?.setting === setting ? this.guess : this.entryFor(text, setting);
    const wasInLast = entry !== this.guess && this.lastOrder[entry.position] === entry;
    this.expected = (wasInLast ? entry.position : this.expected) + 1;
    entry.position = this.order.push(entry) - 1;
    if (entry.document !== this.document) [entry.document, entry.taken] = [this.document, 0];
    const known = entry.blocks[entry.taken];
    const block = known ?? parse();
    if (block) entry.blocks[entry.taken++] = block;
    return known;
  }

  private startDocument(length: number): void {
    [this.lastOrder, this.order, this.expected] = [this.order, [], 0];
    this.document++;
    if (this.youngLength < Math.max(generationLength, 1.5 * length)) return;
    [this.old, this.young, this.youngLength] = [this.young, new Map(), 0];
    // Those that were guessed were not looked up, and so have not been moved to the young generation.
    for (const entry of this.lastOrder) this.old.set(entry.text, entry);
  }

  private entryFor(text: string, setting: string): Entry {
    const young = this.young.get(text);
    if (young?.setting === setting) return young;
    const old = this.old.get(text);
    // A slice would keep the whole document in memory.
    const entry =
      old?.setting === setting
        ? old
        : {
            text: Buffer.from(text, "latin1").toString("latin1"),
            setting,
            blocks: [],
            document: 0,
            taken: 0,
            position: -1,
          };
    this.young.set(entry.text, entry);
    this.youngLength += text.length + entryOverhead;
    return entry;
  }
}
