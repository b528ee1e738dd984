import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { AdapterProcess } from "../../../src/engines/adapters/adapter-process.js";
import { chooseEngine } from "../../../src/engines/adapters/choose.js";
import {
  del,
  field,
  footnote,
  ins,
  lines,
  noteReference,
  open,
  p,
  pack,
  r,
  reader,
  seller,
} from "../../support/build.js";
import { laws } from "../../support/cli.js";
import { scratch, starterFolder } from "../../support/files.js";
import { applying } from "../../support/requests.js";

afterEach(() => vi.unstubAllEnvs());

function standIn(mood = "") {
  const log = join(scratch(), "log");
  const env = {
    LAWS_WINDOWS_PYTHON: "python3",
    PYTHONPATH: shipped("test", "support", "word-stand-in"),
    STAND_IN_LOG: log,
    STAND_IN_MOOD: mood,
    WSL_DISTRO_NAME: undefined,
  };
  const events = (kind) =>
    (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [])
      .map((line) => JSON.parse(line))
      .filter(({ event }) => event === kind);
  return { env, events };
}

function word(mood = "", more = {}) {
  const { env, events } = standIn(mood);
  for (const [name, value] of Object.entries({ ...env, ...more })) vi.stubEnv(name, value);
  const adapter = new AdapterProcess(chooseEngine({ engine: "word" }), { timeoutMs: 60_000, memoryMb: 2048 });
  onTestFinished(async () => {
    await adapter.close();
    expect(events("trap")).toEqual([]);
    // It ends each Word that it started, and ties each to its own life first.
    const [started, bound, ended] = ["start", "bound", "quit"].map((kind) => events(kind).map((each) => each.word));
    expect([bound, ended]).toEqual([started, started]);
  });
  return { adapter, events };
}

const damaged = p(r("a", "<w:highlight/>"));
const save = { verb: "save" };

describe("the adapter for Word, against a stand-in", () => {
  it("refuses a file that needs repair, and gives the next one to a new Word", async () => {
    const { adapter, events } = word();
    expect(await adapter.hello()).toMatchObject({ name: "word", version: "16.0.0" });
    const replies = [];
    for (const body of [p("a"), p("b"), damaged, p("c")]) replies.push(await adapter.ask(await pack(body), save));
    expect(replies.map(({ status }) => status)).toEqual(["ok", "ok", "refused", "ok"]);
    expect(events("start")).toHaveLength(3);
  });

  it("does not start with a Word that repairs in silence", async () => {
    await expect(word("repairs-in-silence").adapter.hello()).rejects.toThrow(/known to need repair/);
  });

  it("does not blame the file for an error that says nothing about it", async () => {
    expect((await word("asks-for-passwords").adapter.ask(await pack(p("a")), save)).status).toBe("unsupported");
  });

  const redline = (buyers, sellers) => ({
    body: p("a", buyers, sellers, buyers, noteReference()),
    footnotes: footnote(1, p("n", buyers, sellers)),
  });
  it.each([
    ["accept", { all: true }, redline("b", "")],
    ["reject", { all: true }, redline("", "c")],
    ["accept", { authors: ["Buyer"] }, redline("b", seller.del("c"))],
  ])("can %s %j in every story", async (decision, select, expected) => {
    const reply = await word().adapter.ask(await pack(redline(ins("b"), seller.del("c"))), {
      verb: "resolve",
      decision,
      select,
    });
    expect(lines((await open(expected)).view, reader.read(reply.output).view)).toEqual([]);
  });

  const contract = p("First") + p("The ", del("old "), field("REF x", "fee"), " is due");
  const lead = "First\rThe old REF x";
  it.each([
    [{ kind: "delete-text", at: [1, 8, 10] }, [["Delete", `${lead}fee `, "is"]]],
    [{ kind: "insert-text", at: [1, 4], text: "x", attach: "previous" }, [["InsertAfter", "First\rThe ", ""]]],
    [{ kind: "insert-text", at: [1, 4], text: "x", attach: "next" }, [["InsertBefore", lead, ""]]],
    [
      { kind: "replace-text", at: [0, 1, 3], text: "x" },
      [
        ["InsertAfter", "F", "ir"],
        ["Delete", "F", "ir"],
      ],
    ],
    [{ kind: "format-run", at: [0, 0, 5], format: { bold: true } }, [["Bold", "", "First"]]],
    [{ kind: "split-paragraph", at: [0, 2] }, [["InsertParagraph", "Fi", ""]]],
    [{ kind: "join-paragraphs", at: [0] }, [["Delete", "First", "\r"]]],
    [{ kind: "delete-paragraph", at: [0] }, [["Delete", "", "First\r"]]],
    [{ kind: "insert-paragraph", at: [0], text: "x", position: "after" }, [["InsertAfter", "", "First"]]],
  ])("makes %j at its site, where Word counts more characters", async (edit, calls) => {
    const { adapter, events } = word();
    const input = await open(contract);
    const reply = await adapter.ask(input.bytes, applying(input.view, edit));
    expect(events("edit")).toMatchObject(
      calls.map(([call, before, selected]) => ({ call, before, selected, author: "Counsel", tracked: true })),
    );
    // The stand-in edits nothing, so this shows that marking the site leaves no trace.
    expect(lines(input.view, reader.read(reply.output).view)).toEqual([]);
  });

  it("compares two documents into a third", async () => {
    const { adapter, events } = word();
    const request = { verb: "compare", author: "Counsel", date: "2024-01-03T10:00:00Z", edits: [] };
    expect((await adapter.ask(await pack(p("a")), request, await pack(p("b")))).status).toBe("ok");
    expect(events("compare")).toMatchObject([{ author: "Counsel", same: false }]);
  });

  it("is given the paths that Windows sees, under WSL", async () => {
    const folder = scratch();
    // Here Windows sees the Linux root through a link.
    writeFileSync(join(folder, "wslpath"), `#!/bin/sh\nln -sfn / ${folder}/share\necho "${folder}/share$2"\n`, {
      mode: 0o755,
    });
    const { adapter } = word("", { WSL_DISTRO_NAME: "Debian", PATH: `${folder}:${process.env.PATH}` });
    expect(chooseEngine({ engine: "word" }).command.at(-1)).toBe(`${folder}/share/`);
    expect((await adapter.ask(await pack(p("a")), save)).status).toBe("ok");
  });

  it("says what it needs where there is no Word", () => {
    const { status, stderr } = laws(["check", "--consumer", "word"], { env: { LAWS_WINDOWS_PYTHON: "python3" } });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/needs Windows or WSL.*pip install pywin32/)]);
  });
});

