import type { Answer, ApplyRequest, Capabilities, Edit, ResolveRequest } from "docx-laws";
import { Document, DocxError, type SelectionCriteria, SelectiveRevisionAcceptor } from "docxmlater";
import { Declined, unsupported } from "../templates/typescript/helpers.ts";
import {
  deleteParagraph,
  deleteRow,
  formatParagraph,
  insertParagraph,
  insertRow,
  joinParagraphs,
  type Site,
  setNumbering,
  setStyle,
} from "./block-edits.ts";
import { locate } from "./locate.ts";
import {
  deleteColumn,
  deleteTable,
  formatCell,
  formatRow,
  formatTable,
  insertColumn,
  mergeCells,
} from "./table-edits.ts";
import { checkClearOfInsertions, cutRuns, formatRuns, insertText, replaceText } from "./text-edits.ts";

export const name = "docxmlater";
export const version = process.env.LAWS_ADAPTER_VERSION;
export const capabilities: Capabilities = {
  verbs: ["save", "apply", "resolve"],
  // The engine comments only on whole paragraphs, and adds links and fields only at their end.
  edits: [
    "insert-text",
    "delete-text",
    "replace-text",
    "format-run",
    "join-paragraphs",
    "insert-paragraph",
    "delete-paragraph",
    "format-paragraph",
    "insert-row",
    "delete-row",
    "delete-comment",
    "delete-table",
    "insert-column",
    "delete-column",
    "merge-cells",
    "format-table",
    "format-row",
    "format-cell",
    "set-style",
    "set-numbering",
  ],
  modes: ["tracked", "direct"],
  // Tracking is bound to the body alone, and a loaded header is written back as it was read.
  stories: ["body"],
  selectors: ["all", "authors", "revisions"],
};

/** Unless told to preserve them, the engine accepts all revisions as it loads. */
async function rewrite(
  input: Uint8Array,
  revisionHandling: "preserve" | "accept",
  change?: (document: Document) => unknown,
): Promise<Answer> {
  let document: Document | undefined;
  try {
    document = await Document.loadFromBuffer(Buffer.from(input), { revisionHandling });
    await change?.(document);
    return await document.toBuffer();
  } catch (error) {
    if (error instanceof Declined) return { status: error.status, reason: error.message };
    if (error instanceof DocxError) return { status: "refused", reason: error.message };
    throw error;
  } finally {
    document?.dispose();
  }
}

export function save(input: Uint8Array): Promise<Answer> {
  return rewrite(input, "preserve");
}

export function apply(input: Uint8Array, { edits: [edit], author, mode }: ApplyRequest): Promise<Answer> {
  return rewrite(input, "preserve", async (document) => {
    if (!edit) throw new Declined("refused", "the request has no edit");
    const paragraph = await locate(document, edit.at);
    if (edit.kind === "format-run") cutRuns(paragraph, edit.at);
    if (mode === "direct") {
      if (edit.kind === "insert-text" || edit.kind === "replace-text") checkClearOfInsertions(paragraph, edit.at);
      return make({ document, paragraph, author: undefined }, edit);
    }

    const wasTracking = document.isTrackChangesEnabled();
    document.enableTrackChanges({ author, clearExistingPropertyChanges: false });
    await make({ document, paragraph, author }, edit);
    // Tracking is also a setting of the document, which the edit should not change.
    if (!wasTracking) document.disableTrackChanges();
  });
}

async function make(site: Site, edit: Edit): Promise<void> {
  if (edit.kind === "insert-text") insertText(site.paragraph, edit);
  else if (edit.kind === "delete-text") replaceText(site.paragraph, edit.at, "");
  else if (edit.kind === "replace-text") replaceText(site.paragraph, edit.at, edit.text);
  else if (edit.kind === "format-run") formatRuns(site.paragraph, edit);
  else if (edit.kind === "join-paragraphs") joinParagraphs(site);
  else if (edit.kind === "insert-paragraph") insertParagraph(site, edit);
  else if (edit.kind === "delete-paragraph") deleteParagraph(site);
  else if (edit.kind === "format-paragraph") formatParagraph(site, edit);
  else if (edit.kind === "insert-row") insertRow(site, edit);
  else if (edit.kind === "delete-row") deleteRow(site);
  else if (edit.kind === "delete-comment") deleteComment(site.document, edit.comment.id);
  else if (edit.kind === "delete-table") deleteTable(site);
  else if (edit.kind === "insert-column") insertColumn(site, edit);
  else if (edit.kind === "delete-column") deleteColumn(site);
  else if (edit.kind === "merge-cells") mergeCells(site);
  else if (edit.kind === "format-table") formatTable(site, edit);
  else if (edit.kind === "format-row") formatRow(site, edit);
  else if (edit.kind === "format-cell") formatCell(site, edit);
  else if (edit.kind === "set-style") setStyle(site, edit);
  else if (edit.kind === "set-numbering") await setNumbering(site, edit);
  else unsupported(`the engine has no call for ${edit.kind}`);
}

function deleteComment(document: Document, id: string): void {
  if (!document.removeComment(Number(id))) throw new Declined("refused", `there is no comment ${id}`);
}

export function resolve(input: Uint8Array, { decision, select }: ResolveRequest): Promise<Answer> {
  if (decision === "accept" && "all" in select) return rewrite(input, "accept");
  return rewrite(input, "preserve", async (document) =>
    SelectiveRevisionAcceptor[decision](document, await criteriaFor(document, select)),
  );
}

const kinds: Record<string, string> = { insert: "ins", delete: "del" };

async function criteriaFor(document: Document, select: ResolveRequest["select"]): Promise<SelectionCriteria> {
  // Empty criteria match nothing, so everything is selected by the widest range that a Date has.
  if ("all" in select) return { dateRange: { start: new Date(-8.64e15), end: new Date(8.64e15) } };
  if ("authors" in select) return { authors: select.authors };
  const known = document.getAllParagraphs().flatMap((paragraph) => {
    const { paragraphMarkInsertion, paragraphMarkDeletion } = paragraph.getFormatting();
    return [
      ...paragraph.getRevisions().map((each) => ({
        id: each.getId(),
        author: each.getAuthor(),
        kind: kinds[each.getType()] ?? each.getType(),
      })),
      ...(paragraphMarkInsertion ? [{ ...paragraphMarkInsertion, kind: "ins" }] : []),
      ...(paragraphMarkDeletion ? [{ ...paragraphMarkDeletion, kind: "del" }] : []),
    ];
  });
  for (const { id, kind, author, story, part } of select.revisions) {
    const xml = await document.getRawXml(part);
    if (!xml?.includes(id)) throw new Declined("refused", `there is no revision ${id} in ${part}`);
    const matches = known.filter((each) => String(each.id) === id);
    if (story !== "body" || !matches.length || matches.some((each) => each.kind !== kind || each.author !== author)) {
      unsupported(`the engine cannot select this ${kind} by its id`);
    }
  }
  return { ids: select.revisions.map(({ id }) => Number(id)) };
}
