import type { EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { lowerField, setText } from "../ooxml/runs.js";
import { inlinesOf, nthInline, paragraphsIn } from "./address.js";
import type { Editor } from "./editor.js";
import { givenProperties } from "./given-properties.js";
import { newRun, requireWritable, textRuns } from "./new-content.js";
import { Refusal } from "./refusal.js";
import { strikeBetween } from "./strike.js";
import { pointAt, put } from "./text-edits.js";

const depthChange: Record<string, number> = { begin: 1, end: -1 };

function character(near: Node, fldCharType: string, properties?: Node): Node {
  return newRun(near, properties, near.create("fldChar", { fldCharType }));
}

/** The runs of a field that come before its result. */
function opening(near: Node, instruction: string, properties?: Node, ofCode = properties): Node[] {
  if (instruction.trim() === "") throw new Refusal("a field needs an instruction");
  const code = setText(near.create("instrText"), requireWritable(instruction, "the instruction"));
  return [character(near, "begin", properties), newRun(near, ofCode, code), character(near, "separate", properties)];
}

export function insertField(paragraph: Node, edit: EditOf<"insert-field">, editor: Editor): void {
  const point = pointAt(paragraph, edit.at.start, edit.attach, editor);
  const { holder } = point;
  const properties = givenProperties(paragraph, "rPr", edit.runProperties) ?? point.properties;
  const result = textRuns(holder, edit.text, properties);
  put(
    point,
    editor.inserted([
      ...opening(holder, edit.instruction, properties, givenProperties(paragraph, "rPr", edit.instructionProperties)),
      ...result,
      character(holder, "end", properties),
    ]),
  );
}

export function insertToc(paragraph: Node, { instruction, entries }: EditOf<"insert-toc">, editor: Editor): void {
  const lines = entries.map((entry) => textRuns(paragraph, entry, undefined));
  if (lines.length === 0) throw new Refusal("a table of contents needs an entry");
  lines[0]?.unshift(...opening(paragraph, instruction));
  lines.at(-1)?.push(character(paragraph, "end"));
  paragraph.before(...lines.map((runs) => editor.announce(paragraph.create("p", {}, ...editor.inserted(runs)))));
}

export function deleteField(paragraph: Node, { index }: EditOf<"delete-field">, editor: Editor): void {
  const isField = (node: Node): boolean => node.name === "w:fldSimple" || node.get("fldCharType") === "begin";
  const field = nthInline(paragraph, index, "field", isField);
  const begin = field.name === "w:fldSimple" ? lowerField(field) : field;
  const end = endOf(begin, paragraph);
  strikeBetween(editor.isolate(begin), editor.isolate(end), editor);
}

function endOf(begin: Node, paragraph: Node): Node {
  const holder = paragraph.parent as Node;
  let depth = 0;
  for (const each of paragraphsIn(holder)) {
    for (const node of depth > 0 || each === paragraph ? inlinesOf(each) : []) {
      if (depth === 0 && node !== begin) continue;
      depth += depthChange[node.get("fldCharType") ?? ""] ?? 0;
      if (depth > 0) continue;
      if (each.parent === holder) return node;
      throw new Refusal("the field ends inside a table or control");
    }
  }
  throw new Refusal("the field does not end in the story, cell or control in which it begins");
}
