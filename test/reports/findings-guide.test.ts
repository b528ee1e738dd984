import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { shipped } from "../../src/base/system/locations.js";
import { main } from "../support/cli.js";
import { scratch } from "../support/files.js";

const guide = readFileSync(shipped("docs", "findings.md"), "utf8");

/** Ids, counts and rounds move with the generator, and are not what the guide is about. */
const loosely = (text) => text.replace(/-[\da-f]{6}\b/g, "-ID").replace(/\d+/g, "N");

it.skipIf(process.platform === "win32")("the commands of docs/findings.md exit and print as it says", () => {
  const cwd = scratch();
  for (const folder of ["docs", "corpus"]) symlinkSync(shipped(folder), join(cwd, folder));
  const env = { ...process.env, NODE: process.execPath, MAIN: main, GITHUB_STEP_SUMMARY: join(cwd, "job.md") };
  const blocks = [...guide.matchAll(/^```(sh|text)\n(.*?)^```$/gms)];
  expect(blocks.filter(([, language]) => language === "sh").length).toBeGreaterThan(4);

  let printed = "";
  for (const [, language, block] of blocks) {
    const lines = block.replaceAll("\\\n", "").trimEnd().split("\n");
    if (language === "text") {
      for (const line of lines) expect(loosely(printed)).toContain(loosely(line));
      continue;
    }
    printed = "";
    for (const line of lines) {
      const script = `laws() { "$NODE" "$MAIN" "$@"; }\n${line}`;
      const { status, stdout, stderr } = spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8" });
      expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exit (\d)/.exec(line)?.[1] ?? 0));
      printed += stdout + stderr;
    }
  }
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toMatch(/^## docx-laws: violated/);
});
