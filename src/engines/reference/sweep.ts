import type { Node } from "../ooxml/node.js";
import { contentOf, hasSubstance, setText } from "../ooxml/runs.js";
import { isTextBox, markers, references, wordNames, wrappers } from "../ooxml/vocabulary.js";
import type { Definitions } from "./definitions.js";
import { joinWithNext } from "./joins.js";
import { emptyRanges, removeWithEmptyWrappers, settleMarkers } from "./ranges.js";

const blockHolders = wordNames("body tc hdr ftr footnote endnote comment docPartBody");
const collections = wordNames("footnotes endnotes comments");
const fieldParts = wordNames("fldChar instrText delInstrText");
/** Matches the names of field parts, references and markers. */
const reachesFar = /fldChar|nstrText|Reference|(?:bookmark|perm|Range)(?:Start|End)/;
/** Removes what is doomed in a part, with all that follows. Returns the notes and comments that lost their anchor. */
export function sweep(root: Node, definitions: Definitions): string[] {
  return (collections.has(root.name) ? root.elements : [root]).flatMap((story) => {
    const before = story.descendants((node) => node.mayHold(reachesFar));
    if (!before.some(({ doomed }) => doomed)) return [];
    doomFieldRemains(before);
    const wereEmpty = emptyRanges(story);
    clear(story, definitions);
    const after = story.descendants((node) => node.mayHold(reachesFar));
    const standing = new Set(referenceKeys(after));
    const lost = new Set(referenceKeys(before).filter((key) => !standing.has(key)));
    settleMarkers(
      after.filter(({ name }) => markers.has(name)),
      lost,
    );
    const joining = after.filter(({ doomed }) => doomed === "mark");
    // A comment's reference may be all that a paragraph still holds, and must not make it join as if it had text.
    if (joining.length > 0 && standing.size > 0) removeEmptied(story, wereEmpty, after, lost);
    for (const paragraph of joining) joinWithNext(paragraph);
    removeEmptied(story, wereEmpty, after, lost);
    return [...lost];
  });
}

/** Removes the bookmarks and comments that cover nothing any more. `lost` gains the comments. */
function removeEmptied(
  story: Node,
  wereEmpty: ReadonlyMap<string, unknown>,
  nodes: readonly Node[],
  lost: Set<string>,
): void {
  for (const [key, ends] of emptyRanges(story)) {
    if (wereEmpty.has(key)) continue;
    const reference = key.replace("w:commentRange", "w:commentReference");
    const anchors = nodes.filter(
      (node) => node.name === "w:commentReference" && referenceKeys([node])[0] === reference,
    );
    for (const node of [...ends, ...anchors]) removeAnchor(node);
    if (anchors.length > 0) lost.add(reference);
  }
}

/** Removes a marker, or a comment's reference with the run that it has to itself. */
export function removeAnchor(node: Node): void {
  const holder = node.parent;
  removeWithEmptyWrappers(holder?.name === "w:r" && contentOf(holder).length === 1 ? holder : node);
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

export function referenceKeys(nodes: readonly Node[]): string[] {
  return nodes.filter(({ name }) => references.has(name)).map((node) => `${node.name} ${node.get("id")}`);
}

function markersIn(node: Node): Node[] {
  return node.descendants(({ name }) => name !== "w:r").filter(({ name }) => markers.has(name));
}

/** Works from the inside out, and says whether anything of substance went. */
function clear(node: Node, definitions: Definitions): boolean {
  let lost = false;
  for (const child of [...node.children]) {
    if (child.doomed !== "whole")
      lost = (!child.unread && child.children.length > 0 && clear(child, definitions)) || lost;
    else if (!markers.has(child.name)) {
      lost ||= hasSubstance(child);
      const stranded = child.name === "w:r" ? [] : markersIn(child);
      for (const marker of stranded) marker.doomed = "whole";
      child.replaceWith(stranded);
    }
  }
  if (lost) tidy(node, definitions);
  return lost;
}

function tidy(node: Node, definitions: Definitions): void {
  const { name } = node;
  const holds = (wanted: string): boolean =>
    node.child(wanted) !== undefined || node.descendants().some((each) => each.name === wanted);
  if ((name === "w:tr" && !holds("w:tc")) || (name === "w:tbl" && !holds("w:tr"))) node.replaceWith(markersIn(node));
  else if (
    /^m:oMath(Para)?$/.test(name) &&
    !node.children.some((each) => each.name !== "m:oMathParaPr" && hasSubstance(each))
  )
    node.replaceWith(markersIn(node));
  else if (name === "w:sdt") showPlaceholder(node, definitions);
  else if (wrappers.has(name) && node.elements.length === 0) node.remove();
  else if ((blockHolders.has(name) || isTextBox(node)) && !holds("w:p")) {
    node.insert(node.child("w:sectPr")?.index ?? node.children.length, [node.create("p")]);
  }
}

/** A control in a paragraph that is left empty shows its placeholder again. */
function showPlaceholder(control: Node, definitions: Definitions): void {
  const [properties, content] = [control.child("w:sdtPr"), control.child("w:sdtContent")];
  const placeholder = properties?.child("w:placeholder");
  const isInline = control.ancestors().find((each) => each.name === "w:p" || isTextBox(each))?.name === "w:p";
  if (!properties || !placeholder || !content || !isInline || content.children.some(hasSubstance)) return;
  const { text, style } = definitions.placeholder(placeholder.elements[0]?.get("val") ?? "");
  if (text === "") return;
  const look = style === undefined ? [] : [content.create("rPr", {}, content.create("rStyle", { val: style }))];
  content.append(content.create("r", {}, ...look, setText(content.create("t"), text)));
  if (!properties.child("w:showingPlcHdr"))
    properties.elements
      .findLast(({ name }) => name === "w:placeholder" || name === "w:temporary")
      ?.after(properties.create("showingPlcHdr"));
}
