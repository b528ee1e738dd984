import { z } from "zod";

// docs/reference/edits.md and schemas/ are made from this file: npm run generate

export const basicStories = ["body", "header", "footer", "footnote", "endnote"] as const;
export const editableStories = [...basicStories, "comment", "text-box"] as const;
export type EditableStory = (typeof editableStories)[number];

const index = z.number().int().nonnegative();

/** One site, given in several redundant ways. All indices count from 0; offsets count code points. */
const addressSchema = z.object({
  story: z.enum(editableStories),
  part: z.string(),
  note: z.string().optional(),
  box: index.optional(),
  paragraph: index,
  paragraphText: z.string(),
  start: index,
  end: index,
  quote: z.string(),
  prefix: z.string(),
  suffix: z.string(),
  table: z.object({ index, row: index, cell: index }).optional(),
});
export type Address = z.infer<typeof addressSchema>;

const runFormatSchema = z.object({
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  strike: z.boolean().optional(),
  underline: z.literal(true).optional(),
  color: z.string().optional(),
  halfPoints: index.optional(),
});
export type RunFormat = z.infer<typeof runFormatSchema>;

const paragraphFormatSchema = z.object({
  alignment: z.enum(["center", "both"]).optional(),
  keepNext: z.literal(true).optional(),
  spacingAfter: index.optional(),
});
export type ParagraphFormat = z.infer<typeof paragraphFormatSchema>;

/** Things of no width can lie at an offset. This says which character the point touches. */
const attach = z.enum(["previous", "next"]);
export type Attach = z.infer<typeof attach>;
const position = z.enum(["before", "after"]);
const at = addressSchema;

