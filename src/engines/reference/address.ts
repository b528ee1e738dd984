import type { Address, EditableStory } from "../../base/protocol/edits.js";
import { type Archive, type PartName, sameName } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { contentOf, textOf } from "../ooxml/runs.js";
import { inlineContainers, isTextBox, wordNames, wrappers } from "../ooxml/vocabulary.js";
import { Refusal } from "./refusal.js";

/** A child of a run that adds to its paragraph's text. */
export interface Glyphs {
  readonly node: Node;
  readonly characters: readonly string[];
}

const blockContainers = wordNames("body tbl tr tc sdt sdtContent customXml");
const symbols: Record<string, string> = {
  "w:tab": "\t",
  "w:br": "\n",
  "w:cr": "\n",
  "w:noBreakHyphen": "\u2011",
  "w:softHyphen": "\u00ad",
};
const partTypes: Record<EditableStory, readonly string[]> = {
  body: ["officeDocument"],
  header: ["header"],
  footer: ["footer"],
  footnote: ["footnotes"],
  endnote: ["endnotes"],
  comment: ["comments"],
  "text-box": ["officeDocument", "header", "footer"],
};

export function glyphsOf(paragraph: Node): Glyphs[] {
  const runs = paragraph.descendants(
    ({ name }) => inlineContainers.has(name) || name === "w:ins" || name === "w:moveTo",
  );
  return runs
    .filter(({ name }) => name === "w:r")
    .flatMap(contentOf)
    .flatMap((node) => {
      const isPlain = (node.get("type") ?? "textWrapping") === "textWrapping";
      const text = node.name === "w:t" ? textOf(node) : isPlain && symbols[node.name];
      return text ? [{ node, characters: [...text] }] : [];
    });
}

/** A paragraph's runs, their children and what holds them, in document order. */
export function inlinesOf(paragraph: Node): Node[] {
  return paragraph.descendants(({ name }) => name === "w:r" || inlineContainers.has(name) || wrappers.has(name));
}

/** The thing that an edit's `index` names. */
export function nthInline(paragraph: Node, index: number, what: string, isOne: (node: Node) => boolean): Node {
  const found = inlinesOf(paragraph).filter(isOne)[index];
  if (!found) throw new Refusal(`the paragraph has no ${what} ${index}`);
  return found;
}

export function paragraphsIn(story: Node): Node[] {
  return story.descendants(({ name }) => blockContainers.has(name)).filter(({ name }) => name === "w:p");
}

export interface Found {
  readonly part: string;
  readonly root: Node;
  /** The paragraph, and then its copies in the fallback of a text box. */
  readonly paragraphs: readonly Node[];
}

/** Finds the paragraph of an address, and refuses unless all that the address says of it is true. */
export async function findParagraph(archive: Archive, parts: readonly PartName[], at: Address): Promise<Found> {
  const part = parts.find(({ name, type }) => sameName(name, at.part) && partTypes[at.story].includes(type));
  if (!part) throw new Refusal(`${at.part} is not a ${at.story} part of this document`);
  const root = await archive.edit(part.name);
  return { part: part.name, root, paragraphs: storiesAt(root, at).map((story) => paragraphAt(story, at)) };
}

function storiesAt(root: Node, at: Address): Node[] {
  if (at.story === "text-box") return textBoxAt(root, at.box ?? -1);
  if (!at.story.endsWith("note") && at.story !== "comment") return [root];
  const story = root.elements.find((note) => note.get("id") === at.note && (note.get("type") ?? "normal") === "normal");
  if (!story) throw new Refusal(`there is no ${at.story} with the id ${at.note}`);
  return [story];
}

function textBoxAt(root: Node, index: number): Node[] {
  const boxesIn = (holder: Node | undefined): Node[] =>
    holder?.descendants((node) => !isTextBox(node) && node.name !== "x:Fallback").filter(isTextBox) ?? [];
  const box = boxesIn(root)[index];
  if (!box) throw new Refusal(`there is no text box ${index}`);
  const choices = box.ancestors().filter(({ name }) => name === "x:Choice");
  const copies = choices.flatMap(
    (choice) => boxesIn(choice.parent?.child("x:Fallback"))[boxesIn(choice).indexOf(box)] ?? [],
  );
  return [box, ...copies];
}

function paragraphAt(story: Node, at: Address): Node {
  const paragraph = paragraphsIn(story)[at.paragraph];
  if (!paragraph) throw new Refusal(`the ${at.story} has no paragraph ${at.paragraph}`);
  const characters = glyphsOf(paragraph).flatMap((glyphs) => glyphs.characters);
  if (characters.join("") !== at.paragraphText)
    throw new Refusal(`paragraph ${at.paragraph} does not have the given text`);
  if (at.start > at.end || at.end > characters.length)
    throw new Refusal(`the range ${at.start} to ${at.end} is not inside the paragraph`);
  if (characters.slice(at.start, at.end).join("") !== at.quote)
    throw new Refusal("the quote is not the text of the range");
  return paragraph;
}
