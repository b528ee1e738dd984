import type { Address, Edit, EditOf } from "../../protocol/edits.js";
import type { ApplyRequest } from "../../protocol/requests.js";
import { outlineOf, type Paragraph } from "../view/outline.js";
import { closeOf, opens, type Token } from "../view/token.js";
import type { Story, View } from "../view/view.js";
import {
  deleteParagraph,
  deleteRow,
  formatParagraph,
  insertParagraph,
  insertRow,
  joinParagraphs,
  splitParagraph,
} from "./block-edits.js";
import { Pen } from "./pen.js";
import type { Policy } from "./policy.js";
import { sweep } from "./sweep.js";
import { cutLine, deleteText, formatRun, insertText, type Line, replaceText, type Variants } from "./text-edits.js";

export interface Target {
  readonly story: Story;
  readonly paragraph: Paragraph;
}

/** The paragraph at an address, if it is there and has the text that the address gives. */
export function locate(view: View, at: Address): Target | undefined {
  const stories = view.parts.find(({ name }) => name === at.part)?.stories;
  const story = stories?.find(({ kind, id }) => kind === at.story && id === (at.note ?? ""));
  const paragraph = story && outlineOf(story)[at.paragraph];
  return story && paragraph?.text === at.paragraphText ? { story, paragraph } : undefined;
}

function rowAround({ story, paragraph }: Target): number | undefined {
  return paragraph.ancestors.findLast((at) => opens(story.tokens[at] as Token, "w:tr"));
}

/** The tokens from `first` to `last` of a story, and what an edit may turn them into. */
export interface Rewrite {
  readonly story: Story;
  readonly first: number;
  readonly last: number;
  readonly variants: Variants;
}

function rewriteFor(view: View, edit: Edit, pen: Pen): Rewrite {
  const target = locate(view, edit.at);
  if (!target) throw new Error(`the model cannot find paragraph ${edit.at.paragraph} of ${edit.at.part}`);
  const { story, paragraph } = target;
  if (edit.kind !== "insert-row" && edit.kind !== "delete-row") {
    const line = cutLine(story.tokens, paragraph, edit.at.start, edit.at.end);
    const variants =
      edit.kind === "replace-text" ? replacements(target, edit, pen) : paragraphVariants(line, edit, pen);
    return { story, first: paragraph.first, last: paragraph.mark, variants };
  }
  const first = rowAround(target);
  if (first === undefined) throw new Error(`paragraph ${edit.at.paragraph} of ${edit.at.part} is in no row`);
  const last = closeOf(story.tokens, first);
  const row = story.tokens.slice(first, last + 1);
  return { story, first, last, variants: edit.kind === "insert-row" ? insertRow(row, edit, pen) : deleteRow(row, pen) };
}

/** Characters that the old and the new text start or end with alike may be left as they are. */
function* replacements({ story, paragraph }: Target, edit: EditOf<"replace-text">, pen: Pen): Variants {
  const [old, wanted] = [[...edit.at.quote], [...edit.text]];
  const shared = (a: string[], b: string[]): number[] => {
    let length = 0;
    while (length < a.length && a[length] === b[length]) length++;
    // Engines go by characters or by words.
    return [...new Set([0, length, a.slice(0, length).lastIndexOf(" ") + 1])];
  };
  for (const head of shared(old, wanted))
    for (const tail of shared(old.slice(head).reverse(), wanted.slice(head).reverse())) {
      const line = cutLine(story.tokens, paragraph, edit.at.start + head, edit.at.end - tail);
      const text = wanted.slice(head, wanted.length - tail).join("");
      yield* line.range.length > 0 || head + tail === 0
        ? replaceText(line, { ...edit, text }, pen)
        : insertText(line, { ...edit, kind: "insert-text", attach: head > 0 ? "previous" : "next", text }, pen);
    }
}

function paragraphVariants(
  line: Line,
  edit: Exclude<Edit, { kind: "insert-row" | "delete-row" | "replace-text" }>,
  pen: Pen,
): Variants {
  switch (edit.kind) {
    case "insert-text":
      return insertText(line, edit, pen);
    case "delete-text":
      return deleteText(line, pen);
    case "format-run":
      return formatRun(line, edit, pen);
    case "split-paragraph":
      return splitParagraph(line, edit, pen);
    case "join-paragraphs":
      return joinParagraphs(line, pen);
    case "insert-paragraph":
      return insertParagraph(line, edit, pen);
    case "delete-paragraph":
      return deleteParagraph(line, pen);
    case "format-paragraph":
      return formatParagraph(line, edit, pen);
  }
}

/** Applies disjoint edits. `picks` says which variant each takes, and the result is undefined if one has too few. */
export function applyVariants(
  view: View,
  request: ApplyRequest,
  policy: Policy,
  picks: readonly number[],
): View | undefined {
  const pen = new Pen(request, policy, view.markupRules);
  const rewrites: (Rewrite & { tokens: readonly Token[] })[] = [];
  for (const [index, edit] of request.edits.entries()) {
    const rewrite = rewriteFor(view, edit, pen);
    for (let skipped = 0; skipped < (picks[index] ?? 0); skipped++) rewrite.variants.next();
    const { value: tokens } = rewrite.variants.next();
    if (!tokens) return undefined;
    rewrites.push({ ...rewrite, tokens });
  }
  rewrites.sort((a, b) => b.first - a.first);
  return sweep(view, policy, (story) =>
    rewrites
      .filter((rewrite) => rewrite.story === story)
      .reduce((all, { first, last, tokens }) => all.slice(0, first).concat(tokens, all.slice(last + 1)), story.tokens),
  );
}

export function applyEdits(view: View, request: ApplyRequest, policy: Policy): View {
  return applyVariants(view, request, policy, []) as View;
}
