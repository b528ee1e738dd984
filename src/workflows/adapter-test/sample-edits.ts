import { mapAddresses } from "../../base/protocol/edit-fields.js";
import type { Address, Edit, EditableStory, EditKind } from "../../base/protocol/edits.js";
import { kindNamed } from "../../generators/programs/kinds/kinds.js";
import { addressOf } from "../../generators/programs/place-edits.js";
import { editableSections } from "../../oracles/view/boxes.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import type { Section } from "../../oracles/view/sections.js";
import type { View } from "../../oracles/view/view.js";
import { type Spot, spots } from "./plain-document.js";

/** For an edit of a thing that the plain document lacks, the edit that puts one there. */
export function preparationFor(kind: EditKind): EditKind | undefined {
  const { shape, suppliedBy } = kindNamed(kind);
  return shape === "thing" ? suppliedBy : undefined;
}
export const preparer = "Ann";

/** The forms of one kind of edit at one spot, the plainest first. */
export function editsAt(view: View, story: EditableStory, kind: EditKind, [number, word]: Spot): [Edit, ...Edit[]] {
  const section = editableSections(view).find((each) => each.story.kind === story) as Section;
  const paragraph = outlineOf(section.story)[number] as Paragraph;
  const start = [...paragraph.text.slice(0, paragraph.text.lastIndexOf(word))].length;
  const id = editableSections(view).find((each) => each.story.kind === "comment")?.story.id ?? "";
  const samples = kindNamed(kind).samples({
    at: addressOf(section, paragraph, 0, paragraph.length),
    point: { at: addressOf(section, paragraph, start, start), attach: "previous" },
    range: addressOf(section, paragraph, start, start + word.length),
    rest: addressOf(section, paragraph, start, paragraph.length),
    later: (end) => {
      const target = outlineOf(section.story)[number + 2] as Paragraph;
      return addressOf(section, target, 0, end ?? target.length);
    },
    comment: { id, author: preparer, text: "Is this agreed?" },
  });
  return samples.map((sample) => ({ kind, ...sample })) as [Edit, ...Edit[]];
}

/** Text edits also go where a careless address would lead astray. */
export function spotsFor(kind: EditKind): [Spot, ...Spot[]] {
  const { shape, groups } = kindNamed(kind);
  if (shape === "row") return [spots.secondRow, spots.lastRow];
  if (shape === "table" || shape === "cell") return [spots.secondRow];
  return groups.includes("text") ? [spots.plain, spots.repeated, spots.afterEmoji] : [spots.plain];
}

/** The same edit of a paragraph that is not there, whichever form of the address an engine goes by. */
export function misplaced(edit: Edit): Edit {
  return mapAddresses(edit, nowhere);
}

function nowhere({ story, part, note, box, table, quote }: Address): Address {
  const text = "words that this document lacks";
  const [start, end] = quote ? [0, text.length] : [5, 5];
  const words = {
    paragraphText: text,
    quote: text.slice(start, end),
    prefix: text.slice(0, start),
    suffix: text.slice(end),
  };
  return { story, part, note, box, paragraph: 99, start, end, ...words, table: table && { ...table, index: 99 } };
}