const to = addressSchema;
const text = z.string();
const runProperties = z.string().optional().describe("A whole w:rPr. Sent only to engines that declare properties.");
const paragraphProperties = z.string().optional().describe("A whole w:pPr. Sent only to those too.");
const whole = (name: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(`A whole w:${name}. Sent only to engines that declare properties.`);
const comment = z.object({ id: z.string(), author: z.string(), text });
const shading = z.string().optional();

const basicEdits = [
  z.object({ kind: z.literal("insert-text"), at, attach, text, runProperties }).describe("New text at the point."),
  z.object({ kind: z.literal("delete-text"), at }).describe("Strikes only the characters of the range."),
  z
    .object({ kind: z.literal("replace-text"), at, text, runProperties })
    .describe("Strikes the characters of the range. New `text` follows them, in the format of the first."),
  z
    .object({ kind: z.literal("format-run"), at, format: runFormatSchema, runProperties })
    .describe("Sets `bold`, `italic`, `strike`, `underline`, `color` or `halfPoints` on the range."),
  z
    .object({ kind: z.literal("split-paragraph"), at, attach, paragraphProperties })
    .describe("A new mark at the point, like the paragraph's own."),
  z.object({ kind: z.literal("join-paragraphs"), at }).describe("Strikes the addressed paragraph's mark."),
  z
    .object({ kind: z.literal("insert-paragraph"), at, position, text, runProperties, paragraphProperties })
    .describe("A new paragraph `before` or `after`, with the addressed paragraph's properties."),
  z.object({ kind: z.literal("delete-paragraph"), at }).describe("Strikes its runs and its mark."),
  z
    .object({ kind: z.literal("format-paragraph"), at, format: paragraphFormatSchema, paragraphProperties })
    .describe("Sets `alignment`, `keepNext` or `spacingAfter`."),
  z
    .object({ kind: z.literal("insert-row"), at, position, cells: z.array(text) })
    .describe("A new row `before` or `after`, shaped like the addressed one, with the texts of `cells`."),
  z.object({ kind: z.literal("delete-row"), at }).describe("Strikes the row, and all the runs, marks and rows in it."),
] as const;

export const editSchema = z.discriminatedUnion("kind", [
  ...basicEdits,
  z
    .object({ kind: z.literal("move-text"), at, to, attach })
    .describe(
      "Moves the range to the point `to`, with `attach`. The text keeps its format. The markers touch the text.",
    ),
  z
    .object({ kind: z.literal("move-paragraph"), at, to })
    .describe(
      "Moves the paragraph, with its `w:pPr`, to just before the paragraph `to`. The marks get `w:moveFrom` and `w:moveTo`. Each range starts first in its paragraph, and ends directly after the `w:p`. An inline control in it is copied whole, and marked with `customXmlMoveFromRange` and `customXmlMoveToRange`.",
    ),
  z
    .object({ kind: z.literal("delete-range"), at, to })
    .describe(
      "Strikes all from the first character of `at` to the last of `to`: runs of any sort, marks with their section breaks, and whole tables as `delete-table` does. The two paragraphs have one parent.",
    ),
  z
    .object({ kind: z.literal("add-comment"), at, text })
    .describe(
      "A comment, which is not tracked. `w:commentRangeStart` directly before the range's first character. Directly after its last, `w:commentRangeEnd` and a run with the reference and no format, outside any wrapper. The `w:comment` has the author and date, and one plain paragraph: a run with `w:annotationRef`, and `text`.",
    ),
  z
    .object({ kind: z.literal("reply-comment"), at, index, comment, text })
    .describe(
      "A comment as `add-comment` makes it. Its start follows the parent's start directly, and its end and reference the parent's reference. If the parent has no range, nor has the reply. In `commentsExtended.xml` both have a `w15:commentEx`, by the `w14:paraId` of their last paragraphs, and the reply's has `w15:paraIdParent`.",
    ),
  z
    .object({ kind: z.literal("delete-comment"), at, index, comment })
    .describe(
      "Removes the comment and its replies, their markers and references, and their entries in the parts that extend comments.",
    ),
  z
    .object({ kind: z.literal("insert-note"), at, attach, type: z.enum(["footnote", "endnote"]), text })
    .describe(
      "A new run with the reference to a new `footnote` or `endnote`, as `type` says. The note has one new paragraph without format: a new run with `w:footnoteRef` or `w:endnoteRef`, and a new one with a space and `text`. The only format is `w:vertAlign` superscript, on the two numbers. A new part gets its two separators.",
    ),
  z
    .object({ kind: z.literal("delete-note"), at, index })
    .describe(
      "Strikes the `index`-th reference, counting footnotes and endnotes together. The note goes when the reference does.",
    ),
  z
    .object({ kind: z.literal("insert-hyperlink"), at, attach, text, url: z.string() })
    .describe("At the point, a `w:hyperlink` whose `r:id` leads to `url`, around new `text`."),
  z
    .object({ kind: z.literal("delete-hyperlink"), at, index })
    .describe("Strikes the runs of the `index`-th `w:hyperlink`."),
  z
    .object({ kind: z.literal("insert-image"), at, attach, png: z.string(), width: index, height: index })
    .describe(
      "A new run, formatted as new text, with an inline `w:drawing` of `png` (base64), `width` by `height` EMU. Its part has the type `image/png`.",
    ),
  z
    .object({ kind: z.literal("delete-image"), at, index })
    .describe("Strikes the `index`-th run child that is a `w:drawing`, `w:pict`, `w:object` or `mc:AlternateContent`."),
  z
    .object({
      kind: z.literal("insert-field"),
      at,
      attach,
      instruction: z.string(),
      text,
      runProperties,
      instructionProperties: whole("rPr"),
    })
    .describe("Five new runs, formatted as new text: begin, `instruction` as it is given, separate, `text`, end."),
  z
    .object({ kind: z.literal("insert-toc"), at, instruction: z.string(), entries: z.array(text).min(1) })
    .describe(
      "Before the paragraph, a new one for each of `entries`, all without format. The first starts with begin, `instruction` and separate, and the last finishes with the field's end.",
    ),
  z
    .object({ kind: z.literal("delete-field"), at, index })
    .describe(
      "Strikes all from the `index`-th field's begin to its end, marks included. Nested fields and each `w:fldSimple` count. A simple field is first written as a complex one.",
    ),
  z
    .object({ kind: z.literal("insert-control"), at, attach, tag: z.string(), text })
    .describe(
      "At the point, an inline `w:sdt` around new `text`. Its `w:sdtPr` holds only `w:tag`. Tracked, it is marked with `customXmlInsRange`.",
    ),
  z
    .object({ kind: z.literal("delete-control"), at, index })
    .describe(
      "Takes away the `index`-th inline `w:sdt`, and keeps its content. Tracked, it is marked with `customXmlDelRange`.",
    ),
  z
    .object({ kind: z.literal("insert-table"), at, rows: z.array(z.array(text).min(1)).min(1) })
    .describe(
      'Before the paragraph, a table of new `rows`, with a grid for the longest. Each cell has one new paragraph, with new text and no format. `w:tblPr` holds `<w:tblW w:w="0" w:type="auto"/>`, each `w:gridCol` is 2000 wide, and each `w:tcPr` holds `<w:tcW w:w="2000" w:type="dxa"/>`.',
    ),
  z.object({ kind: z.literal("delete-table"), at }).describe("Strikes every row."),
  z
    .object({ kind: z.literal("insert-column"), at, position, cells: z.array(text) })
    .describe(
      "In each row, `before` or `after` the cell of the addressed column, a cell with a copy of its `w:tcPr` and one new paragraph without format, with that row's text of `cells`. The column's `w:gridCol` is doubled. Tracked: `w:cellIns`, and `w:tblGridChange`.",
    ),
  z
    .object({ kind: z.literal("delete-column"), at })
    .describe(
      "Removes the column's `w:gridCol` and, made directly, its cells. Tracked: `w:cellDel` on each cell, its content struck, and `w:tblGridChange`.",
    ),
  z
    .object({ kind: z.literal("merge-cells"), at })
    .describe(
      "Merges the cell with the one below, whose text stays. Directly: `w:vMerge`, `restart` above. Tracked: only a `w:cellMerge` on each, with `w:vMerge` `rest` above and `cont` below.",
    ),
  z
    .object({
      kind: z.literal("format-table"),
      at,
      format: z.object({ alignment: z.enum(["center", "right"]).optional(), shading }),
      tableProperties: whole("tblPr"),
      gridProperties: whole("tblGrid"),
    })
    .describe("`alignment` (`w:jc`) and `shading` in `w:tblPr`."),
  z
    .object({
      kind: z.literal("format-row"),
      at,
      format: z.object({ cantSplit: z.literal(true).optional(), height: index.optional(), shading }),
      rowProperties: whole("trPr"),
      exceptionProperties: whole("tblPrEx"),
    })
    .describe(
      "`cantSplit` and `height` (`w:val` of `w:trHeight`) in `w:trPr`; `shading` in `w:tblPrEx`. Each that changes gets its own record.",
    ),
  z
    .object({
      kind: z.literal("format-cell"),
      at,
      format: z.object({ verticalAlignment: z.enum(["center", "bottom"]).optional(), shading }),
      cellProperties: whole("tcPr"),
    })
    .describe("`verticalAlignment` (`w:vAlign`) and `shading` in `w:tcPr`."),
  z
    .object({
      kind: z.literal("format-section"),
      at,
      format: z.object({
        verticalAlignment: z.enum(["center", "bottom"]).optional(),
        firstPageNumber: index.optional(),
      }),
      sectionProperties: whole("sectPr"),
    })
    .describe(
      "Changes the first `w:sectPr` at or after the paragraph: `verticalAlignment` is `w:vAlign`, and `firstPageNumber` is `w:start` of `w:pgNumType`, whose other attributes stay. The snapshot holds no header or footer references.",
    ),
  z
    .object({ kind: z.literal("format-mark"), at, format: runFormatSchema, runProperties })
    .describe("As `format-run`, on the paragraph mark's `w:rPr`."),
  z
    .object({ kind: z.literal("set-style"), at, style: z.string() })
    .describe("Sets `w:pStyle` to the paragraph style with that `w:name`. A format change."),
  z
    .object({ kind: z.literal("set-numbering"), at, list: index.optional(), level: index })
    .describe(
      "Sets `w:numPr` to `w:ilvl` and the `w:numId` of the `list`-th `w:num`, or without `list` removes it. A format change, but where the paragraph has neither `w:numPr` nor `w:pPrChange`, the only record is a `w:ins` in the new `w:numPr`.",
    ),
]);
export type Edit = z.infer<typeof editSchema>;
export type EditKind = Edit["kind"];
export type EditOf<Kind extends EditKind> = Extract<Edit, { kind: Kind }>;

export const editKinds: readonly EditKind[] = editSchema.options.map((option) => option.shape.kind.value);

/** The edits of text, paragraphs and rows, which most engines have. */
export const basicEditKinds: readonly EditKind[] = basicEdits.map((option) => option.shape.kind.value);
