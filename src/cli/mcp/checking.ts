// The tools with which an agent checks its own work.
import { z } from "zod";
import { differences } from "../../oracles/diff/diff.js";
import { audit } from "../../workflows/audit/audit.js";
import { answersOf, changeText, placeText, verdictText } from "../../workflows/audit/sentences.js";
import { remarkLines } from "../../workflows/audit/terminal.js";
import { changesIn, filterSchema } from "../../workflows/editing/changes.js";
import { paged } from "../../workflows/editing/paragraphs.js";
import { file, offset, type Tool, tool } from "./tool.js";

export const checkingTools: readonly Tool[] = [
  tool({
    name: "audit",
    description:
      "Checks a redline against the file that it was made from: untracked changes, wrong authors, earlier work disturbed, damage.",
    input: z.strictObject({ before: file, after: file, offset }),
    run: async ({ before, after, offset }, { folder, author, policy, mayResolve, open }) => {
      const allowResolve = [...new Set(changesIn(open(before).view).map(({ change }) => change.author))].filter(
        mayResolve,
      );
      const result = await audit({
        before: folder.pathOf(before),
        after: folder.pathOf(after),
        author,
        policy,
        allowResolve,
        consumer: "none",
      });
      return result.documents.flatMap((each) => [
        `${verdictText(each)}. New changes and comments: ${each.proposed.length}. Earlier ones settled: ${each.resolved.length}.`,
        ...answersOf(each, result).flatMap(({ state, text }) => (state === "no" ? text : [])),
        ...(each.problems.length > 0 ? paged(each.problems, offset, (problem) => remarkLines(problem).join("\n")) : []),
        ...each.notes
          .filter(({ rule }) => rule)
          .slice(0, 5)
          .map((note) => `Note:${remarkLines(note).join("\n")}`),
      ]);
    },
  }),
  tool({
    name: "diff",
    description: "Lists where two files differ, with pending changes counted as part of each.",
    input: z.strictObject({ a: file, b: file, offset }),
    run: ({ a, b, offset }, { open }) =>
      paged(
        [...differences(open(a).view, open(b).view, "after-edit")],
        offset,
        (each) => `${each.path.join(" › ")}\n  a: ${each.a}\n  b: ${each.b}`,
      ),
  }),
  tool({
    name: "validate",
    description: "Lists a file's defects. An error can make Word ask to repair it.",
    input: z.strictObject({ file, offset }),
    run: ({ file, offset }, { open }) =>
      paged(
        open(file).defects,
        offset,
        ({ severity, rule, part, place, message }) =>
          `${severity} ${rule}: ${[part, ...place()].join(" › ")}: ${message}`,
      ),
  }),
  tool({
    name: "revisions",
    description: "Lists the pending tracked changes and the comments that fit all the filters given.",
    input: z.strictObject({ file, ...filterSchema.shape, offset }),
    run: ({ file, offset, ...filter }, { open }) =>
      paged(
        changesIn(open(file).view, filter),
        offset,
        ({ number, change }) => `${number}. ${changeText(change)} (${placeText({ ...change, heading: undefined })})`,
      ),
  }),
];
