import type { Archive } from "../ooxml/archive.js";
import { attributeIn, declareIgnorable, prefixOn } from "../ooxml/namespaces.js";
import { Node } from "../ooxml/node.js";
import { ensurePart, findPart } from "../ooxml/parts.js";
import { paragraphsIn } from "./address.js";
import type { FreshNames } from "./fresh-names.js";
import { Refusal } from "./refusal.js";

// The parts that extend comments know each by the id of its last paragraph.

function keyOf(comment: Node): string | undefined {
  const last = paragraphsIn(comment).at(-1);
  return last && attributeIn(last, "w14", "paraId")?.toUpperCase();
}

/** The entries of these parts have all their attributes in one namespace. */
function field(entry: Node, local: string): string {
  const [, value = ""] = Object.entries(entry.attributes).find(([key]) => key.endsWith(`:${local}`)) ?? [];
  return value.toUpperCase();
}

async function entriesOf(archive: Archive, type: string): Promise<Node[]> {
  const part = await findPart(archive, type);
  return part ? (await archive.edit(part)).elements : [];
}

export function ensureKey(comment: Node, fresh: FreshNames): string {
  const last = paragraphsIn(comment).at(-1);
  if (!last) throw new Refusal("a comment with no paragraph cannot be answered");
  if (keyOf(comment) === undefined) {
    declareIgnorable(comment.parent as Node, "w14");
    last.attributes[`${prefixOn(last, "w14")}:paraId`] = fresh.paragraphId();
  }
  return attributeIn(last, "w14", "paraId") as string;
}

export async function threadUnder(archive: Archive, parent: Node, reply: Node, fresh: FreshNames): Promise<void> {
  const [parentKey, replyKey] = [ensureKey(parent, fresh), ensureKey(reply, fresh)];
  const root = await archive.edit(await ensurePart(archive, "commentsExtended"));
  // The previews of Word 2013 used another namespace, which the entries have to share with their root.
  const prefix = root.tag.includes(":") ? root.tag.slice(0, root.tag.indexOf(":")) : prefixOn(root, "w15");
  const add = (fields: Record<string, string>): void => {
    const attributes = Object.entries({ ...fields, done: "0" }).map(([local, value]) => [`${prefix}:${local}`, value]);
    root.append(new Node("x:commentEx", `${prefix}:commentEx`, Object.fromEntries(attributes), root.scope));
  };
  if (!root.elements.some((entry) => field(entry, "paraId") === keyOf(parent))) add({ paraId: parentKey });
  add({ paraId: replyKey, paraIdParent: parentKey });
}

export async function withReplies(archive: Archive, comments: ReadonlySet<Node>): Promise<Node[]> {
  const entries = await entriesOf(archive, "commentsExtended");
  const all = await entriesOf(archive, "comments");
  const thread = new Set(comments);
  // A set visits what is added to it on the way, so replies to replies are found too.
  for (const comment of thread) {
    for (const entry of entries.filter((each) => field(each, "paraIdParent") === keyOf(comment)))
      for (const reply of all) if (keyOf(reply) === field(entry, "paraId")) thread.add(reply);
  }
  return [...thread];
}

export async function forgetThreads(archive: Archive, comments: readonly Node[]): Promise<void> {
  const remove = async (type: string, local: string, values: readonly (string | undefined)[]): Promise<Node[]> => {
    const entries = (await entriesOf(archive, type)).filter((entry) => values.includes(field(entry, local)));
    for (const entry of entries) entry.remove();
    return entries;
  };
  const keys = comments.map(keyOf);
  await remove("commentsExtended", "paraId", keys);
  const durable = (await remove("commentsIds", "paraId", keys)).map((entry) => field(entry, "durableId"));
  await remove("commentsExtensible", "durableId", durable);
}
