import {
  findContainingWordElement,
  getDocumentParagraphNodes,
  getParagraphListInfo,
  getParagraphText,
  type XmlNode,
} from "@ansonlai/docx-redline-js";
import type { Operation } from "@ansonlai/docx-redline-js/services/standalone-operation-runner.js";
import type { Address, ApplyRequest, Edit } from "docx-laws";
import { Declined, unsupported } from "../templates/typescript/helpers.ts";
import { charactersOf, holds, markdownOf, plain, type Styled, textOf } from "./markdown.ts";
import { noteReferences, outOfReach } from "./other-parts.ts";

type EditOf<Kind> = Extract<Edit, { kind: Kind }>;

/** The engine takes no edits. It takes a paragraph and the markdown that it should become, and finds the difference. */
export function operationFor(document: XmlNode, edit: Edit, mode: ApplyRequest["mode"]): Operation {
  const paragraphs = getDocumentParagraphNodes(document);
  const paragraph = locate(paragraphs, edit.at);
  const target = {
    type: "redline",
    target: getParagraphText(paragraph),
    targetRef: paragraphs.indexOf(paragraph) + 1,
  } as const;
  if (edit.kind === "add-comment") {
    const { paragraphText, start, quote } = edit.at;
    const first = [...paragraphText.slice(0, paragraphText.indexOf(quote))].length;
    if (first !== start) unsupported("the engine comments on the first place that has the text");
    return { ...target, type: "comment", textToComment: quote, commentContent: edit.text };
  }
  if (mode === "direct" && edit.kind === "delete-paragraph" && holds(paragraph, ...noteReferences)) {
    unsupported(outOfReach);
  }
  if (edit.kind === "insert-paragraph") return { ...target, modified: withNewParagraph(paragraph, edit) };

  checkRewritable(paragraph);
  const characters = charactersOf(paragraph);
  const { start, end } = edit.at;
  const [before, after] = [characters.slice(0, start), characters.slice(end)];
  switch (edit.kind) {
    case "insert-text":
    case "replace-text": {
      const follows = edit.kind === "insert-text" && edit.attach === "previous";
      const tags = (characters[follows ? start - 1 : start] ?? before.at(-1))?.tags ?? [];
      return { ...target, modified: markdownOf([...before, { text: edit.text, tags }, ...after]) };
    }
    case "delete-text":
      return { ...target, modified: markdownOf([...before, ...after]) };
    case "format-run": {
      // When no text changes, the engine touches only what is tagged.
      const formatted = withFormat(characters.slice(start, end), edit.format);
      return { ...target, modified: markdownOf([...plain(textOf(before)), ...formatted, ...plain(textOf(after))]) };
    }
    case "split-paragraph":
      if (edit.at.table) unsupported("in a cell, a new line asks for a new row");
      if (!textOf(before).trim() || !textOf(after).trim()) unsupported("the engine skips blank lines");
      return { ...target, modified: markdownOf(before, after) };
    case "join-paragraphs":
    case "delete-paragraph": {
      const next = followingParagraph(paragraph);
      const modified = markdownOf([...(edit.kind === "join-paragraphs" ? characters : []), ...charactersOf(next)]);
      return { ...target, targetEndRef: paragraphs.indexOf(next) + 1, modified };
    }
    default:
      return unsupported(`markdown cannot express ${edit.kind}`);
  }
}

function locate(paragraphs: XmlNode[], at: Address): XmlNode {
  // The engine also counts the paragraphs of text boxes and drawings.
  const inStory = paragraphs.filter(
    (each) => each.nodeName === "w:p" && !findContainingWordElement(each, "txbxContent"),
  );
  const paragraph = inStory[at.paragraph];
  if (!paragraph) throw new Declined("refused", `there is no paragraph ${at.paragraph}`);
  const text = textOf(charactersOf(paragraph));
  if (text === at.paragraphText) return paragraph;
  if (!text.includes(at.quote)) throw new Declined("refused", "the quote is not in that paragraph");
  return unsupported("the engine reads the paragraph's text differently");
}

function checkRewritable(paragraph: XmlNode): void {
  // Its README: "Redline application now strips non-visible field scaffolding".
  if (holds(paragraph, "w:fldChar")) unsupported("the engine unlinks the fields of an edited paragraph, by design");
}

function followingParagraph(paragraph: XmlNode): XmlNode {
  const blocks = [...(paragraph.parentNode?.childNodes ?? [])].filter(({ nodeName }) =>
    /^w:(p|tbl|sdt)$/.test(nodeName),
  );
  const next = blocks[blocks.indexOf(paragraph) + 1];
  if (next?.nodeName !== "w:p") return unsupported("a mark is removed by rewriting two paragraphs, and none follows");
  checkRewritable(next);
  if (holds(next, "w:txbxContent")) unsupported("the engine reads a text box as part of its paragraph");
  return next;
}

const tagOf: Record<string, string> = { bold: "b", italic: "i", underline: "u", strike: "s" };

function withFormat(characters: Styled[], format: EditOf<"format-run">["format"]): Styled[] {
  const added = Object.entries(format).map(
    ([property, value]) =>
      (value === true && tagOf[property]) || unsupported("markdown only adds bold, italic, underline and strike"),
  );
  return characters.map(({ text, tags }) => ({ text, tags: [...new Set([...tags, ...added])] }));
}

function withNewParagraph(paragraph: XmlNode, { at, position, text }: EditOf<"insert-paragraph">): string {
  checkRewritable(paragraph);
  const old = getParagraphText(paragraph);
  if (!old.trim() || !text || text !== text.trim()) unsupported("the engine trims new lines, and skips blank ones");
  if (old === text) unsupported("two equal lines do not say which is new");
  if (at.table && position === "after") unsupported("in a cell, a further line asks for a new row");
  const lines = position === "before" ? [text, old] : [old, text];
  if (!getParagraphListInfo(paragraph)) return markdownOf(...lines.map(plain));
  if (position === "before") unsupported("a list item is only added after another");
  return lines.map((line, index) => `${index + 1}. ${markdownOf(plain(line))}`).join("\n");
}
