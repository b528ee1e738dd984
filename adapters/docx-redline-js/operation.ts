import {
  findContainingWordElement,
  getDocumentParagraphNodes,
  getParagraphListInfo,
  getParagraphText,
  preprocessMarkdown,
  sanitizeAiResponse,
  type XmlNode,
} from "@ansonlai/docx-redline-js";
import { matchListMarker } from "@ansonlai/docx-redline-js/pipeline/list-markers.js";
import type { Operation } from "@ansonlai/docx-redline-js/services/standalone-operation-runner.js";
import type { Address, Edit } from "docx-laws";
import { Declined, unsupported } from "./declined.ts";

type EditOf<Kind> = Extract<Edit, { kind: Kind }>;

/** The engine takes no edits. It takes a paragraph and the markdown that it should become, and finds the difference. */
export function operationFor(document: XmlNode, edit: Edit): Operation {
  const paragraphs = getDocumentParagraphNodes(document);
  const paragraph = locate(paragraphs, edit.at);
  const target = {
    type: "redline",
    target: getParagraphText(paragraph),
    targetRef: paragraphs.indexOf(paragraph) + 1,
  } as const;
  if (edit.kind === "delete-row") return { ...target, modified: tableWithoutRow(paragraph) };
  if (edit.kind === "insert-paragraph") return { ...target, modified: withNewParagraph(paragraph, edit) };

  checkRewritable(paragraph);
  const characters = [...edit.at.paragraphText];
  const before = characters.slice(0, edit.at.start).join("");
  const after = characters.slice(edit.at.end).join("");
  switch (edit.kind) {
    case "insert-text":
    case "replace-text":
      return { ...target, modified: lines(before + edit.text + after) };
    case "delete-text":
      return { ...target, modified: lines(before + after) };
    case "format-run":
      lines(edit.at.paragraphText);
      return { ...target, modified: before + tagged(edit) + after };
    case "split-paragraph":
      if (findContainingWordElement(paragraph, "tc")) unsupported("in a cell, a new line asks for a new row");
      return { ...target, modified: lines(before, after) };
    case "join-paragraphs":
    case "delete-paragraph": {
      const next = followingParagraph(paragraph);
      const kept = edit.kind === "join-paragraphs" ? edit.at.paragraphText : "";
      return { ...target, targetEndRef: paragraphs.indexOf(next) + 1, modified: lines(kept + getParagraphText(next)) };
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
  // It reads only w:t when it looks for a paragraph.
  const asRead = (text: string): string => text.replace(/[\t\n]/g, "");
  const text = asRead(getParagraphText(paragraph));
  if (text === asRead(at.paragraphText)) return paragraph;
  if (!text.includes(asRead(at.quote))) throw new Declined("refused", "the quote is not in that paragraph");
  return unsupported("the engine reads the paragraph's text differently");
}

function holds(node: XmlNode, ...names: string[]): boolean {
  return names.some((name) => node.getElementsByTagName(name).length > 0);
}

function children(node: XmlNode, name: string): XmlNode[] {
  return [...node.childNodes].filter((child) => child.nodeName === name);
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
  if (holds(next, "w:tab", "w:br", "w:cr", "w:noBreakHyphen", "w:txbxContent")) {
    unsupported("the engine does not give the whole text of the next paragraph");
  }
  return next;
}

/** One line for each paragraph. The engine's markdown has no escapes, so text that looks like markup cannot be sent. */
function lines(...texts: string[]): string {
  if (texts.some((text) => text.includes("\n"))) unsupported("a new line means a new paragraph, not a line break");
  const markdown = texts.join("\n");
  const allowZeroSpaceAfterMarker = texts.length > 1;
  const isList = texts.some((text) => matchListMarker(text, { allowZeroSpaceAfterMarker }));
  if (isList || preprocessMarkdown(sanitizeAiResponse(markdown)).cleanText !== markdown) {
    unsupported("the text would be read as markdown");
  }
  return markdown;
}

const tags: Record<string, string> = { bold: "b", italic: "i", underline: "u", strike: "s" };

function tagged({ at, format }: EditOf<"format-run">): string {
  return Object.entries(format).reduce((text, [property, value]) => {
    const tag = value === true && tags[property];
    return tag ? `<${tag}>${text}</${tag}>` : unsupported("markdown only adds bold, italic, underline and strike");
  }, at.quote);
}

function withNewParagraph(paragraph: XmlNode, { at, position, text }: EditOf<"insert-paragraph">): string {
  checkRewritable(paragraph);
  const old = getParagraphText(paragraph);
  if (!old.trim() || !text || text !== text.trim()) unsupported("the engine trims new lines, and skips blank ones");
  if (old === text) unsupported("two equal lines do not say which is new");
  if (at.table && position === "after") unsupported("in a cell, a further line asks for a new row");
  if (!getParagraphListInfo(paragraph)) return position === "before" ? lines(text, old) : lines(old, text);
  if (position === "before") unsupported("a list item is only added after another");
  return `1. ${lines(old)}\n2. ${lines(text)}`;
}

/** Tables are compared row by row from the top, so leaving out any other row would rewrite those below it. */
function tableWithoutRow(paragraph: XmlNode): string {
  const table = findContainingWordElement(paragraph, "tbl");
  const rows = table ? children(table, "w:tr") : [];
  if (!table || rows.length < 2 || rows.pop() !== findContainingWordElement(paragraph, "tr")) {
    return unsupported("a markdown table can only lose the last of several rows");
  }
  const cells = rows.map((row) => children(row, "w:tc"));
  const isPlain = (cell: XmlNode): boolean =>
    cell.getElementsByTagName("w:p").length === 1 && /^[^\s|]([^|]*[^\s|])?$/.test(getParagraphText(cell));
  if (!cells.flat().every(isPlain) || holds(table, "w:gridSpan", "w:vMerge", "w:tab", "w:br", "w:fldChar", "w:sdt")) {
    unsupported("the table cannot be written as markdown");
  }
  const [header = [], ...body] = cells.map((row) => row.map((cell) => lines(getParagraphText(cell))));
  return [header, header.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
