import type { Archive, PartName } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { contentOf, textElements, textOf } from "../ooxml/runs.js";
import { isTextBox, markers, rangeKey, references, storyTypes, wordNames, wrappers } from "../ooxml/vocabulary.js";

const blockHolders = wordNames("body tc hdr ftr footnote endnote comment docPartBody");
const collections = wordNames("footnotes endnotes comments");
const fieldParts = wordNames("fldChar instrText delInstrText");
/** Matches the names of field parts, references and markers. */
const reachesFar = /fldChar|nstrText|Reference|(?:bookmark|perm|Range)(?:Start|End)/;
const weightless = wordNames("pPr rPr proofErr lastRenderedPageBreak");

/** A comment's reference mark outlives the text around it. */
export function doomRun(run: Node): void {
  for (const node of run.child("w:commentReference") ? contentOf(run) : [run]) {
    if (node.name !== "w:commentReference") node.doomed = "whole";
  }
}

/** Whether a node is more than markers, properties and empty runs. */
export function hasSubstance(node: Node): boolean {
  const { name } = node;
  if (name === "#" || name === "m:rPr" || weightless.has(name) || markers.has(name)) return false;
  if (textElements.has(name)) return textOf(node) !== "";
  return name === "w:r" || name === "m:r" || wrappers.has(name) ? node.children.some(hasSubstance) : true;
}

/** Removes what is doomed in a part, with all that follows. Returns the notes that lost their reference. */
export function sweep(root: Node): string[] {
  return (collections.has(root.name) ? root.elements : [root]).flatMap((story) => {
    const before = story.descendants((node) => node.mayHold(reachesFar));
    if (!before.some(({ doomed }) => doomed)) return [];
    doomFieldRemains(before);
    clear(story);
    const after = story.descendants((node) => node.mayHold(reachesFar));
    const standing = new Set(referenceKeys(after));
    const lost = new Set(referenceKeys(before).filter((key) => !standing.has(key)));
    settleMarkers(
      after.filter(({ name }) => markers.has(name)),
      lost,
    );
    for (const node of after) if (node.doomed === "mark") joinWithNext(node);
    return [...lost];
  });
}

/** A note goes with its last reference. `parts` are the main part and those that it leads to. */
export async function removeNotes(
  archive: Archive,
  parts: readonly PartName[],
  lost: readonly string[],
): Promise<void> {
  const orphaned = new Set(lost.filter((key) => key.includes("noteReference")));
  if (orphaned.size === 0) return;
  const stories = parts.filter(({ type }) => type === "officeDocument" || storyTypes.has(type));
  const roots = await Promise.all(stories.map(({ name }) => archive.edit(name)));
  for (const key of roots.flatMap((root) => referenceKeys(root.descendants()))) orphaned.delete(key);
  const notes = roots
    .flatMap((root) => root.elements)
    .filter(
      (note) => (note.get("type") ?? "normal") === "normal" && orphaned.has(`${note.name}Reference ${note.get("id")}`),
    );
  for (const note of notes) note.remove();
  await removeNotes(archive, parts, referenceKeys(notes.flatMap((note) => note.descendants())));
}

/** A field that loses its begin and its end loses its code and separator too, marked or not. */
function doomFieldRemains(nodes: readonly Node[]): void {
  const isDoomed = (node: Node | undefined): boolean => Boolean(node?.doomed ?? node?.parent?.doomed);
  const open: Node[][] = [];
  for (const node of nodes) {
    if (!fieldParts.has(node.name)) continue;
    const type = node.get("fldCharType");
    if (type === "begin") open.push([]);
    open.at(-1)?.push(node);
    const field = type === "end" ? open.pop() : undefined;
    if (field && isDoomed(field[0]) && isDoomed(node)) for (const part of field) part.doomed = "whole";
  }
}

function referenceKeys(nodes: readonly Node[]): string[] {
  return nodes.filter(({ name }) => references.has(name)).map((node) => `${node.name} ${node.get("id")}`);
}

function markersIn(node: Node): Node[] {
  return node.descendants(({ name }) => name !== "w:r").filter(({ name }) => markers.has(name));
}

/** Works from the inside out, and says whether anything of substance went. */
function clear(node: Node): boolean {
  let lost = false;
  for (const child of [...node.children]) {
    if (child.doomed !== "whole") lost = (!child.unread && child.children.length > 0 && clear(child)) || lost;
    else if (!markers.has(child.name)) {
      lost ||= hasSubstance(child);
      const stranded = child.name === "w:r" ? [] : markersIn(child);
      for (const marker of stranded) marker.doomed = "whole";
      child.replaceWith(stranded);
    }
  }
  if (lost) tidy(node);
  return lost;
}

function tidy(node: Node): void {
  const { name } = node;
  const holds = (wanted: string): boolean =>
    node.child(wanted) !== undefined || node.descendants().some((each) => each.name === wanted);
  if ((name === "w:tr" && !holds("w:tc")) || (name === "w:tbl" && !holds("w:tr"))) node.replaceWith(markersIn(node));
  else if (name === "w:hyperlink" && !node.children.some(hasSubstance)) node.unwrap();
  else if (wrappers.has(name) && node.elements.length === 0) node.remove();
  else if ((blockHolders.has(name) || isTextBox(node)) && !holds("w:p")) {
    node.insert(node.child("w:sectPr")?.index ?? node.children.length, [node.create("p")]);
  }
}

/** A range goes if both ends were doomed, and a comment's range goes only with its reference mark. */
function settleMarkers(all: Node[], lostReferences: ReadonlySet<string>): void {
  const spared = new Set(
    all.filter(({ doomed }) => !doomed).map((marker) => `${marker.name.endsWith("End")} ${rangeKey(marker)}`),
  );
  for (const marker of all) {
    const goes = marker.name.startsWith("w:comment")
      ? lostReferences.has(`w:commentReference ${marker.get("id")}`)
      : marker.doomed && !spared.has(`${!marker.name.endsWith("End")} ${rangeKey(marker)}`);
    marker.doomed = undefined;
    if (goes) removeWithEmptyWrappers(marker);
  }
}

export function removeWithEmptyWrappers(node: Node): void {
  const { parent } = node;
  node.remove();
  if (parent && wrappers.has(parent.name) && parent.elements.length === 0) removeWithEmptyWrappers(parent);
}

/** The joined paragraph has the second one's properties, because those are on the mark that is left. */
function joinWithNext(paragraph: Node): void {
  paragraph.doomed = undefined;
  const siblings = (paragraph.parent as Node).children;
  const start = paragraph.index;
  let end = start + 1;
  while (end < siblings.length && !hasSubstance(siblings[end] as Node)) end++;
  const next = siblings[end];
  const content = paragraph.children.filter(({ name }) => name !== "w:pPr");

  if (next?.name === "w:p") {
    const between = siblings.splice(start, end - start).slice(1);
    next.insert((next.child("w:pPr")?.index ?? -1) + 1, [...content, ...between]);
  } else if (next && next.name !== "w:sectPr" && !content.some(hasSubstance))
    paragraph.replaceWith(content.flatMap(withoutRuns));
}

/** Markers can stand between blocks, even in their wrappers, but empty runs cannot. */
function withoutRuns(node: Node): Node[] {
  if (!wrappers.has(node.name)) return markers.has(node.name) ? [node] : [];
  const kept = node.children.splice(0).flatMap(withoutRuns);
  return kept.length > 0 ? [node.append(...kept)] : [];
}
