import type { ApplyRequest, Edit } from "docx-laws";
import type { DocxSession, EditResult } from "docxodus/core";
import { locate, spanOf } from "./addressing.ts";
import { Declined, onlyIf } from "./declined.ts";
import { asMarkdown } from "./markdown.ts";
import { editTable } from "./tables.ts";

const emuPerPoint = 12700;

function commentOf(session: DocxSession, id: string): string {
  const comment = session.listComments().find((each) => String(each.id) === id);
  if (!comment) throw new Declined("refused", `the engine lists no comment ${id}`);
  return comment.anchorId;
}

export function makeEdit(session: DocxSession, edit: Edit, { author, date }: ApplyRequest): EditResult {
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
    case "move-paragraph":
      return session.moveBlock(paragraph, locate(session, edit.to).paragraph, "before");
    case "set-style": {
      const style = session.listStyles().find(({ name, type }) => type === "paragraph" && name === edit.style);
      return session.setParagraphStyle(paragraph, style?.id ?? edit.style);
    }
    case "add-comment":
      return session.addComment(paragraph, spanOf(target, edit.at), author, asMarkdown(edit.text), { date });
    case "reply-comment":
      return session.addCommentReply(commentOf(session, edit.comment.id), author, asMarkdown(edit.text), { date });
    case "delete-comment":
      return session.removeComment(commentOf(session, edit.comment.id));
    case "insert-note": {
      const insert = edit.type === "footnote" ? "insertFootnote" : "insertEndnote";
      return session[insert](paragraph, spanOf(target, edit.at).start, asMarkdown(edit.text));
    }
    case "insert-image": {
      const size = { widthPoints: edit.width / emuPerPoint, heightPoints: edit.height / emuPerPoint };
      const bytes = Buffer.from(edit.png, "base64");
      return session.insertImage(paragraph, spanOf(target, edit.at).start, bytes, { ...size, preserveAspect: false });
    }
    case "delete-image": {
      const images = session.listImages().filter(({ anchorId }) => anchorId === paragraph);
      const drawn = session.raw.getXml(paragraph).match(/<(w:drawing|w:pict|w:object|mc:AlternateContent)\b/g);
      onlyIf(images.length === drawn?.length, "the paragraph has a drawing that it does not list as a picture");
      return session.removeImage(images[edit.index]?.id ?? "");
    }
    case "insert-row":
    case "insert-column":
    case "delete-row":
    case "delete-table":
    case "format-row":
    case "format-cell":
      return editTable(session, target, edit);
    default:
      throw new Declined("unsupported", `the engine cannot track ${edit.kind}`);
  }
}
