// The tools with which an agent finds its way in a document, without reading all of it.
import { z } from "zod";
import { changesIn } from "../../workflows/editing/changes.js";
import { foundLines, headingLines, pageLength, paragraphsIn, readLines } from "../../workflows/editing/paragraphs.js";
import { file, offset, type Tool, tool } from "./tool.js";

export const readingTools: readonly Tool[] = [
  tool({
    name: "outline",
    description:
      "Start here. Gives the headings with their paragraph ids, and how many changes and comments each author has.",
    input: z.strictObject({ file, offset }),
    run: ({ file, offset }, { open }) => {
      const { view } = open(file);
      const counts = new Map<string, number>();
      for (const { change } of changesIn(view)) {
        const key = `${change.kind === "comment" ? "Comments" : "Changes"} by ${change.author}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
      return [
        `Paragraphs: ${paragraphsIn(view).length}`,
        ...[...counts].slice(0, pageLength).map((each) => each.join(": ")),
        "Headings:",
        ...headingLines(view, offset),
      ];
    },
  }),
  tool({
    name: "find",
    description:
      "Lists the paragraphs that contain a phrase, in the body, notes, headers and footers. Deleted text is not searched.",
    input: z.strictObject({ file, phrase: z.string().min(1), offset }),
    run: ({ file, phrase, offset }, { open }) => foundLines(open(file).view, phrase, offset),
  }),
  tool({
    name: "read",
    description: "Gives some paragraphs, with pending insertions as {+so+} and deletions as {-so-}.",
    input: z.strictObject({
      file,
      from: z.string().describe("A paragraph's id, or a phrase that no other has"),
      count: z.number().int().min(1).max(pageLength).default(5),
    }),
    run: ({ file, from, count }, { open }) => readLines(open(file).view, from, count),
  }),
];
