import { addressOf } from "../../generators/place-edits.js";
import { editableSections } from "../../generators/sites.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import type { Section } from "../../oracles/view/sections.js";
import type { View } from "../../oracles/view/view.js";
import type { Edit, EditableStory, EditKind } from "../../protocol/edits.js";
import { type Spot, spots } from "./plain-document.js";

/** The forms of one kind of edit at one spot, the plainest first. */
export function editsAt(view: View, story: EditableStory, kind: EditKind, [number, word]: Spot): [Edit, ...Edit[]] {
  const section = editableSections(view).find((each) => each.story.kind === story) as Section;
  const paragraph = outlineOf(section.story)[number] as Paragraph;
  const start = [...paragraph.text.slice(0, paragraph.text.lastIndexOf(word))].length;
  const point = addressOf(section, paragraph, start, start);
  const range = addressOf(section, paragraph, start, start + word.length);
  const at = addressOf(section, paragraph, 0, paragraph.length);

  switch (kind) {
    case "insert-text":
      return [{ kind, at: point, attach: "previous", text: "agreed " }];
    case "split-paragraph":
      return [{ kind, at: point, attach: "previous" }];
    case "delete-text":
      return [{ kind, at: range }];
    case "replace-text":
      return [{ kind, at: range, text: "sixty" }];
    case "format-run": {
      const others = [{ italic: true }, { color: "C00000" }, { halfPoints: 28 }];
      return [{ kind, at: range, format: { bold: true } }, ...others.map((format) => ({ kind, at: range, format }))];
    }
    case "format-paragraph":
      return [
        { kind, at, format: { alignment: "center" } },
        { kind, at, format: { spacingAfter: 360 } },
      ];
    case "insert-paragraph":
      return [
        { kind, at, position: "after", text: "Time is of the essence." },
        { kind, at, position: "before", text: "Time is of the essence." },
      ];
    case "insert-row":
      return [
        { kind, at, position: "after", cells: ["Folders", "12 dozen"] },
        { kind, at, position: "before", cells: ["Folders", "12 dozen"] },
      ];
    case "join-paragraphs":
    case "delete-paragraph":
    case "delete-row":
      return [{ kind, at }];
  }
}

/** Text edits also go where a careless address would lead astray. */
export function spotsFor(kind: EditKind): [Spot, ...Spot[]] {
  if (kind.endsWith("-row")) return [spots.secondRow, spots.lastRow];
  return kind.endsWith("-text") ? [spots.plain, spots.repeated, spots.afterEmoji] : [spots.plain];
}

/** The same edit of a paragraph that is not there, whichever form of the address an engine goes by. */
export function misplaced(edit: Edit): Edit {
  const text = "words that this document lacks";
  const { story, part, note, table } = edit.at;
  const [start, end] = edit.at.quote ? [0, text.length] : [5, 5];
  const words = {
    paragraphText: text,
    quote: text.slice(start, end),
    prefix: text.slice(0, start),
    suffix: text.slice(end),
  };
  return {
    ...edit,
    at: { story, part, note, paragraph: 99, start, end, ...words, table: table && { ...table, index: 99 } },
  };
}

/** An edit in a few plain words. */
export function describeEdit(edit: Edit): string {
  const { quote, prefix, story, paragraph } = edit.at;
  const where = `paragraph ${paragraph} of the ${story}`;
  const quoted = `"${quote}" in ${where}`;
  switch (edit.kind) {
    case "insert-text":
      return `insert "${edit.text}" after "${prefix}" in ${where}`;
    case "split-paragraph":
      return `split ${where} after "${prefix}"`;
    case "delete-text":
      return `delete ${quoted}, from offset ${edit.at.start}`;
    case "replace-text":
      return `replace ${quoted}, from offset ${edit.at.start}, with "${edit.text}"`;
    case "format-run":
      return `give ${quoted} the format ${JSON.stringify(edit.format)}`;
    case "format-paragraph":
      return `give ${where} the format ${JSON.stringify(edit.format)}`;
    case "insert-paragraph":
      return `insert a paragraph ${edit.position} ${where}`;
    case "insert-row":
      return `insert a row ${edit.position} the one that holds ${where}`;
    case "join-paragraphs":
      return `join ${where} to the next`;
    case "delete-paragraph":
      return `delete ${where}`;
    case "delete-row":
      return `delete the row that holds ${where}`;
  }
}
