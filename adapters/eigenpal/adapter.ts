// @eigenpal/docx-editor-agents, through its DocxReviewer. It finds a site by searching a paragraph of the body.
import { DocxReviewer } from "@eigenpal/docx-editor-agents";
import type { Address, Answer, ApplyRequest, Capabilities, Edit, ResolveRequest } from "docx-laws";
import {
  answering,
  Declined,
  findParagraph,
  phraseBeside,
  uniqueQuote,
  unsupported,
} from "../templates/typescript/helpers.ts";

export const name = "eigenpal";
export const version = process.env.LAWS_ADAPTER_VERSION;
export const capabilities: Capabilities = {
  verbs: ["save", "apply", "resolve"],
  edits: ["insert-text", "delete-text", "replace-text", "add-comment", "reply-comment", "delete-comment"],
  selectors: ["all", "authors", "revisions"],
  habits: ["plain-payloads"],
};

const notes = { includeFootnotes: true, includeEndnotes: true };

function withReviewer(
  input: Uint8Array,
  author: string | undefined,
  work: (reviewer: DocxReviewer) => void,
): Promise<Answer> {
  return answering(
    async () => {
      const reviewer = await DocxReviewer.fromBuffer(new Uint8Array(input).buffer, author);
      work(reviewer);
      return new Uint8Array(await reviewer.toBuffer());
    },
    (error) => /NotFoundError$/.test(error.name) || /out of bounds/i.test(error.message),
  );
}

/** Its text for agents has a line for each paragraph: `[5] (table, row 1, col 2) text`. */
function indexOf(reviewer: DocxReviewer, at: Address): number {
  const listing = reviewer.getContentAsText({ includeTrackedChanges: false, includeCommentAnchors: false });
  const lines = listing.split(/(?:^|\n)(?=\[\d+\] )/).flatMap((line) => {
    const [, index, text = ""] = /^\[(\d+)\] (?:\((?:h\d|table, row \d+, col \d+)\) | *[•-] )?(.*)$/s.exec(line) ?? [];
    return index === undefined ? [] : [{ index: Number(index), text }];
  });
  const numbered = lines.find(({ index, text }) => index === at.paragraph && text === at.paragraphText);
  const isOnlyOne = lines.filter(({ text }) => text === at.paragraphText).length === 1;
  return (numbered && isOnlyOne ? numbered : findParagraph(lines, ({ text }) => text, at)).index;
}

function makeEdit(reviewer: DocxReviewer, edit: Edit): void {
  const paragraphIndex = indexOf(reviewer, edit.at);
  if (edit.kind === "insert-text") {
    const position = edit.attach === "previous" ? "after" : "before";
    reviewer.proposeInsertion({ paragraphIndex, search: phraseBeside(edit), position, insertText: edit.text });
  } else if (edit.kind === "reply-comment") reviewer.replyTo(Number(edit.comment.id), edit.text);
  else if (edit.kind === "delete-comment") reviewer.removeComment(Number(edit.comment.id));
  else {
    const at = { paragraphIndex, search: uniqueQuote(edit.at) };
    if (edit.kind === "replace-text") reviewer.replace({ ...at, replaceWith: edit.text });
    else if (edit.kind === "add-comment") reviewer.addComment({ ...at, text: edit.text });
    else reviewer.proposeDeletion(at);
  }
}

export function save(input: Uint8Array): Promise<Answer> {
  return withReviewer(input, undefined, () => {});
}

export function apply(input: Uint8Array, { author, edits }: ApplyRequest): Promise<Answer> {
  return withReviewer(input, author, (reviewer) => makeEdit(reviewer, edits[0] as Edit));
}

export function resolve(input: Uint8Array, { decision, select }: ResolveRequest): Promise<Answer> {
  return withReviewer(input, undefined, (reviewer) => {
    if ("all" in select) return void reviewer[`${decision}All`](notes);
    const listed = reviewer.getChanges(notes);
    const chosen =
      "authors" in select
        ? listed.filter(({ author }) => select.authors.includes(author))
        : select.revisions.map(({ id, author, story }) => {
            const [only, other] = listed.filter(
              (each) => String(each.id) === id && (each.noteType ?? "body") === story,
            );
            if (only && !other) return only;
            if (listed.some((each) => each.author === author))
              unsupported("a revision is not one of the listed changes");
            throw new Declined("refused", "it lists no change by that author");
          });
    for (const change of chosen) reviewer[`${decision}Change`](change);
  });
}
