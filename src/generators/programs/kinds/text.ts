import { runFormatsFor } from "../formats.js";
import type { Span } from "../survey.js";
import type { Kinds } from "./kind.js";
import { formatOf, quoted, wordsFor } from "./words.js";

export const textKinds: Kinds<
  "insert-text" | "delete-text" | "replace-text" | "format-run" | "move-text" | "delete-range"
> = {
  "insert-text": {
    shape: "point",
    groups: ["text"],
    stories: "all",
    noun: "insertion",
    draw: ({ point, text, runXml }) => ({ ...point(), text, ...runXml }),
    samples: ({ point }) => [{ ...point, text: "agreed " }],
    phrase: ({ text }, { point, place }) => `inserts ${quoted(text)}${point}${place}`,
  },
  "delete-text": {
    shape: "range",
    groups: ["text"],
    stories: "all",
    noun: "deletion",
    draw: ({ range }) => ({ at: range() }),
    samples: ({ range }) => [{ at: range }],
    phrase: (_, { quote, place }) => `deletes ${quote}${place}`,
  },
  "replace-text": {
    shape: "range",
    groups: ["text"],
    stories: "all",
    noun: "replacement",
    draw: ({ range, text, runXml }) => ({ at: range(), text, ...runXml }),
    samples: ({ range }) => [{ at: range, text: "sixty" }],
    phrase: ({ text }, { quote, place }) => `replaces ${quote} with ${quoted(text)}${place}`,
  },
  "format-run": {
    shape: "range",
    groups: ["format"],
    stories: "all",
    noun: "formatting",
    draw: ({ range, oneOf, span, runXml }) => ({
      at: range(),
      format: oneOf(runFormatsFor((span as Span).token)),
      ...runXml,
    }),
    samples: ({ range }) =>
      [{ bold: true }, { italic: true }, { color: "C00000" }, { halfPoints: 28 }].map((format) => ({
        at: range,
        format,
      })),
    phrase: (edit, { quote, place }) => `formats ${quote}${place} (${formatOf(edit)})`,
  },
  "move-text": {
    shape: "range",
    groups: ["reach"],
    noun: "move",
    draw: ({ movableRange, to }) => {
      const { at, attach } = to.point();
      return { at: movableRange(), to: at, attach };
    },
    samples: ({ range, later }) => [{ at: range, to: later(0), attach: "next" }],
    phrase: ({ to }, { quote, place }) => `moves ${quote}${place} into ${wordsFor(to).paragraph}${wordsFor(to).point}`,
  },
  "delete-range": {
    shape: "range",
    groups: ["reach"],
    claims: "neighbours",
    noun: "deletion",
    draw: ({ to }) => to.rangeFromSite(),
    samples: ({ rest, later }) => [{ at: rest, to: later("Either ".length) }],
    phrase: ({ to }, { quote, place }) =>
      `deletes from ${quote}${place} to ${quoted(to.quote, "end")} in a later paragraph`,
  },
};
