import type { Edit } from "../../base/protocol/edits.js";
import { type Thing, thingsIn } from "../view/things.js";
import type { Token } from "../view/token.js";
import type { View } from "../view/view.js";
import * as block from "./block-edits.js";
import { addComment } from "./comment-edits.js";
import * as formats from "./format-edits.js";
import * as inline from "./inline-edits.js";
import { markings } from "./marking.js";
import { deleteRange, moveParagraph, moveText } from "./move-edits.js";
import type { RevisionWriter } from "./revision-writer.js";
import * as tables from "./table-edits.js";
import { around, locate, type Target } from "./target.js";
import { cutLine, formatRun, type Line, type Variants } from "./text-edits.js";

/** The tokens from `first` to `last` of a story, and what an edit may turn them into. */
export interface Rewrite {
  readonly first: number;
  readonly last: number;
  readonly variants: Iterator<readonly Token[]>;
}

/** What an edit does to the story that it addresses. */
export function rewriteFor(view: View, target: Target, edit: Edit, writer: RevisionWriter): Rewrite {
  const { story, paragraph } = target;
  const { tokens } = story;
  const line = cutLine(tokens, paragraph, edit.at.start, edit.at.end);
  const inLine = (variants: Rewrite["variants"]): Rewrite => ({
    first: paragraph.first,
    last: paragraph.mark,
    variants,
  });
  const within = ([first, last]: [number, number], change: (slice: readonly Token[]) => Variants): Rewrite => ({
    first,
    last,
    variants: change(tokens.slice(first, last + 1)),
  });
  const only = (at: number, change: (each: Token) => Token): Rewrite => ({
    first: at,
    last: at,
    variants: [[change(tokens[at] as Token)]].values(),
  });
  const thing = (): [number, number] => {
    const found = ("index" in edit && thingsIn(tokens, paragraph, edit.kind)[edit.index]) as Thing;
    return [found.first, found.last as number];
  };
  const { row = 0, cell = 0 } = paragraph.table ?? {};

  switch (edit.kind) {
    case "insert-text":
    case "delete-text":
    case "replace-text":
      return inLine(markings(target, edit, writer));
    case "format-run":
      return inLine(formatRun(line, edit, writer));
    case "split-paragraph":
      return inLine(block.splitParagraph(line, edit, writer));
    case "join-paragraphs":
      return inLine(block.joinParagraphs(line, writer));
    case "insert-paragraph":
      return inLine(block.insertParagraph(line, edit, writer));
    case "delete-paragraph":
      return inLine(block.deleteParagraph(line, writer));
    case "format-paragraph":
      return inLine(block.formatParagraph(line, edit, writer));
    case "format-mark":
      return inLine(formatRun({ ...line, range: [line.tokens.length - 1] }, edit, writer));
    case "set-style":
      return only(paragraph.mark, (mark) => formats.setStyle(mark, edit, writer));
    case "set-numbering":
      return only(paragraph.mark, (mark) => formats.setNumbering(mark, edit, view, writer));
    case "format-section":
      return only(formats.sectionAfter(tokens, paragraph.mark), (end) => formats.reshaped(end, edit, writer));
    case "format-table":
    case "format-row":
    case "format-cell":
      return only(around(target, formats.holders[edit.kind])[0], (open) => formats.reshaped(open, edit, writer));
    case "move-text":
    case "move-paragraph":
    case "delete-range":
      return betweenTwo(target, locate(view, edit.to) as Target, line, edit, writer);
    case "add-comment":
      return inLine(addComment(line, writer));
    case "reply-comment":
    case "delete-comment":
      return only(paragraph.mark, (mark) => mark);
    case "insert-note":
    case "insert-hyperlink":
    case "insert-image":
    case "insert-field":
    case "insert-control":
      return inLine(inline.insertThing(line, edit, writer));
    case "insert-toc":
      return inLine(inline.insertContents(line, edit, writer));
    case "delete-note":
    case "delete-hyperlink":
    case "delete-image":
    case "delete-field":
      return within(thing(), (slice) => block.strikings(slice, writer));
    case "delete-control":
      return within(thing(), (control) => inline.deleteControl(control, writer));
    case "insert-row":
      return within(around(target, "w:tr"), (slice) => block.insertRow(slice, edit, writer));
    case "delete-row":
      return within(around(target, "w:tr"), (slice) => block.strikings(slice, writer));
    case "insert-table":
      return inLine(tables.insertTable(line, edit, writer));
    case "delete-table":
      return within(around(target, "w:tbl"), (table) => block.strikings(table, writer));
    case "insert-column":
      return within(around(target, "w:tbl"), (table) => tables.insertColumn(table, cell, edit, writer));
    case "delete-column":
      return within(around(target, "w:tbl"), (table) => tables.deleteColumn(table, cell, writer));
    case "merge-cells":
      return within(around(target, "w:tbl"), (table) => tables.mergeCells(table, row, cell, writer));
  }
}

function betweenTwo(
  from: Target,
  to: Target,
  line: Line,
  edit: Extract<Edit, { to: unknown }>,
  writer: RevisionWriter,
): Rewrite {
  const { tokens } = from.story;
  const other = cutLine(tokens, to.paragraph, edit.to.start, edit.to.end);
  const isForward = from.paragraph.number < to.paragraph.number;
  const [upper, lower] = isForward ? [from.paragraph, to.paragraph] : [to.paragraph, from.paragraph];
  const between = tokens.slice(upper.mark + 1, lower.first);
  function* variants(): Variants {
    if (edit.kind === "delete-range") return yield* deleteRange(line, between, other, writer);
    const moves =
      edit.kind === "move-text" ? moveText(line, other, edit, writer) : [moveParagraph(line, other, writer)];
    for (const [source, destination] of moves)
      yield isForward ? [...source, ...between, ...destination] : [...destination, ...between, ...source];
  }
  return { first: upper.first, last: lower.mark, variants: variants() };
}
