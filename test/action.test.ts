import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { shipped } from "../src/base/system/locations.js";
import { laws, main } from "./support/cli.js";
import { scratch } from "./support/files.js";
import { moody, small } from "./support/moody.js";

it.skipIf(process.platform === "win32")("has an action whose script exits as the gate does, with its summary", () => {
  const cwd = scratch();
  const bin = join(cwd, "node_modules", ".bin");
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "laws"), `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@" --workers 1 --no-shrink\n`);
  chmodSync(join(bin, "laws"), 0o755);
  expect(laws(["gate", ...moody, "--record-baseline", "--baseline", "my reports", ...small(1)], { cwd }).status).toBe(
    0,
  );

  const [, script] = readFileSync(shipped("action.yml"), "utf8").split("run: |\n");
  const run = (MOODS, OUT) => {
    const page = join(cwd, `${OUT}.md`);
    const inputs = { ENGINE: moody[1], ENGINE_COMMAND: "", BASELINE: "my reports", OUT };
    const env = { ...process.env, ...inputs, MOODS, GITHUB_STEP_SUMMARY: page };
    const { status } = spawnSync("bash", ["-eo", "pipefail", "-c", script], { cwd, env });
    return [status, readFileSync(page, "utf8").split("\n")[0]];
  };
  expect(run("", "green")).toEqual([0, expect.stringContaining("held")]);
  expect(run("drops-tabs", "red")).toEqual([1, expect.stringContaining("violated")]);
});
