import { asUtf8 } from "./encoding.js";
import type { Sharing } from "./sharing.js";
import { TreeBuilder } from "./tree-builder.js";
import { MalformedXml } from "./unreadable.js";

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** The character data directly inside. Text after child elements starts with one `\u0005` for each. */
  text: string;
  /** Set on a block or a set of properties that is shared. What each stage of reading made of it is kept here. */
  memo?: Memo | undefined;
}

export interface Memo {
  /** A block is in one document once. Properties may be there any number of times. */
  readonly of: "block" | "properties";
  /** Scanning it found nothing to note. */
  isPlain: boolean;
  respelled: unknown;
  tokenized: unknown;
}

export function memoOf(of: Memo["of"]): Memo {
  return { of, isPlain: false, respelled: undefined, tokenized: undefined };
}

export interface XmlDocument {
  root: XmlElement;
  /** Prefixes that a markup-compatibility attribute names, and nothing declares. */
  undeclaredPrefixes: string[];
  /** Names of the text elements whose edge spaces are lost for want of `xml:space`. */
  trimmed: Set<string>;
}

/** Parses one part. Prefixes, encoding, comments and layout between elements do not reach the tree. */
export function parseXml(bytes: Buffer, sharing?: Sharing): XmlDocument {
  const builder = new TreeBuilder(sharing !== undefined);
  try {
    if (sharing) sharing.feed(builder, asUtf8(bytes));
    else builder.feed(asUtf8(bytes).toString());
    return builder.finish();
  } catch (error) {
    // Only a parse of every character can say on which line it failed.
    if (sharing) return parseXml(bytes);
    const { message } = error as Error;
    throw new MalformedXml(error instanceof MalformedXml ? `${builder.position}: ${message}` : message);
  }
}

export function childNamed<Node extends { name: string }>(
  parent: { children: readonly Node[] } | undefined,
  name: string,
): Node | undefined {
  return parent?.children.find((child) => child.name === name);
}
