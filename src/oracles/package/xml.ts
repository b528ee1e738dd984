import { asUtf8 } from "./encoding.js";
import type { XmlDocument } from "./nodes.js";
import type { Sharing } from "./sharing.js";
import { TreeBuilder } from "./tree-builder.js";
import { MalformedXml, Unreadable } from "./unreadable.js";

/** Parses one part. Prefixes, encoding, comments and layout between elements do not reach the tree. */
export function parseXml(bytes: Buffer, sharing?: Sharing): XmlDocument {
  const builder = new TreeBuilder(sharing !== undefined);
  try {
    if (sharing) sharing.feed(builder, asUtf8(bytes));
    else builder.feed(asUtf8(bytes).toString());
    return builder.finish();
  } catch (error) {
    if (error instanceof Unreadable) throw error;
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
