import type { EditOf } from "../../base/protocol/edits.js";
import { keyOfAll } from "../view/element.js";
import type { RevisionWriter } from "./revision-writer.js";
import type { Target } from "./target.js";
import { cutLine, deleteText, insertText, replaceText, type Variants } from "./text-edits.js";

// How finely a change of text is marked. It shows only where the text is pending, or differs in format.

type TextEdit = EditOf<"insert-text" | "delete-text" | "replace-text">;

export function* markings(target: Target, edit: TextEdit, writer: RevisionWriter): Variants {
  const line = cutLine(target.story.tokens, target.paragraph, edit.at.start, edit.at.end);
  if (edit.kind === "replace-text") yield* replacements(target, edit, writer);
  else yield* edit.kind === "insert-text" ? insertText(line, edit, writer) : deleteText(line, writer);
  if (!writer.isDirect) yield* inWholeWords(target, edit, writer);
}

/** Characters that the old and the new text start or end with alike may be left as they are. */
function* replacements({ story, paragraph }: Target, edit: EditOf<"replace-text">, writer: RevisionWriter): Variants {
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
        ? replaceText(line, { ...edit, text }, writer)
        : insertText(line, { ...edit, kind: "insert-text", attach: head > 0 ? "previous" : "next", text }, writer);
    }
}

const longestWord = 40;

/** The words that an edit touches, or parts of them, may be struck and typed again, if that leaves their format as it is. */
function* inWholeWords({ story, paragraph }: Target, edit: TextEdit, writer: RevisionWriter): Variants {
  const characters = [...paragraph.text];
  const isInWord = (at: number): boolean => /[\p{L}\p{N}]/u.test(characters[at] ?? "");
  let { start, end } = edit.at;
  while (isInWord(start - 1)) start--;
  while (isInWord(end)) end++;
  const spans: [from: number, to: number][] = [];
  for (const from of new Set([start, edit.at.start]))
    for (const to of new Set([end, edit.at.end])) spans.push([from, to]);
  // An engine may stop where a run ends, which the view does not keep. Some scripts have words without end.
  if (end - start <= longestWord) {
    for (let from = start + 1; from < edit.at.start; from++) spans.push([from, edit.at.end]);
    for (let to = edit.at.end + 1; to < end; to++) spans.push([edit.at.start, to]);
  }
  for (const [from, to] of spans) {
    const line = cutLine(story.tokens, paragraph, from, to);
    const struck = line.range.flatMap((at) => line.tokens[at] ?? []);
    const looks = new Set(struck.map(({ format }) => keyOfAll(format.rPr ?? [])));
    const isWider = from < edit.at.start || to > edit.at.end;
    if (!isWider || looks.size > 1 || struck.every(({ revisions }) => revisions.length === 0)) continue;
    const [before, after] = [characters.slice(from, edit.at.start), characters.slice(edit.at.end, to)];
    const text = before.join("") + ("text" in edit ? edit.text : "") + after.join("");
    const typed = writer.typed(text, struck[0]?.format.rPr);
    for (const tokens of deleteText(line, writer))
      yield tokens.toSpliced((line.range.at(-1) as number) + 1, 0, ...typed);
  }
}
