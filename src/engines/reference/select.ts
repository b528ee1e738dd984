import type { RevisionReference, Selector } from "../../base/protocol/requests.js";
import { sameName } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { changes, rangeKey, revisionRanges, revisions, revisionTag, wordNames } from "../ooxml/vocabulary.js";

const tableShape = wordNames("tblGridChange tblPrChange tblPrExChange trPrChange tcPrChange cellIns cellDel cellMerge");

function identity(kind: string, id: string, author: string): string {
  return JSON.stringify([kind, id, author]);
}

/** The revision elements of one part that a selector names, in document order. `found` gains each reference that matched. */
export function select(root: Node, part: string, selector: Selector, found: Set<RevisionReference>): Node[] {
  const all = root
    .descendants((node) => !changes.has(node.name) && node.mayHold(revisionTag))
    .filter(({ name }) => revisions.has(name));
  if ("all" in selector) return all;

  const chosen = new Set(
    "authors" in selector ? byAuthors(all, selector.authors) : byReferences(all, part, selector.revisions, found),
  );
  const ranges = new Set([...chosen].filter(({ name }) => revisionRanges.has(name)).map(rangeKey));
  return all.filter((node) => chosen.has(node) || (node.name.endsWith("RangeEnd") && ranges.has(rangeKey(node))));
}

function byAuthors(all: Node[], authors: readonly string[]): Node[] {
  const authored = all.filter((node) => node.get("author") && authors.includes(node.get("author") as string));
  const tableOf = (node: Node): Node | undefined => node.ancestors().find(({ name }) => name === "w:tbl");
  const reshaped = new Set(authored.filter(({ name }) => tableShape.has(name)).map(tableOf));
  // A grid change has no author, and goes with the other changes of its table.
  return [
    ...authored,
    ...all.filter((node) => node.name === "w:tblGridChange" && !node.get("author") && reshaped.has(tableOf(node))),
  ];
}

function byReferences(
  all: Node[],
  part: string,
  references: readonly RevisionReference[],
  found: Set<RevisionReference>,
): Node[] {
  const inPart = references.filter((reference) => sameName(reference.part, part));
  const wanted = new Set(inPart.map(({ kind, id, author }) => identity(kind, id, author)));
  const identityOf = (node: Node): string =>
    identity(node.name.slice(2).replace(/(Start|End)$/, ""), node.get("id") ?? "", node.get("author") ?? "");
  const matches = all.filter((node) => wanted.has(identityOf(node)));
  const present = new Set(matches.map(identityOf));
  for (const reference of inPart)
    if (present.has(identity(reference.kind, reference.id, reference.author))) found.add(reference);
  return matches;
}
