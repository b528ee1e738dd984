import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shipped } from "../../src/base/system/locations.js";
import { main } from "../support/cli.js";
import { scratch } from "../support/files.js";

/** Counts and column widths move with the generator, and are not what a page is about. */
const loosely = (text) => text.replace(/\b\d+\b/g, "N").replace(/ +/g, " ");

/** Runs each `sh` block in one empty folder. A `text` block must be among what the block before it printed. */
function follow(page) {
  const cwd = scratch();
  const env = {
    ...process.env,
    NODE: process.execPath,
    MAIN: main,
    LAWS_CACHE: join(cwd, "cache"),
    GITHUB_STEP_SUMMARY: join(cwd, "job.md"),
  };
  const blocks = [...page.matchAll(/^```(sh|text)\n(.*?)^```$/gms)];
  expect(blocks.map(([, language]) => language)).toContain("text");
  let printed = "";
  for (const [, language, block] of blocks) {
    const lines = block.replaceAll("\\\n", "").trimEnd().split("\n");
    if (language === "text") {
      for (const line of lines) expect(loosely(printed)).toContain(loosely(line));
      continue;
    }
    printed = "";
    for (const line of lines) {
      const script = `laws() { "$NODE" "$MAIN" "$@"; }\n${line.replace(/^npx /, "")}`;
      const { status, stdout, stderr } = spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8" });
      expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exit (\d)/.exec(line)?.[1] ?? 0));
      printed += stdout + stderr;
    }
  }
  return cwd;
}

const read = (path) => readFileSync(shipped(path), "utf8");

describe.skipIf(process.platform === "win32")("the commands exit and print as it says", () => {
  it("in the tutorial", () => void follow(read("docs/tutorial.md")));

  it("on the README's first screen", () => void follow(/^```sh\nnpx laws check.*?^## /ms.exec(read("README.md"))[0]));

  it("in the guide to a red run", () => {
    const folder = follow(read("docs/guides/red-run.md"));
    expect(readFileSync(join(folder, "job.md"), "utf8")).toMatch(/^## docx-laws: violated/);
  });
});
