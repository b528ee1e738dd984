import type { EditKind, EditOf } from "../../base/protocol/edits.js";
import type { Node } from "../ooxml/node.js";
import { deleteParagraph, deleteRange, insertParagraph, joinParagraphs, splitParagraph } from "./block-edits.js";
import { deleteColumn, insertColumn, mergeCells } from "./column-edits.js";
import { addComment, deleteComment, replyComment } from "./comment-edits.js";
import { deleteControl, insertControl } from "./control-edits.js";
import type { Editor } from "./editor.js";
import { deleteField, insertField, insertToc } from "./field-edits.js";
import {
  formatCell,
  formatMark,
  formatParagraph,
  formatRow,
  formatRun,
  formatSection,
  formatTable,
  setNumbering,
  setStyle,
} from "./format-edits.js";
import { deleteImage, insertImage } from "./image-edits.js";
import { deleteHyperlink, insertHyperlink } from "./link-edits.js";
import { moveParagraph, moveText } from "./move-edits.js";
import { deleteNote, insertNote } from "./note-edits.js";
import { strikeAll } from "./strike.js";
import type { Surroundings } from "./surroundings.js";
import { enclosing, insertRow, insertTable } from "./table-edits.js";
import { deleteText, insertText, replaceText } from "./text-edits.js";

type Maker<Kind extends EditKind> = (
  paragraph: Node,
  edit: EditOf<Kind>,
  editor: Editor,
  surroundings: Surroundings,
) => void | Promise<void>;

/** What carries out each kind of edit. */
export const makers: { readonly [Kind in EditKind]: Maker<Kind> } = {
  "insert-text": insertText,
  "delete-text": deleteText,
  "replace-text": replaceText,
  "format-run": formatRun,
  "split-paragraph": splitParagraph,
  "join-paragraphs": (paragraph, _, editor) => joinParagraphs(paragraph, editor),
  "insert-paragraph": insertParagraph,
  "delete-paragraph": (paragraph, _, editor) => deleteParagraph(paragraph, editor),
  "delete-range": deleteRange,
  "format-paragraph": formatParagraph,
  "format-mark": formatMark,
  "set-style": setStyle,
  "set-numbering": setNumbering,
  "format-section": formatSection,
  "move-text": moveText,
  "move-paragraph": (paragraph, _, editor, surroundings) => moveParagraph(paragraph, editor, surroundings),
  "add-comment": addComment,
  "reply-comment": replyComment,
  "delete-comment": (paragraph, edit, _, surroundings) => deleteComment(paragraph, edit, surroundings),
  "insert-hyperlink": insertHyperlink,
  "delete-hyperlink": deleteHyperlink,
  "insert-image": insertImage,
  "delete-image": deleteImage,
  "insert-field": insertField,
  "insert-toc": insertToc,
  "delete-field": deleteField,
  "insert-note": insertNote,
  "delete-note": deleteNote,
  "insert-control": insertControl,
  "delete-control": deleteControl,
  "insert-row": insertRow,
  "delete-row": (paragraph, _, editor) => strikeAll(enclosing(paragraph, "tr"), editor),
  "insert-table": insertTable,
  "delete-table": (paragraph, _, editor) => strikeAll(enclosing(paragraph, "tbl"), editor),
  "insert-column": insertColumn,
  "delete-column": (paragraph, _, editor) => deleteColumn(paragraph, editor),
  "merge-cells": (paragraph, _, editor) => mergeCells(paragraph, editor),
  "format-table": formatTable,
  "format-row": formatRow,
  "format-cell": formatCell,
};
