import type { MarkupRules } from "./boundaries/markup-rules.js";
import { Trace } from "./boundaries/trace.js";
import { limits } from "./package/limits.js";
import type { XmlElement } from "./package/nodes.js";
import type { EntryContent } from "./package/package.js";
import type { Sharing } from "./package/sharing.js";
import { MalformedXml, Unreadable } from "./package/unreadable.js";
import { parseXml } from "./package/xml.js";
import { inflate, type ZipEntry } from "./package/zip.js";
import { type MarkupFacts, scanMarkup } from "./validity/markup.js";
import { shortHash } from "./view/references.js";
import type { Part } from "./view/view.js";

/** All that follows from the bytes of one entry alone. Packages that hold the same bytes share it. */
export interface Content extends EntryContent {
  readonly hash: string;
  readonly tags: number;
  /** Taken from the tree as it was written, before any boundary touched it. */
  readonly facts: MarkupFacts | undefined;
  readonly trace: Trace;
  /** The views made of it, by the surroundings that they were made in. */
  readonly views: Map<string, Part>;
}

/** `tagsBefore` counts those of the package's other parts. */
export function readContent(
  entry: ZipEntry,
  isXml: boolean,
  rules: MarkupRules,
  sharing?: Sharing,
  tagsBefore = 0,
): Content {
  const bytes = inflate(entry);
  const tags = isXml ? tagsIn(bytes) : 0;
  requireFewTags(tagsBefore + tags);
  const trace = new Trace();
  let root: XmlElement | undefined;
  let facts: MarkupFacts | undefined;
  let malformed: string | undefined;
  try {
    if (isXml) {
      const parsed = parseXml(bytes, sharing);
      facts = scanMarkup(parsed);
      root = rules.apply(parsed.root, trace);
    }
  } catch (error) {
    if (!(error instanceof MalformedXml)) throw error;
    malformed = error.message;
  }
  // Nothing compares the hash of a main part, so the shorter bytes will do.
  return {
    hash: shortHash(root?.name === "w:document" ? entry.stored : bytes),
    tags,
    root,
    malformed,
    facts,
    trace,
    views: new Map(),
  };
}

export function requireFewTags(tags: number): void {
  if (tags > limits.tags) throw new Unreadable("too-large", `it has over ${limits.tags / 1e6} million XML tags`, false);
}

function tagsIn(bytes: Uint8Array): number {
  let tags = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === 0x3c) tags++;
  return tags;
}
