import type { Edit } from "docx-laws";
import type { DocxSession, EditResult } from "docxodus/core";
import { anchorsOf, enclosing, isParagraph, type Target } from "./addressing.ts";
import { onlyIf, succeeded } from "./declined.ts";
import { asMarkdown } from "./markdown.ts";

type Growth = Extract<Edit, { kind: "insert-row" | "insert-column" }>;
type TableEdit = Growth | Extract<Edit, { kind: "delete-row" | "delete-table" | "format-row" | "format-cell" }>;

/** New cells start empty, and are then filled one by one. */
function fill(session: DocxSession, result: EditResult, edit: Growth): EditResult {
  const anchors = anchorsOf(session, edit.at);
  for (const [index, cell] of result.created.filter(({ kind }) => kind === "tc").entries()) {
    const paragraph = anchors.slice(anchors.findIndex(({ id }) => id === cell.id)).find(isParagraph);
    const text = edit.cells[index];
    if (paragraph && text) succeeded(session.replaceText(paragraph.id, asMarkdown(text)));
  }
  return result;
}

export function editTable(session: DocxSession, target: Target, edit: TableEdit): EditResult {
  const anchor = enclosing(session, target, edit.at, edit.kind === "delete-table" ? "tbl" : "tc");
  switch (edit.kind) {
    case "insert-row":
      return fill(session, succeeded(session.insertTableRow(anchor, edit.position)), edit);
    case "insert-column":
      return fill(session, succeeded(session.insertTableColumn(anchor, edit.position)), edit);
    case "delete-row":
      return session.deleteTableRow(anchor);
    case "delete-table":
      return session.deleteBlock(anchor);
    case "format-row": {
      const { cantSplit, height, shading } = edit.format;
      onlyIf(shading === undefined, "it shades a row cell by cell");
      return session.setTableRowOptions(anchor, { allowBreakAcrossPages: cantSplit && false, heightTwips: height });
    }
    case "format-cell":
      onlyIf(edit.format.verticalAlignment === undefined, "it has no vertical alignment of cells");
      return session.setCellShading(anchor, edit.format.shading ?? null);
  }
}
