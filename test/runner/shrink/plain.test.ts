import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { lastLines } from "../../../src/results/cases/engine-output.js";
import { readmeOf } from "../../../src/results/cases/readme.js";
import { saveCase } from "../../../src/results/cases/store.js";
import { sentenceOf } from "../../../src/results/excerpts/sentence.js";
import { addressAt } from "../../../src/runner/play/eligible.js";
import { mainOf, spoiling } from "../../support/broken-engines.js";
import { p, pack } from "../../support/build.js";
import { laws, main } from "../../support/cli.js";
import { editPart, scratch } from "../../support/files.js";
import { moody, small } from "../../support/moody.js";
import { casesOn, shrunk } from "./support.js";

const at = (view, paragraph, start, end) =>
  addressAt(view, { story: "body", part: "word/document.xml", paragraph, start, end });
const replacing = (view) => [{ kind: "replace-text", at: at(view, 1, 4, 9), text: "𝒜 <&>\nקצר" }];
const document = p("Recitals") + p("The buyer, hereinafter so called");
const untracked = spoiling("apply", (xml) => xml.replace(/<w:del .*?<\/w:del>/, ""));

describe("a shrunk case", () => {
  it("has plain words and an ordinary author", async () => {
    const [found] = await casesOn(await pack(document), untracked, [replacing]);
    expect(sentenceOf((await shrunk(found, untracked)).description)).toBe('Buyer replaces "Pay" with "quarterly".');
  });

  it("says if it needs a Strict document, and is Transitional if it does not", async () => {
    const strict = await editPart(await pack(document), (xml) =>
      xml.replaceAll(
        "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "http://purl.oclc.org/ooxml/wordprocessingml/main",
      ),
    );
    const picky = spoiling("apply", (xml) =>
      xml.includes("purl.oclc.org") ? xml.replace(/<w:del .*?<\/w:del>/, "") : xml,
    );
    const told = async (engine) => {
      const small = await shrunk((await casesOn(strict, engine, [replacing]))[0], engine);
      return [
        (await mainOf(small.source)).xml.includes("purl.oclc.org"),
        readmeOf(small).includes("needs a Strict document"),
      ];
    };
    expect([await told(picky), await told(untracked)]).toEqual([
      [true, true],
      [false, false],
    ]);
  });

  it("of a law that compares calls keeps each of them", async () => {
    const [found] = await casesOn(await pack(document), untracked, [replacing], { laws: ["reject-identity"] });
    const folder = scratch();
    saveCase(folder, found);
    expect(found.description.calls).toMatchObject([
      { during: "tracking the edits", input: 0 },
      { during: "rejecting all after tracking", input: 1 },
    ]);
    expect(["before", "call-1", "call-2", "call-3"].map((name) => existsSync(join(folder, `${name}.docx`)))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });
});

describe("the tests in a case's README", () => {
  it("fail while the fault is there, and pass once it is gone", () => {
    const cwd = scratch();
    laws(["check", ...moody, ...small(), "--out", "."], { cwd, env: { MOODS: "drops-tabs" } });
    mkdirSync(join(cwd, "node_modules", ".bin"), { recursive: true });
    symlinkSync(shipped(), join(cwd, "node_modules", "docx-laws"));
    symlinkSync(main, join(cwd, "node_modules", ".bin", "laws"));
    const readme = readFileSync(join(cwd, "cases", "roundtrip-3720ea", "README.md"), "utf8").replaceAll(
      "YOUR_ADAPTER",
      moody[1],
    );
    const block = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(readme)[1];
    writeFileSync(join(cwd, "case.test.mjs"), block("js").replace('"vitest"', '"node:test"'));
    writeFileSync(join(cwd, "case.py"), `${block("python")}\n${/def (\w+)/.exec(block("python"))[1]}()\n`);
    const statuses = (MOODS) =>
      [
        [process.execPath, "--test", "case.test.mjs"],
        ["python3", "case.py"],
      ].map(([program, ...rest]) => spawnSync(program, rest, { cwd, env: { ...process.env, MOODS } }).status);
    expect([statuses("drops-tabs"), statuses("")]).toEqual([
      [1, 1],
      [0, 0],
    ]);
  });
});

describe("a crash", () => {
  it("shows the engine's innermost frames, and none of ours", () => {
    const frames = Array.from({ length: 9 }, (_, depth) => `    at f${depth} (/engine/a.js:1:1)`);
    const ours = [
      "    at answer (file:///x/dist/engines/adapters/served-module.js:1:1)",
      "    at async node:internal/process/task_queues:95:5",
    ];
    expect(lastLines(["starting", "TypeError: no", ...frames, ...ours].join("\n"))).toEqual([
      "TypeError: no",
      ...frames.slice(0, 7),
    ]);
    expect(
      lastLines('Traceback\n  File "/a/laws_protocol.py", line 1\n    answer()\n  File "engine.py", line 2\nKeyError'),
    ).toEqual(["Traceback", '  File "engine.py", line 2', "KeyError"]);
  });
});