describe("an adapter as the consumer", () => {
  const check = (args, env = {}) =>
    laws(
      [
        "check",
        "--corpus",
        starterFolder,
        "--seed",
        "1",
        "--lifecycles",
        "1",
        "--workers",
        "1",
        "--consumer-sample",
        "1",
        "--no-shrink",
        "--json",
        "--out",
        join(scratch(), "run"),
        ...args,
      ],
      { env },
    );
  const lawIn = (run) => run.json().laws.consumer;

  it("holds where it saves every result", () => {
    const run = check(["--consumer", "reference"]);
    expect([run.status, lawIn(run).violated]).toEqual([0, 0]);
    expect(lawIn(run).held).toBeGreaterThan(0);
  });

  it("counts each result that Word would ask to repair", () => {
    const engine = join(scratch(), "engine.ts");
    writeFileSync(
      engine,
      `import { engineOver, send } from "${shipped("dist", "engines", "engine.js")}";
      import { referenceEngine } from "${shipped("dist", "engines", "reference", "reference.js")}";
      import { createRequire } from "node:module";
      const JSZip = createRequire("${shipped("package.json")}")("jszip");
      const capabilities = { ...referenceEngine.capabilities, verbs: ["save", "apply", "resolve"] };
      export default engineOver({ ...referenceEngine, capabilities }, async (...call) => {
        const reply = await send(referenceEngine, ...call);
        if (reply.status !== "ok") return reply;
        const zip = await JSZip.loadAsync(reply.output);
        const [main] = zip.file(/^word.document2?.xml$/);
        zip.file(main.name, (await main.async("string")).replace("</w:body>", "<!--<w:highlight/>--></w:body>"));
        return { ...reply, output: await zip.generateAsync({ type: "uint8array" }) };
      });`,
    );
    const run = check(["--engine", engine, "--consumer", "word"], standIn().env);
    expect(run.status).toBe(1);
    expect(run.json().findings.map(({ law }) => law)).toEqual(["consumer"]);
  });
});
