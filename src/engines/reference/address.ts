import type { Address } from "../../protocol/edits.js";
import { type Archive, type PartName, sameName } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { contentOf, textOf } from "../ooxml/runs.js";
import { inlineContainers, wordNames } from "../ooxml/vocabulary.js";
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
const partTypes = {
  body: "officeDocument",
  header: "header",
  footer: "footer",
  footnote: "footnotes",
  endnote: "endnotes",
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

/** Finds the paragraph of an address, and refuses unless all that the address says of it is true. */
export async function findParagraph(
  archive: Archive,
  parts: readonly PartName[],
  at: Address,
): Promise<{ root: Node; paragraph: Node }> {
  const part = parts.find(({ name, type }) => sameName(name, at.part) && type === partTypes[at.story]);
  if (!part) throw new Refusal(`${at.part} is not a ${at.story} part of this document`);
  const root = await archive.edit(part.name);
  const story = at.story.endsWith("note")
    ? root.elements.find((note) => note.get("id") === at.note && (note.get("type") ?? "normal") === "normal")
    : root;
  if (!story) throw new Refusal(`there is no ${at.story} with the id ${at.note}`);

  const paragraph = story.descendants(({ name }) => blockContainers.has(name)).filter(({ name }) => name === "w:p")[
    at.paragraph
  ];
  if (!paragraph) throw new Refusal(`the ${at.story} has no paragraph ${at.paragraph}`);
  const characters = glyphsOf(paragraph).flatMap((glyphs) => glyphs.characters);
  if (characters.join("") !== at.paragraphText)
    throw new Refusal(`paragraph ${at.paragraph} does not have the given text`);
  if (at.start > at.end || at.end > characters.length)
    throw new Refusal(`the range ${at.start} to ${at.end} is not inside the paragraph`);
  if (characters.slice(at.start, at.end).join("") !== at.quote)
    throw new Refusal("the quote is not the text of the range");
  return { root, paragraph };
}
