import type { EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { place } from "../ooxml/properties.js";
import { lowerField } from "../ooxml/runs.js";
import { inlineAncestors, markers, references, revisions, taggedWrappers } from "../ooxml/vocabulary.js";
import { inlinesOf } from "./address.js";
import { requireSuccessor } from "./block-edits.js";
import { markTags } from "./control-edits.js";
import { untag } from "./decide.js";
import { type Editor, flagsOf } from "./editor.js";
import { Refusal } from "./refusal.js";
import { strikeAll } from "./strike.js";
import type { Surroundings } from "./surroundings.js";
import { pointAt, put, runsOf } from "./text-edits.js";

function requireMovable(nodes: readonly Node[]): void {
  if (nodes.some(({ name }) => revisions.has(name))) throw new Refusal("what holds a pending revision cannot be moved");
  if (nodes.some(({ name }) => references.has(name) || name === "w:sectPr" || name.startsWith("m:")))
    throw new Refusal("a note, a comment, an equation or a section break cannot be moved");
}

/** A copy with nothing that a document may have only once. Markers stay with the original. */
function movedCopy(source: Node, editor: Editor): Node {
  const copy = source.copy();
  for (const node of [copy, ...copy.descendants()]) {
    if (markers.has(node.name) || node.name === "w:proofErr") node.remove();
    else if (node.name === "x:docPr") node.attributes.id = editor.fresh.drawingId();
    for (const key in node.attributes) if (/:(paraId|textId)$/.test(key)) delete node.attributes[key];
  }
  return copy;
}

export function moveText(paragraph: Node, edit: EditOf<"move-text">, editor: Editor, { to }: Surroundings): void {
  const runs = runsOf(paragraph, edit.at, editor);
  requireMovable(runs.flatMap((run) => [...inlineAncestors(run), ...run.descendants()]));
  const copies = runs.map((run) => movedCopy(run, editor));
  put(pointAt(to, edit.to.start, edit.attach, editor), copies);
  if (!editor.tracks) {
    for (const run of runs) editor.strikeRun(run);
    return;
  }
  const name = editor.fresh.moveName();
  for (const [kind, moved] of Object.entries({ moveFrom: runs, moveTo: copies })) {
    const [start, end] = editor.range(paragraph, kind);
    moved[0]?.before(start.set("name", name));
    moved.at(-1)?.after(end);
    for (const run of moved) editor.enclose(run, kind);
  }
}

export function moveParagraph(paragraph: Node, editor: Editor, { to }: Surroundings): void {
  requireSuccessor(paragraph, "moved");
  requireMovable(paragraph.descendants());
  // A simple field cannot lie inside a revision.
  for (const node of editor.tracks ? inlinesOf(paragraph) : []) if (node.name === "w:fldSimple") lowerField(node);
  const copy = movedCopy(paragraph, editor);
  to.before(copy);
  if (editor.tracks) {
    const name = editor.fresh.moveName();
    markMoved(paragraph, "From", name, editor);
    markMoved(copy, "To", name, editor);
  } else {
    for (const node of inlinesOf(paragraph)) if (taggedWrappers.has(node.name)) untag(node);
    strikeAll(paragraph, editor);
  }
}

function markMoved(paragraph: Node, side: "From" | "To", name: string, editor: Editor): void {
  const kind = `move${side}`;
  for (const node of inlinesOf(paragraph)) {
    if (node.name === "w:r") editor.enclose(node, kind);
    else if (taggedWrappers.has(node.name)) markTags(node, `Move${side}`, editor);
  }
  place(flagsOf(paragraph, true) as Node, editor.record(paragraph, kind));
  const [start, end] = editor.range(paragraph, kind);
  paragraph.child("w:pPr")?.after(start.set("name", name));
  paragraph.after(end);
}
