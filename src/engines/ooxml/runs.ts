import { escaped, type Node, rawNode, unescaped } from "./node.js";
import { markers, wordNames, wrappers } from "./vocabulary.js";

export const textElements = wordNames("t delText instrText delInstrText");

/** Word drops the spaces at the edges of text, unless told to keep them. */
export function textOf(element: Node): string {
  const text = element.children
    .map(({ tag }) => (tag.startsWith("<![CDATA[") ? tag.slice(9, -3) : tag.startsWith("<") ? "" : unescaped(tag)))
    .join("");
  let holder: Node | undefined = element;
  while (holder && !holder.attributes["xml:space"]) holder = holder.parent;
  return holder?.attributes["xml:space"] === "preserve" ? text : text.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "");
}

export function setText(element: Node, text: string): Node {
  element.attributes["xml:space"] = "preserve";
  element.children = [];
  return element.append(rawNode(escaped(text)));
}

/** Cuts a text element in two after so many code points, and returns the second half. */
export function cutText(element: Node, offset: number): Node {
  const characters = [...textOf(element)];
  const second = setText(element.shallowCopy(), characters.slice(offset).join(""));
  setText(element, characters.slice(0, offset).join("")).after(second);
  return second;
}

export function contentOf(run: Node): Node[] {
  return run.elements.filter(({ name }) => name !== "w:rPr");
}

/** Moves the children of a run or wrapper, from `index` on, to a copy that follows it. */
export function cutAt(holder: Node, index: number): Node {
  const moved = holder.children.splice(index);
  const properties = holder.child("w:rPr");
  const second = holder.shallowCopy().append(...(properties ? [properties.copy()] : []), ...moved);
  holder.after(second);
  return second;
}

/** Writes a simple field out as the runs of a complex one, and returns its begin. */
export function lowerField(field: Node, properties?: Node): Node {
  const run = (child: Node): Node => field.create("r", {}, ...(properties ? [properties.copy()] : []), child);
  const character = (fldCharType: string): Node => field.create("fldChar", { fldCharType });
  const begin = character("begin").append(...field.children.filter(({ name }) => name === "w:fldData"));
  for (const [key, value] of Object.entries(field.attributes))
    if (!/(^|:)instr$/.test(key)) begin.attributes[key] = value;
  field.replaceWith([
    run(begin),
    run(setText(field.create("instrText"), field.get("instr") ?? "")),
    run(character("separate")),
    ...field.children.filter(({ name }) => name !== "w:fldData"),
    run(character("end")),
  ]);
  return begin;
}

const weightless = wordNames("pPr rPr proofErr lastRenderedPageBreak");

/** Whether a node is more than markers, properties and empty runs. */
export function hasSubstance(node: Node): boolean {
  const { name } = node;
  if (name === "#" || name === "m:rPr" || weightless.has(name) || markers.has(name)) return false;
  if (textElements.has(name)) return textOf(node) !== "";
  return name === "w:r" || name === "m:r" || wrappers.has(name) ? node.children.some(hasSubstance) : true;
}
