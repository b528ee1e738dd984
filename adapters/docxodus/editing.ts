import type { Edit } from "docx-laws";
import type { DocxSession, EditResult } from "docxodus/core";
import { anchorsOf, cellOf, isParagraph, locate, spanOf, type Target } from "./addressing.ts";
import { Declined, succeeded } from "./declined.ts";

/** Whole paragraphs are given as markdown, while the text of a span is literal. */
function asMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** A new row starts empty, and its cells are then filled one by one. */
function insertRow(session: DocxSession, target: Target, edit: Extract<Edit, { kind: "insert-row" }>): EditResult {
  const result = succeeded(session.insertTableRow(cellOf(session, target, edit.at), edit.position));
  const anchors = anchorsOf(session, edit.at);
  for (const [index, cell] of result.created.filter(({ kind }) => kind === "tc").entries()) {
    const paragraph = anchors.slice(anchors.findIndex(({ id }) => id === cell.id)).find(isParagraph);
    const text = edit.cells[index];
    if (paragraph && text) succeeded(session.replaceText(paragraph.id, asMarkdown(text)));
  }
  return result;
}

export function makeEdit(session: DocxSession, edit: Edit): EditResult {
  const target = locate(session, edit.at);
  const { paragraph } = target;
  switch (edit.kind) {
    case "insert-text":
    case "replace-text":
    case "delete-text": {
      const match = { enclosingAnchor: { id: paragraph }, span: spanOf(target, edit.at) };
      return session.replaceMatch(match, "text" in edit ? edit.text : "");
    }
    case "format-run": {
      const { halfPoints, ...format } = edit.format;
      const fontSizePts = halfPoints && halfPoints / 2;
      return session.applyFormat(paragraph, spanOf(target, edit.at), { ...format, fontSizePts });
    }
    case "format-paragraph": {
      const { alignment, keepNext, spacingAfter } = edit.format;
      if (keepNext) throw new Declined("unsupported", "setParagraphFormat has no keepNext");
      return session.setParagraphFormat(paragraph, {
        alignment: alignment === "both" ? "justify" : alignment,
        spacingAfter,
      });
    }
    case "insert-paragraph":
      return session.insertParagraph(paragraph, edit.position, asMarkdown(edit.text));
    case "delete-paragraph":
      return session.deleteBlock(paragraph);
    case "insert-row":
      return insertRow(session, target, edit);
    case "delete-row":
      return session.deleteTableRow(cellOf(session, target, edit.at));
    default:
      throw new Declined("unsupported", `the engine cannot track ${edit.kind}`);
  }
}
