// The tools that change a document, through an engine.
import { z } from "zod";
import { counted } from "../../base/text.js";
import { changeText } from "../../workflows/audit/sentences.js";
import { changesIn, filterSchema } from "../../workflows/editing/changes.js";
import { wishSchema } from "../../workflows/editing/edits.js";
import { file, output, type Tool, tool } from "./tool.js";

const defaultAuthor = "Agent";

export const writingTools: readonly Tool[] = [
  tool({
    name: "edit",
    description: "Makes tracked edits in turn, all or none. Change as few words as you can.",
    input: z.strictObject({ file, output, edits: z.array(wishSchema.strict()).min(1).max(100) }),
    writes: true,
    run: async ({ file, output, edits }, { folder, editor, author = defaultAuthor, open }) => {
      const date = new Date().toISOString().replace(/:\d\d\.\d+/, ":00");
      folder.write(output, (await editor.edit(open(file), edits, author, date)).bytes);
      return [`Made ${counted(edits.length, "edit")} as ${author}, and wrote ${output}.`];
    },
  }),
  tool({
    name: "resolve",
    description: "Accepts or rejects the pending changes that fit all the filters given, or with none, all.",
    input: z.strictObject({ file, output, decision: z.enum(["accept", "reject"]), ...filterSchema.shape }),
    writes: true,
    run: async (
      { file, output, decision, ...filter },
      { folder, editor, author = defaultAuthor, mayResolve, open },
    ) => {
      const { document, chosen } = await editor.resolve(
        open(file),
        decision,
        filter,
        (each) => each === author || mayResolve(each),
      );
      folder.write(output, document.bytes);
      const left = changesIn(document.view).filter(({ revisions }) => revisions.length > 0);
      return [
        `${decision === "accept" ? "Accepted" : "Rejected"} ${counted(chosen.length, "change")}, and wrote ${output}. Still pending: ${left.length}.`,
        ...chosen.slice(0, 3).map(({ change }) => changeText(change)),
      ];
    },
  }),
];
