import { LRUCache } from "lru-cache";
import { BlockCache } from "./blocks.js";
import type { Piece } from "./nodes.js";
import { memoOf } from "./nodes.js";
import { notSpace, type Opening, type TreeBuilder } from "./tree-builder.js";

/** A declaration of XML 1.0, and the root's start tag. With its dozens of prefixes, that is often half of what is new. */
const headOfPart = /^<\?xml version="1\.0"[^<>]*\?>\s*<\w[^<>]{0,8000}">/;
/** What a validity rule judges by its surroundings, what could hide an end tag, and what has an id and so won't recur. */
const isNotShared = /[<:](?:p|r|t|tbl|tr|tc|delText|instrText|delInstrText|hyperlink)[\s/>]|<[!?]|w:id=/;
/** Properties this short, and no deeper than this, cannot pass the limit on depth. */
const [longestProperties, deepestProperties] = [2000, 100];
const mostProperties = 5000;

/** Spares the parser the text that it has parsed before: a root's start tag, blocks, and properties. */
export class Sharing {
  private readonly openings = new LRUCache<string, Opening>({ max: 100 });
  private readonly blocks = new BlockCache();
  private readonly properties = new Map<string, { prefixes: string; piece: Piece }>();

  feed(builder: TreeBuilder, utf8: Buffer): void {
    // One character for each byte. Only what is new gets decoded, and into a string that holds on to nothing else.
    const raw = utf8.toString("latin1");
    let done = headOfPart.exec(raw)?.[0].length ?? 0;
    const head = utf8.toString("utf8", 0, done);
    const opening = this.openings.get(head);
    if (opening) builder.reopen(opening);
    else {
      builder.feed(head);
      if (builder.opening && builder.takesPiece) this.openings.set(head, builder.opening);
    }
    const isWord = builder.opening?.scope.element(builder.opening.name).startsWith("w:");
    const feed = (text: string): void => (isWord ? this.feedAroundProperties(builder, text) : builder.feed(text));

    for (const [start, end] of this.blocks.spansOf(raw)) {
      const tagEnd = Math.max(done, raw.lastIndexOf(">", start) + 1);
      if (tagEnd > done) feed(utf8.toString("utf8", done, tagEnd));
      done = tagEnd;
      // Layout between two elements means nothing.
      const follows = tagEnd === start || (builder.hasSiblings && !notSpace.test(raw.slice(tagEnd, start)));
      if (!builder.takesPiece || !follows) continue;
      const known = this.blocks.recall(raw.slice(start, end), builder.setting, () => {
        const text = utf8.toString("utf8", start, end);
        const piece = builder.pieceFrom(() => feed(text));
        if (!piece || text.includes("<!")) return undefined;
        piece.element.memo = memoOf("block");
        return piece;
      });
      if (known) builder.add(known);
      done = end;
    }
    feed(utf8.toString("utf8", done));
  }

  /** A long document has a few hundred different sets of properties, on a hundred thousand runs. */
  private feedAroundProperties(builder: TreeBuilder, xml: string): void {
    const tags = /<w:(?:[rp]|t[cr])Pr>/g;
    let done = 0;
    for (let tag = tags.exec(xml); tag; tag = tags.exec(xml)) {
      const endTag = `</${tag[0].slice(1)}`;
      const ahead = xml.slice(tag.index, tag.index + longestProperties);
      const end = ahead.indexOf(endTag);
      if (end < 0) continue;
      if (tag.index > done) builder.feed(xml.slice(done, tag.index));
      done = tag.index;
      if (!builder.takesPiece || builder.depth > deepestProperties) continue;

      const text = ahead.slice(0, end + endTag.length);
      const known = this.properties.get(text);
      if (known?.prefixes === builder.prefixes) builder.add(known.piece);
      else this.learn(builder, Buffer.from(text).toString());
      done = tags.lastIndex = tag.index + text.length;
    }
    builder.feed(xml.slice(done));
  }

  private learn(builder: TreeBuilder, text: string): void {
    const piece = builder.pieceFrom(() => builder.feed(text));
    if (!piece || isNotShared.test(text)) return;
    if (this.properties.size >= mostProperties) this.properties.clear();
    piece.element.memo = memoOf("properties");
    this.properties.set(text, { prefixes: builder.prefixes, piece });
  }
}
