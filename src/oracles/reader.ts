import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Assembly } from "./assemble.js";
import { MarkupRules } from "./boundaries/markup-rules.js";
import type { Boundary, ScopeAuthors } from "./boundaries/schema.js";
import { type Content, readContent, requireFewTags } from "./content.js";
import { openPackage } from "./package/package.js";
import { Sharing } from "./package/sharing.js";
import type { ZipEntry } from "./package/zip.js";
import { BoundaryTokenRules } from "./token-rules/token-rules.js";
import type { Defect } from "./validity/defects.js";
import type { RevisionMarkup } from "./validity/markup.js";
import { packageDefects } from "./validity/package.js";
import type { TokenRules, View } from "./view/view.js";

export interface Document {
  readonly bytes: Uint8Array;
  readonly view: View;
  readonly defects: readonly Defect[];
  /** Every revision element as written, even one that covers nothing and so is not in the view. */
  readonly revisionMarkup: readonly RevisionMarkup[];
  /** Text that other programs may show in place of what Word shows. */
  readonly unreadText: readonly string[];
  /** Inserted text, as it was written, that loses a space at its edge. */
  readonly trimmedInsertions: readonly string[];
}

/** Inflated bytes whose trees are kept. A round reads the same parts many times. */
const cachedBytes = 6 * 2 ** 20;

interface Known {
  readonly content: Content;
  /** The bytes of an XML part, which are quicker to compare than to hash. Other parts may be too large to keep. */
  readonly stored: Buffer | undefined;
}

/** The judge's way into a file. It throws `Unreadable` for one that it cannot view. */
export class Reader {
  private readonly markupRules: MarkupRules;
  private readonly tokenRules: TokenRules;
  private readonly sharing = new Sharing();
  private readonly contents = new LRUCache<string, Known>({ max: 1000, maxSize: cachedBytes });

  constructor(
    readonly boundaries: readonly Boundary[],
    scopeAuthors: ScopeAuthors = {},
  ) {
    this.markupRules = new MarkupRules(boundaries);
    this.tokenRules = new BoundaryTokenRules(boundaries, scopeAuthors);
  }

  read(bytes: Uint8Array): Document {
    let tags = 0;
    const source = openPackage(bytes, (entry, isXml) => {
      const content = this.contentOf(entry, isXml, tags);
      tags += content.tags;
      requireFewTags(tags);
      return content;
    });
    const { parts, leftovers, live } = Assembly.of(source, this.markupRules);
    return {
      bytes,
      view: { parts, leftovers, markupRules: this.markupRules, tokenRules: this.tokenRules },
      defects: packageDefects(source, live),
      unreadText: [...live].flatMap(({ content }) => content.facts?.unreadText ?? []),
      trimmedInsertions: [...live].flatMap(({ content }) => content.facts?.trimmedInsertions ?? []),
      revisionMarkup: [...live].flatMap(({ content }) => content.facts?.revisions ?? []),
    };
  }

  private contentOf(entry: ZipEntry, isXml: boolean, tagsBefore: number): Content {
    const { stored, method, crc, size } = entry;
    const key = `${method} ${crc} ${size} ${isXml ? stored.length : `#${hash("sha1", stored, "base64")}`}`;
    const known = this.contents.get(key);
    if (known && (!known.stored || known.stored.equals(stored))) return known.content;
    const content = readContent(entry, isXml, this.markupRules, this.sharing, tagsBefore);
    // The versions of a long part share their blocks, and must not push out the styles that go with them.
    const weight = isXml ? Math.min(size + 1, cachedBytes / 12) : 1000;
    this.contents.set(key, { content, stored: isXml ? Buffer.from(stored) : undefined }, { size: weight });
    return content;
  }
}
