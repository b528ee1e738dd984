import { numberingsFor, paragraphFormatsFor, reshapingsAt, runFormatsFor, stylesFor } from "../formats.js";
import type { Kinds } from "./kind.js";
import { formatOf, quoted, settings, wordsFor } from "./words.js";

export const paragraphKinds: Kinds<
  | "split-paragraph"
  | "join-paragraphs"
  | "insert-paragraph"
  | "delete-paragraph"
  | "move-paragraph"
  | "format-paragraph"
  | "format-mark"
  | "format-section"
  | "set-style"
  | "set-numbering"
> = {
  "split-paragraph": {
    shape: "point",
    groups: ["paragraph"],
    noun: "split",
    draw: ({ point, paragraphXml }) => ({ ...point(), ...paragraphXml }),
    samples: ({ point }) => [point],
    phrase: (_, { paragraph, point }) => `splits ${paragraph}${point}`,
  },
  "join-paragraphs": {
    shape: "paragraph",
    groups: ["paragraph"],
    claims: "neighbours",
    noun: "join",
    draw: ({ at }) => ({ at }),
    samples: ({ at }) => [{ at }],
    phrase: (_, { paragraph }) => `joins ${paragraph} with the next`,
  },
  "insert-paragraph": {
    shape: "paragraph",
    groups: ["paragraph"],
    noun: "insertion",
    // A paragraph that ends in its own new mark needs another after it, to rejoin when it is rejected.
    draw: ({ at, position, text, side, runXml, paragraphXml }) => ({
      at,
      position,
      text,
      ...runXml,
      ...(side && paragraphXml),
    }),
    samples: ({ at }) => [
      { at, position: "after", text: "Time is of the essence." },
      { at, position: "before", text: "Time is of the essence." },
    ],
    phrase: ({ text, position }, { paragraph }) => `inserts a new paragraph ${quoted(text)} ${position} ${paragraph}`,
  },
  "delete-paragraph": {
    shape: "paragraph",
    groups: ["paragraph"],
    claims: "neighbours",
    noun: "deletion",
    draw: ({ at }) => ({ at }),
    samples: ({ at }) => [{ at }],
    phrase: (_, { paragraph }) => `deletes ${paragraph}`,
  },
  "move-paragraph": {
    shape: "paragraph",
    groups: ["reach"],
    claims: "neighbours",
    noun: "move",
    draw: ({ at, to }) => ({ at, to: to.paragraph() }),
    samples: ({ at, later }) => [{ at, to: later() }],
    phrase: ({ to }, { paragraph }) => `moves ${paragraph} to before ${wordsFor(to).paragraph}`,
  },
  "format-paragraph": {
    shape: "paragraph",
    groups: ["paragraph", "format"],
    noun: "formatting",
    draw: ({ at, oneOf, paragraph, paragraphXml }) => ({
      at,
      format: oneOf(paragraphFormatsFor(paragraph.mark)),
      ...paragraphXml,
    }),
    samples: ({ at }) => [
      { at, format: { alignment: "center" } },
      { at, format: { spacingAfter: 360 } },
    ],
    phrase: (edit, { paragraph }) => `formats ${paragraph} (${formatOf(edit)})`,
  },
  "format-mark": {
    shape: "paragraph",
    groups: ["layout"],
    noun: "formatting",
    draw: ({ at, oneOf, paragraph, runXml }) => ({ at, format: oneOf(runFormatsFor(paragraph.mark)), ...runXml }),
    samples: ({ at }) => [{ at, format: { bold: true } }],
    phrase: (edit, { paragraph }) => `formats the mark of ${paragraph} (${formatOf(edit)})`,
  },
  "format-section": {
    shape: "section",
    groups: ["layout"],
    stories: "body",
    noun: "formatting",
    draw: ({ at, oneOf, paragraph }) => ({ at, format: oneOf(reshapingsAt(paragraph, "format-section", at)) }),
    samples: ({ at }) => [
      { at, format: { firstPageNumber: 3 } },
      { at, format: { verticalAlignment: "center" } },
    ],
    phrase: ({ format }, { paragraph }) => `formats the section of ${paragraph} (${settings(format)})`,
  },
  "set-style": {
    shape: "paragraph",
    groups: ["layout"],
    noun: "formatting",
    draw: ({ at, oneOf, view, paragraph }) => ({ at, style: oneOf(stylesFor(view, paragraph.mark)) }),
    samples: ({ at }) => [{ at, style: "Quote" }],
    phrase: ({ style }, { paragraph }) => `gives ${paragraph} the style ${quoted(style)}`,
  },
  "set-numbering": {
    shape: "paragraph",
    groups: ["layout"],
    share: 1,
    noun: "formatting",
    draw: ({ at, oneOf, view, paragraph }) => ({ at, ...oneOf(numberingsFor(view, paragraph.mark)) }),
    samples: ({ at }) => [{ at, list: 0, level: 0 }],
    phrase: ({ list }, { paragraph }) =>
      list === undefined ? `takes ${paragraph} out of its list` : `puts ${paragraph} in a list`,
  },
};
