import type { Node } from "../ooxml/node.js";
import { contentOf, lowerField } from "../ooxml/runs.js";
import type { Editor } from "./editor.js";

// Equations and the reference marks of comments are left alone.

/** Each node after what it holds, which is where a paragraph's mark stands. */
function innermostFirst(node: Node, found: Node[] = []): Node[] {
  if (node.name !== "w:r" && !node.name.startsWith("m:"))
    for (const child of node.elements) innermostFirst(child, found);
  found.push(node);
  return found;
}

/** `inTurn` is the order in which they get their ids. */
function strike(list: () => Node[], editor: Editor, inTurn = list): void {
  const listed = list();
  // A simple field cannot lie inside a deletion. One that is struck only in part stays as it is.
  const fields = listed.filter(
    (node) => node.name === "w:fldSimple" && listed.includes(innermostFirst(node)[0] as Node),
  );
  for (const field of fields) lowerField(field);
  for (const child of listed.filter(({ name }) => name === "w:r").flatMap(contentOf))
    if (child.name === "w:commentReference") editor.isolate(child);
  for (const node of inTurn()) {
    if (node.name === "w:p" || node.name === "w:tr") editor.strikeBlock(node);
    else if (node.name === "w:r" && !node.child("w:commentReference")) editor.strikeRun(node);
  }
}

/** Strikes a paragraph, row or the like, with all the runs, marks and rows in it. */
export function strikeAll(holder: Node, editor: Editor): void {
  const inside = (): Node[] => holder.descendants(({ name }) => name !== "w:r" && !name.startsWith("m:"));
  strike(
    () => innermostFirst(holder),
    editor,
    () => (holder.name === "w:r" ? [holder] : [holder, ...inside()]),
  );
}

/** Strikes two nodes of a story, and the runs, marks and rows between them. */
export function strikeBetween(first: Node, last: Node, editor: Editor): void {
  const around = new Set(last.ancestors());
  const holder = first.ancestors().find((node) => around.has(node)) as Node;
  strike(() => {
    const nodes = innermostFirst(holder);
    return nodes.slice(nodes.indexOf(first), nodes.indexOf(last) + 1);
  }, editor);
}
