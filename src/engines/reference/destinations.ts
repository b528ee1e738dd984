import type { Archive, PartName } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { changes, rangeKey, revisions, revisionTag } from "../ooxml/vocabulary.js";
import { flagsOf } from "./editor.js";

/** The names of the moves that have a source in one of these parts. */
export async function moveSources(archive: Archive, parts: readonly PartName[]): Promise<Set<string | undefined>> {
  const names = new Set<string | undefined>();
  for (const { name } of parts) {
    if (!(await archive.text(name)).includes("moveFromRangeStart")) continue;
    for (const node of (await archive.edit(name)).descendants((each) => each.mayHold(revisionTag)))
      if (node.name === "w:moveFromRangeStart") names.add(node.get("name"));
  }
  return names;
}

/** The revision elements that lie between these starts of a move's destination and their ends. */
export function revisionsWithin(root: Node, starts: readonly Node[]): Node[] {
  const wanted = new Set(starts);
  const open = new Map<string, Node[]>();
  const found: Node[] = [];
  const visit = (node: Node): void => {
    if (wanted.has(node)) open.set(rangeKey(node), []);
    else if (node.name === "w:moveToRangeEnd") {
      for (const inside of open.get(rangeKey(node)) ?? []) found.push(inside);
      open.delete(rangeKey(node));
    } else if (revisions.has(node.name)) for (const inside of open.values()) inside.push(node);
    if (node.name === "w:pPr" || node.name === "m:ctrlPr" || changes.has(node.name) || !node.mayHold(revisionTag))
      return;
    // A paragraph's mark stands at its end, though it is written at its start.
    const mark = node.name === "w:p" ? flagsOf(node, false) : undefined;
    for (const child of [...node.elements, ...(mark?.elements ?? [])]) visit(child);
  };
  if (wanted.size > 0) visit(root);
  return found;
}
