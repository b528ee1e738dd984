import type { Edit } from "../../protocol/edits.js";
import type { ApplyRequest } from "../../protocol/requests.js";
import type { Archive } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { storyTypes } from "../ooxml/vocabulary.js";
import { findParagraph } from "./address.js";
import { deleteParagraph, insertParagraph, insertRow, joinParagraphs, rowOf, splitParagraph } from "./block-edits.js";
import { Editor, requireWritable } from "./editor.js";
import { formatParagraph, formatRun } from "./format-edits.js";
import { Refusal } from "./refusal.js";
import { removeNotes, sweep } from "./sweep.js";
import { deleteText, insertText, replaceText } from "./text-edits.js";

export async function applyEdits(archive: Archive, request: ApplyRequest): Promise<void> {
  requireWritable(request.author, "the author's name");
  const main = await archive.main();
  const related = await archive.related(main.name);
  const parts = [main, ...related.filter(({ type }) => storyTypes.has(type))];

  // Every address refers to the input, so all are looked up before anything changes.
  const targets: { edit: Edit; root: Node; paragraph: Node }[] = [];
  for (const edit of request.edits) targets.push({ edit, ...(await findParagraph(archive, parts, edit.at)) });
  if (new Set(targets.map(({ paragraph }) => paragraph)).size < targets.length)
    throw new Refusal("two edits address one paragraph");

  const annotated = [...parts, ...related.filter(({ type }) => type === "styles" || type === "numbering")];
  const texts = await Promise.all(annotated.map(({ name }) => archive.text(name)));
  const usedIds = texts.flatMap((text) => [...text.matchAll(/:id\s*=\s*["'](\d+)/g)].map(([, id]) => Number(id)));
  const editor = new Editor(request, new Set(usedIds));
  for (const { edit, paragraph } of targets) applyOne(edit, paragraph, editor);
  await removeNotes(archive, parts, [...new Set(targets.map(({ root }) => root))].flatMap(sweep));
}

function applyOne(edit: Edit, paragraph: Node, editor: Editor): void {
  const edits: { [Kind in Edit["kind"]]: (target: Node, edit: Extract<Edit, { kind: Kind }>, editor: Editor) => void } =
    {
      "insert-text": insertText,
      "delete-text": deleteText,
      "replace-text": replaceText,
      "format-run": formatRun,
      "split-paragraph": splitParagraph,
      "join-paragraphs": (target) => joinParagraphs(target, editor),
      "insert-paragraph": insertParagraph,
      "delete-paragraph": (target) => deleteParagraph(target, editor),
      "format-paragraph": formatParagraph,
      "insert-row": insertRow,
      "delete-row": (target) => editor.strikeAll(rowOf(target)),
    };
  edits[edit.kind](paragraph, edit as never, editor);
}
