// Edits as operations of stemma's transactions.
import type { Edit } from "docx-laws";
import { phraseBeside, uniqueQuote, unsupported } from "../templates/typescript/helpers.ts";
import { type Block, type Paragraph, paragraphAt } from "./paragraphs.ts";

interface Site {
  readonly paragraph: Paragraph;
  readonly blocks: Block[];
  readonly author: string;
}

type Operations = { [Kind in Edit["kind"]]?: (edit: Extract<Edit, { kind: Kind }>, site: Site) => object };

const typed = (text: string): object[] =>
  /[\t\n]/.test(text) ? unsupported("new text is written verbatim") : text ? [{ type: "text", text }] : [];

function cellOf({ paragraph }: Site): NonNullable<Paragraph["cell"]> {
  return paragraph.cell ?? unsupported("the paragraph is in no table that stemma shows");
}

function inTable(site: Site, operation: (cell: ReturnType<typeof cellOf>) => object): object {
  return { op: "table_op", target: cellOf(site).table, table_op: operation(cellOf(site)) };
}

/** What is put at a point goes after a phrase. */
function phraseBefore(edit: Extract<Edit, { attach: string }>): string {
  return edit.attach === "previous" ? phraseBeside(edit) : unsupported("it only inserts after text");
}

/** Stemma shows fewer things than an address counts, so only the first of a paragraph with just one is sure. */
function onlyThing({ paragraph }: Site, index: number, kinds: string[]): Paragraph["things"][number] {
  const [only, other] = paragraph.things.filter(({ kind }) => kinds.includes(kind));
  const isSure =
    only && !other && index === 0 && !paragraph.things.some(({ kind }) => /Other|Hyperlink|Control/.test(kind));
  return isSure ? only : unsupported("the thing cannot be told from others in its paragraph");
}

const operations: Operations = {
  "format-run": ({ at, format: { color, halfPoints, ...marks } }, { paragraph }) => ({
    op: "set_format",
    target: paragraph.id,
    expect: uniqueQuote(at),
    marks,
    color,
    font_size_half_points: halfPoints,
  }),
  "format-paragraph": ({ format: { alignment, keepNext, spacingAfter } }, { paragraph }) => ({
    op: "set_para_format",
    target: keepNext ? unsupported("it cannot set keepNext") : paragraph.id,
    align: alignment === "both" ? "justify" : alignment,
    spacing: spacingAfter === undefined ? undefined : { after: spacingAfter },
  }),
  "insert-paragraph": ({ position, text }, { paragraph }) => ({
    op: "insert",
    target: { anchor: paragraph.id, position },
    content: [{ type: "paragraph", role: paragraph.role ?? unsupported("it needs a role"), content: typed(text) }],
  }),
  "delete-paragraph": ({ at }, { paragraph }) => ({
    op: "delete",
    target: paragraph.id,
    guard: paragraph.guard,
    expect: paragraph.pieces.findLast(({ text, region }) => text && region)?.text ?? at.paragraphText,
  }),
  "move-paragraph": ({ to }, { paragraph, blocks }) => ({
    op: "move",
    target: paragraph.id,
    destination: { anchor: paragraphAt(blocks, to).id, position: "before" },
  }),
  // It takes a style's id. Word makes that from the name, and an id that is not there is refused.
  "set-style": ({ style }, { paragraph }) => ({
    op: "apply_style",
    target: paragraph.id,
    style_id: style.replace(/(?:^| )(.)/g, (_, letter: string) => letter.toUpperCase()),
  }),
  "add-comment": ({ at, text }, { paragraph, author }) => ({
    op: "comment_create",
    target: paragraph.id,
    expect: uniqueQuote(at),
    body: text,
    author,
  }),
  "reply-comment": ({ comment, text }, { author }) => ({
    op: "comment_reply",
    parent_comment_id: comment.id,
    body: text,
    author,
  }),
  "delete-comment": ({ comment }) => ({ op: "comment_delete", comment_id: comment.id }),
  "insert-note": (edit, { paragraph }) => ({
    op: "insert_note",
    target: paragraph.id,
    expect: phraseBefore(edit),
    note_kind: edit.type,
    body: edit.text,
  }),
  "delete-note": ({ index }, site) => {
    const { kind, metadata } = onlyThing(site, index, ["FootnoteRef", "EndnoteRef"]);
    return { op: "delete_note", note_id: metadata?.reference_id, note_kind: kind.slice(0, -3).toLowerCase() };
  },

  "delete-image": ({ index }, site) => ({
    op: "delete_image",
    target: site.paragraph.id,
    drawing_id: onlyThing(site, index, ["Drawing"]).id,
  }),
  "insert-row": ({ position, cells }, site) =>
    inTable(site, ({ row }) => ({ kind: "insert_row", ref_row: row, position, cells })),
  "delete-row": (_, site) => inTable(site, ({ row }) => ({ kind: "delete_row", row_index: row })),
  "delete-column": (_, site) => inTable(site, ({ column }) => ({ kind: "delete_column", col_index: column })),

  "format-row": ({ format: { height, ...others } }, site) => ({
    op: "set_row_format",
    target: cellOf(site).table,
    row_index: cellOf(site).row,
    height: Object.keys(others).length > 0 ? unsupported("of a row it only sets the height") : height,
  }),
  "format-cell": ({ format: { verticalAlignment, shading } }, site) => ({
    op: "set_cell_format",
    target: cellOf(site).table,
    row_index: cellOf(site).row,
    col_index: cellOf(site).column,
    v_align: verticalAlignment,
    shading: shading && { fill: shading, pattern: "clear", color: "auto" },
  }),
};

export const operationKinds = Object.keys(operations) as Edit["kind"][];

export function operationFor(edit: Edit, site: Site): object {
  return operations[edit.kind]?.(edit as never, site) ?? unsupported(`it has no ${edit.kind}`);
}
