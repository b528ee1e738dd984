// LAWS_THOROUGH=1 takes five seeds, where CI takes one.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { counterpartySave } from "../../../src/engines/counterparty/modelled.js";
import { grade } from "../../../src/workflows/bench/scoring/grade.js";
import { taskFromRedline } from "../../../src/workflows/bench/tasks/from-redline.js";
import { digestOf, exportTask, readTask, writeFiles } from "../../../src/workflows/bench/tasks/task.js";
import { definitions, drawTask, perform, planOf } from "../../../src/workflows/bench/tasks/tasks.js";
import { reader } from "../../support/build.js";
import { scratch, starter } from "../../support/files.js";

const seeds = process.env.LAWS_THOROUGH ? [1, 2, 3, 4, 5] : [1];
const isLarge = ({ id }) => /3000|1000|pages/.test(id);

async function graded(task, files) {
  const folder = scratch();
  writeFiles(folder, { ...task.inputs, ...files });
  const { outcome, reason, score } = await grade(task, folder, join(folder, "kept"));
  return { outcome, reason, score };
}

describe.each(seeds)("with seed %i", (seed) => {
  it.each(definitions.filter((each) => process.env.LAWS_THOROUGH || !isLarge(each)))(
    "$id passes right answers, and no wrong one",
    async ({ id, family }) => {
      const [task, { solution, wrong, alsoRight }] = [await drawTask(id, seed), planOf(id, seed)];
      const { inputs, key } = task;
      const outcomeOf = async (output) => graded(task, { "output.docx": await output });
      expect(reader.read(inputs["input.docx"]).defects.map(({ message }) => message)).toEqual([]);
      expect(await outcomeOf(inputs["input.docx"]), "idle").toMatchObject({ outcome: "failed" });
      expect(await outcomeOf(perform(inputs, wrong)), "wrong").toMatchObject({ outcome: "failed" });
      expect(await graded(task, { "declined.txt": "It is unclear." })).toMatchObject({
        outcome: solution ? "declined" : "passed",
      });
      if (!solution) return;

      const reference = key["reference.docx"];
      const passed = { outcome: "passed", reason: undefined };
      expect(await outcomeOf(reference), "reference").toMatchObject(passed);
      expect(await outcomeOf(counterpartySave(reference, String(seed))), "respelled").toMatchObject(passed);
      if (family === "editing") expect(alsoRight).toBeDefined();
      if (alsoRight) expect(await outcomeOf(perform(inputs, alsoRight)), "second").toMatchObject(passed);
      // A comment is the same whether changes are tracked or not.
      if (solution.some((step) => step.edits?.some(({ kind }) => kind !== "add-comment")))
        expect(await outcomeOf(perform(inputs, solution, "direct")), "untracked").toMatchObject({ outcome: "failed" });
      const damages = [
        ["direct", { kind: "replace-text", in: "Signed for", find: "authorised", text: "junior" }],
        ["tracked", { kind: "insert-text", in: "Signed for", text: " Subject to contract." }],
        ["tracked", { kind: "format-run", in: "Signed for", format: { italic: true } }],
      ];
      for (const [mode, edit] of damages)
        expect(
          await outcomeOf(perform({ "input.docx": reference }, [{ edits: [edit] }], mode)),
          edit.kind,
        ).toMatchObject({ outcome: "failed" });
    },
  );
});

describe("the tasks", () => {
  it("are 29, the same for one seed, and others for another", async () => {
    expect(definitions).toHaveLength(29);
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => drawTask("picture-with-caption", seed)));
    expect([digestOf(again), digestOf(other) === digestOf(first)]).toEqual([digestOf(first), false]);
  });

  it("are the same once exported, and give the agent no answer", async () => {
    const [task, folder] = [await drawTask("compare-versions", 1), scratch()];
    exportTask(folder, task);
    const read = readTask(folder, task.id);
    expect([digestOf(read), Object.keys(read.inputs)]).toEqual([
      digestOf(task),
      ["brief.md", "input.docx", "revised.docx"],
    ]);
  });

  it("fail a right answer if the input was changed, and an output that is no document", async () => {
    const task = await drawTask("edit-footnote", 1);
    const reference = task.key["reference.docx"];
    expect((await graded(task, { "output.docx": reference, "input.docx": reference })).reason).toContain(
      "changed or removed input.docx",
    );
    expect((await graded(task, { "output.docx": "Done!" })).reason).toContain("Cannot read output.docx");
  });

  it("can be made of a real redline, and are then scored by its proposals", async () => {
    const task = await taskFromRedline("real", starter("services-agreement-redline.docx"));
    const { score } = await graded(task, { "output.docx": task.key["reference.docx"] });
    expect(score.reproduced).toBe(task.inputs["brief.md"].toString().match(/^- At /gm).length);
    expect(score).toMatchObject({ proposals: score.reproduced, calledFor: score.made });
    expect(await graded(task, {})).toMatchObject({
      outcome: "failed",
      score: { proposals: score.proposals, reproduced: 0 },
    });
  });
});
