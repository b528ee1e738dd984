// What becomes of a paragraph whose mark is taken away.
import type { Node } from "../ooxml/node.js";
import { ensure, place } from "../ooxml/properties.js";
import { hasSubstance } from "../ooxml/runs.js";
import { markers, revisions, wrappers } from "../ooxml/vocabulary.js";
import { meaning } from "./reformat.js";

function blockBeside(block: Node, step: 1 | -1): Node | undefined {
  const siblings = block.parent?.children ?? [];
  let at = block.index + step;
  while (siblings[at] && !hasSubstance(siblings[at] as Node)) at += step;
  return siblings[at];
}

function markersBefore(block: Node): Node[] {
  const start = (blockBeside(block, -1)?.index ?? -1) + 1;
  return (block.parent?.children.slice(start, block.index) ?? []).filter(({ name }) => markers.has(name));
}

/** The joined paragraph has the second one's properties, because those are on the mark that is left. */
export function joinWithNext(paragraph: Node): void {
  paragraph.doomed = undefined;
  const next = blockBeside(paragraph, 1);
  const content = paragraph.children.filter(({ name }) => name !== "w:pPr");
  const isEmpty = !content.some(hasSubstance);
  const inTable = next?.name === "w:tbl" && !isEmpty ? next.descendants(({ name }) => name !== "w:p") : [];
  const target = next?.name === "w:p" ? next : inTable.find(({ name }) => name === "w:p");

  if (next && target) {
    // Markers that stand before the paragraph lie at the start of its text, and go into a table with it.
    const leading = target === next ? [] : markersBefore(paragraph);
    for (const marker of leading) marker.remove();
    const start = paragraph.index;
    const between = (paragraph.parent as Node).children.splice(start, next.index - start).slice(1);
    const passed = inTable.slice(0, inTable.indexOf(target)).filter(({ name }) => markers.has(name));
    for (const marker of passed) marker.remove();
    target.insert((target.child("w:pPr")?.index ?? -1) + 1, [...leading, ...content, ...between, ...passed]);
  } else if (isEmpty && (next && next.name !== "w:sectPr" ? true : canEndEarlier(paragraph)))
    paragraph.replaceWith(content.flatMap(withoutRuns));
  else if (!next && paragraph.parent?.name === "w:sdtContent") takeProperties(paragraph, undefined);
  else {
    let first = next;
    while (first?.name === "w:sdt") first = first.child("w:sdtContent")?.children.find(hasSubstance);
    if (first?.name === "w:p") takeProperties(paragraph, first);
  }
}

/** Of all stories and cells, only the body lets its last paragraph go. */
function canEndEarlier(last: Node): boolean {
  const previous = blockBeside(last, -1);
  return last.parent?.name === "w:body" && previous?.name === "w:p" && !previous.child("w:pPr")?.child("w:sectPr");
}

/** The properties of a paragraph and those of its mark, less its section and its revisions. */
function formatOf(paragraph: Node | undefined): Node[] {
  const properties = paragraph?.child("w:pPr");
  return [properties, properties?.child("w:rPr")]
    .flatMap((each) => each?.elements ?? [])
    .filter(({ name }) => name !== "w:rPr" && name !== "w:sectPr" && !revisions.has(name));
}

/** No join crosses the edge of a control. The paragraph takes the format of the control's first, or loses its own. */
function takeProperties(paragraph: Node, from: Node | undefined): void {
  const [own, others] = [formatOf(paragraph), formatOf(from)];
  if (own.map(meaning).sort().join() === others.map(meaning).sort().join()) return;
  for (const property of own) property.remove();
  for (const property of others) {
    const [copy, holder] = [property.copy(), ensure(paragraph, "pPr")];
    for (const node of copy.descendants()) if (revisions.has(node.name)) node.remove();
    place(property.parent?.name === "w:rPr" ? ensure(holder, "rPr") : holder, copy);
  }
}

/** Markers can stand between blocks, even in their wrappers, but empty runs cannot. */
function withoutRuns(node: Node): Node[] {
  if (!wrappers.has(node.name)) return markers.has(node.name) ? [node] : [];
  const kept = node.children.splice(0).flatMap(withoutRuns);
  return kept.length > 0 ? [node.append(...kept)] : [];
}
