import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { capabilitiesSchema, everyCapability } from "../../../src/base/protocol/capabilities.js";
import { splitCommand } from "../../../src/engines/adapters/command-line.js";
import { send } from "../../../src/engines/engine.js";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { walkthrough } from "../../../src/workflows/adapter-test/walkthrough.js";
import { reader } from "../../support/build.js";
import { laws } from "../../support/cli.js";
import { editPart, scratch } from "../../support/files.js";

const honest = (input, request) => send(referenceEngine, input, request);
const altering = (change) => (input, request) => honest(input, { ...request, ...change(request) });
const alteringEdits = (change) =>
  altering(({ edits }) => ({ edits: edits.map((edit) => ({ ...edit, ...change(edit) })) }));
const retouching = (change) => async (input, request) => {
  const reply = await honest(input, request);
  return reply.status === "ok" ? { ...reply, output: await editPart(reply.output, change) } : reply;
};
const editing = (kind, more = {}) => ({ verbs: ["apply"], edits: [kind], ...more });
const replacing = editing("replace-text");

async function walk(declared, ask) {
  const steps = [];
  for await (const step of walkthrough({ capabilities: capabilitiesSchema.parse(declared) }, ask, reader))
    steps.push(step);
  return steps;
}

describe("the walkthrough", () => {
  it.each([
    [everyCapability, 99],
    [editing("delete-comment", { stories: ["body", "comment"], batch: true }), 2],
    [editing("delete-row", { stories: ["footnote", "header"], batch: true }), 5],
    [editing("join-paragraphs", { stories: ["body", "endnote"], modes: ["direct"], batch: true, dates: true }), 5],
    [{ verbs: ["resolve"] }, 2],
  ])("passes the reference engine without a note, declared as %j", async (declared, count) => {
    const steps = await walk(declared, honest);
    expect(steps).toHaveLength(count);
    expect(steps.filter(({ passed, notes }) => !passed || notes.length > 0)).toEqual([]);
  });

  const firstOccurrence = ({ at }) => {
    const start = [...at.paragraphText.split(at.quote)[0]].length;
    return { at: { ...at, start, end: start + at.quote.length } };
  };
  const careless = async (input, request) => {
    const reply = await honest(input, request);
    return reply.status === "ok" ? reply : { status: "ok", output: input };
  };
  it.each([
    [
      "does nothing",
      replacing,
      async (output) => ({ status: "ok", output }),
      "replace-text, tracked",
      /nothing changed/,
    ],
    [
      "adds no comment",
      editing("add-comment"),
      async (output) => ({ status: "ok", output }),
      "add-comment, tracked",
      /nothing changed/,
    ],
    ["does not track", replacing, altering(() => ({ mode: "direct" })), "replace-text, tracked", /not tracked/],
    [
      "always tracks",
      editing("delete-text", { modes: ["direct"] }),
      altering(() => ({ mode: "tracked" })),
      "delete-text, direct",
      /was tracked/,
    ],
    [
      "takes the first occurrence",
      replacing,
      alteringEdits(firstOccurrence),
      "replace-text, tracked",
      /paragraph 2 of the body is wrong/,
    ],
    [
      "ignores position",
      editing("insert-row"),
      alteringEdits(() => ({ position: "after" })),
      "insert-row, tracked",
      /accepted/,
    ],
    [
      "always makes bold",
      editing("format-run"),
      alteringEdits(() => ({ format: { bold: true } })),
      "format-run, tracked",
      /accepted/,
    ],
    [
      "always centres",
      editing("format-paragraph"),
      alteringEdits(() => ({ format: { alignment: "center" } })),
      "format-paragraph, tracked",
      /accepted/,
    ],
    ["signs as another", replacing, altering(() => ({ author: "Bot" })), "replace-text, tracked", /wrong authors/],
    [
      "uses its own clock",
      { ...replacing, dates: true },
      altering(() => ({ date: "2020-01-01T00:00:00Z" })),
      "dates",
      /date/,
    ],
    [
      "makes one edit of a batch",
      { ...replacing, batch: true },
      altering(({ edits }) => ({ edits: edits.slice(0, 1) })),
      "batch",
      /paragraph 4/,
    ],
    [
      "declines what it declares",
      replacing,
      async () => ({ status: "unsupported", reason: "no" }),
      "replace-text, tracked",
      /take replace-text out/,
    ],
    ["never refuses", replacing, careless, "impossible edit", /cannot be met/],
    [
      "resolves everyone",
      { verbs: ["resolve"], selectors: ["authors"] },
      altering(() => ({ select: { all: true } })),
      "accept authors",
      /rejected/,
    ],
    [
      "accepts on saving",
      { verbs: ["save"] },
      altering(() => ({ verb: "resolve", decision: "accept", select: { all: true } })),
      "save",
      /rejected/,
    ],
    [
      "writes no package",
      { verbs: ["save"] },
      async () => ({ status: "ok", output: Buffer.from("x") }),
      "save",
      /cannot be read/,
    ],
  ])("fails an adapter that %s", async (_, declared, ask, name, problem) => {
    const step = (await walk(declared, ask)).find((each) => each.name === name);
    expect(step.passed).toBe(false);
    expect(step.mismatches[0].problem).toMatch(problem);
  });

  it("only notes a difference that the request is not about, but not a change of wording", async () => {
    const [widened] = await walk(
      replacing,
      retouching((xml) => xml.replace('w:w="12240"', 'w:w="12000"')),
    );
    expect(widened).toMatchObject({ passed: true, notes: [{ got: "12000" }] });
    const [reworded] = await walk(
      replacing,
      retouching((xml) => xml.replace("Signed", "Signed\u200d")),
    );
    expect(reworded.mismatches[0]).toMatchObject({
      expected: '"Signed by both parties."',
      got: '"Signed\\u{200d} by both parties."',
    });
  });
});

describe("laws adapter", () => {
  it.each(["typescript", "python"])(
    "writes a %s adapter for which the next commands succeed, and never overwrites",
    (language) => {
      const cwd = scratch();
      const create = () => laws(["adapter", "new", "mine", "--language", language, "--json"], { cwd });
      const { file, next } = create().json();
      const run = (line, ...more) => laws([...splitCommand(line).slice(1), "--json", ...more], { cwd }).json();
      expect(run(next[0])).toMatchObject({ passed: true, engine: { name: "mine" } });
      const flags = "--seed 1 --lifecycles 5 --workers 1 --consumer none --edit replace-text --edit split-paragraph";
      const summary = run(next[1], ...flags.split(" "));
      expect(summary.verdict).toBe("held");
      expect(summary.edits["replace-text"].applied).toBeGreaterThan(0);

      writeFileSync(join(cwd, file), "my work");
      expect([create().status, readFileSync(join(cwd, file), "utf8")]).toEqual([2, "my work"]);
    },
  );

  it("explains a mismatch and fails, unless that very step is known", () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "idle.mjs"), "export const resolve = (input) => input;");
    const test = (...ids) => {
      const known = ids.map((id) => ({ id, reason: "it is idle" }));
      writeFileSync(join(cwd, "laws.config.json"), JSON.stringify({ engine: "idle.mjs", known }));
      return laws(["adapter", "test"], { cwd });
    };
    expect(test("accept all")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /✗ reject all\n.*nothing changed.*\n +asked +reject everything\n +expected +"Interest runs at four/,
      ),
    });
    expect(test("accept all", "reject all")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("0 of 2 steps passed"),
    });
  });
});
