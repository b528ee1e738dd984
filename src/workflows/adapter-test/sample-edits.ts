import { mapAddresses } from "../../base/protocol/edit-fields.js";
import type { Address, Edit, EditableStory, EditKind } from "../../base/protocol/edits.js";
import { addressOf } from "../../generators/programs/place-edits.js";
import { editableSections } from "../../oracles/view/boxes.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import type { Section } from "../../oracles/view/sections.js";
import type { View } from "../../oracles/view/view.js";
import { type Spot, spots } from "./plain-document.js";

const dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const question = "Is this agreed?";

/** The edits that need something which the plain document lacks, and the edit that puts it there. */
export const preparations: Partial<Record<EditKind, EditKind>> = {
  "reply-comment": "add-comment",
  "delete-comment": "add-comment",
  "delete-note": "insert-note",
  "delete-hyperlink": "insert-hyperlink",
  "delete-image": "insert-image",
  "delete-field": "insert-field",
  "delete-control": "insert-control",
};
export const preparer = "Ann";

/** The forms of one kind of edit at one spot, the plainest first. */
export function editsAt(view: View, story: EditableStory, kind: EditKind, [number, word]: Spot): [Edit, ...Edit[]] {
  const section = editableSections(view).find((each) => each.story.kind === story) as Section;
  const paragraph = outlineOf(section.story)[number] as Paragraph;
  const start = [...paragraph.text.slice(0, paragraph.text.lastIndexOf(word))].length;
  const point = addressOf(section, paragraph, start, start);
  const range = addressOf(section, paragraph, start, start + word.length);
  const at = addressOf(section, paragraph, 0, paragraph.length);
  const here = { at: point, attach: "previous" } as const;
  const later = (end?: number): Address => {
    const target = outlineOf(section.story)[number + 2] as Paragraph;
    return addressOf(section, target, 0, end ?? target.length);
  };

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
    case "move-text":
      return [{ kind, at: range, to: later(0), attach: "next" }];
    case "move-paragraph":
      return [{ kind, at, to: later() }];
    case "delete-range":
      return [{ kind, at: addressOf(section, paragraph, start, paragraph.length), to: later("Either ".length) }];
    case "add-comment":
      return [{ kind, at: range, text: question }];
    case "reply-comment":
    case "delete-comment": {
      const id = editableSections(view).find((each) => each.story.kind === "comment")?.story.id ?? "";
      const target = { at, index: 0, comment: { id, author: preparer, text: question } };
      return [kind === "reply-comment" ? { kind, ...target, text: "It is." } : { kind, ...target }];
    }
    case "insert-note":
      return [
        { kind, ...here, type: "footnote", text: "Working days." },
        { kind, ...here, type: "endnote", text: "Working days." },
      ];
    case "insert-hyperlink":
      return [{ kind, ...here, text: "the agreed ", url: "https://example.com/terms" }];
    case "insert-image":
      return [{ kind, ...here, png: dot, width: 127000, height: 127000 }];
    case "insert-field":
      return [{ kind, ...here, instruction: " PAGE ", text: "1" }];
    case "insert-control":
      return [{ kind, ...here, tag: "term", text: "about " }];
    case "insert-toc":
      return [{ kind, at, instruction: " TOC ", entries: ["Payment", "Delivery"] }];
    case "insert-table":
      return [{ kind, at, rows: [["Folders", "12 dozen"]] }];
    case "insert-column":
      return [
        { kind, at, position: "after", cells: ["white", "black", "steel"] },
        { kind, at, position: "before", cells: ["white", "black", "steel"] },
      ];
    case "format-table":
      return [
        { kind, at, format: { alignment: "center" } },
        { kind, at, format: { shading: "EEEEEE" } },
      ];
    case "format-row":
      return [
        { kind, at, format: { cantSplit: true } },
        { kind, at, format: { height: 480 } },
      ];
    case "format-cell":
      return [
        { kind, at, format: { shading: "EEEEEE" } },
        { kind, at, format: { verticalAlignment: "center" } },
      ];
    case "format-section":
      return [
        { kind, at, format: { firstPageNumber: 3 } },
        { kind, at, format: { verticalAlignment: "center" } },
      ];
    case "format-mark":
      return [{ kind, at, format: { bold: true } }];
    case "set-style":
      return [{ kind, at, style: "Quote" }];
    case "set-numbering":
      return [{ kind, at, list: 0, level: 0 }];
    case "delete-note":
    case "delete-hyperlink":
    case "delete-image":
    case "delete-field":
    case "delete-control":
      return [{ kind, at, index: 0 }];
    case "join-paragraphs":
    case "delete-paragraph":
    case "delete-row":
    case "delete-table":
    case "delete-column":
    case "merge-cells":
      return [{ kind, at }];
  }
}

/** Text edits also go where a careless address would lead astray. */
export function spotsFor(kind: EditKind): [Spot, ...Spot[]] {
  if (kind.endsWith("-row")) return [spots.secondRow, spots.lastRow];
  if (kind !== "insert-table" && /-(table|column|cells?)$/.test(kind)) return [spots.secondRow];
  return kind.endsWith("-text") && kind !== "move-text"
    ? [spots.plain, spots.repeated, spots.afterEmoji]
    : [spots.plain];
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
