import type { Address, Attach, EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { cutText } from "../ooxml/runs.js";
import { inlineAncestors, wrappers } from "../ooxml/vocabulary.js";
import { glyphsOf } from "./address.js";
import type { Editor } from "./editor.js";
import { givenProperties } from "./given-properties.js";
import { Refusal } from "./refusal.js";

/** A place between two children of a paragraph, hyperlink or the like, and the run properties of what it touches. */
export interface Point {
  readonly holder: Node;
  readonly index: number;
  readonly properties: Node | undefined;
}

/** The run children on either side of an offset. A text element that spans it is cut. */
function divide(paragraph: Node, offset: number): { previous: Node[]; next: Node[] } {
  const [previous, next]: [Node[], Node[]] = [[], []];
  let position = 0;
  for (const { node, characters } of glyphsOf(paragraph)) {
    (position < offset ? previous : next).push(node);
    if (position < offset && offset < position + characters.length) next.push(cutText(node, offset - position));
    position += characters.length;
  }
  return { previous, next };
}

/** The runs that hold the characters of a range, and nothing else. */
export function runsOf(paragraph: Node, { start, end }: Address, editor: Editor): Node[] {
  if (start === end) throw new Refusal("the range is empty");
  const skipped = divide(paragraph, start).previous.length;
  return divide(paragraph, end)
    .previous.slice(skipped)
    .map((node) => editor.isolate(node));
}

/** Steps out of the revision wrappers around a run or marker, cutting each in two. */
export function beside(run: Node, attach: Attach, editor: Editor): Point {
  let node = run;
  while (wrappers.has(node.parent?.name ?? "")) {
    if (attach === "previous") editor.cutAfter(node);
    else editor.cutBefore(node);
    node = node.parent as Node;
  }
  if (inlineAncestors(node).some(({ name }) => wrappers.has(name)))
    throw new Refusal("the place is in a control or link that is itself a pending revision");
  return {
    holder: node.parent as Node,
    index: node.index + (attach === "previous" ? 1 : 0),
    properties: run.child("w:rPr"),
  };
}

export function pointAt(paragraph: Node, offset: number, attach: Attach, editor: Editor): Point {
  const { previous, next } = divide(paragraph, offset);
  const touched = attach === "previous" ? previous.at(-1) : next[0];
  if (touched) {
    if (attach === "previous") editor.cutAfter(touched);
    else editor.cutBefore(touched);
    return beside(touched.parent as Node, attach, editor);
  }
  const properties = paragraph.child("w:pPr");
  const index = attach === "previous" ? (properties?.index ?? -1) + 1 : paragraph.children.length;
  return { holder: paragraph, index, properties: properties?.child("w:rPr") };
}

export function put({ holder, index }: Point, nodes: readonly Node[]): void {
  holder.insert(index, nodes);
}

export function insertText(paragraph: Node, edit: EditOf<"insert-text">, editor: Editor): void {
  const point = pointAt(paragraph, edit.at.start, edit.attach, editor);
  const properties = givenProperties(paragraph, "rPr", edit.runProperties) ?? point.properties;
  put(point, editor.type(point.holder, edit.text, properties));
}

export function deleteText(paragraph: Node, { at }: EditOf<"delete-text">, editor: Editor): void {
  for (const run of runsOf(paragraph, at, editor)) editor.strikeRun(run);
}

export function replaceText(
  paragraph: Node,
  { at, text, runProperties }: EditOf<"replace-text">,
  editor: Editor,
): void {
  const runs = runsOf(paragraph, at, editor);
  const point = beside(runs.at(-1) as Node, "previous", editor);
  const properties = givenProperties(paragraph, "rPr", runProperties) ?? runs[0]?.child("w:rPr");
  put(point, editor.type(point.holder, text, properties));
  for (const run of runs) editor.strikeRun(run);
}
