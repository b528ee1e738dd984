import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { laws } from "../support/cli.js";
import { scratch, starterFolder } from "../support/files.js";

describe("a worker", () => {
  // Without turns, memory grows with the length of the run.
  it("lets its event loop turn between the lifecycles of the built-in engine", () => {
    const folder = scratch();
    const [probe, seen, out] = ["probe.mjs", "seen", "run"].map((name) => join(folder, name));
    writeFileSync(seen, "0\n");
    writeFileSync(
      probe,
      `import { appendFileSync, existsSync, readFileSync } from "node:fs";
      import { isMainThread } from "node:worker_threads";
      const log = ${JSON.stringify(join(out, "log.jsonl"))};
      const note = () => existsSync(log) && appendFileSync(${JSON.stringify(seen)}, readFileSync(log, "utf8").split("\\n").length - 2 + "\\n");
      if (!isMainThread) setInterval(note, 1).unref();`,
    );
    const flags = ["--lifecycles", "4", "--seed", "1", "--workers", "1", "--consumer", "none", "--out", out];
    laws(["check", "--corpus", starterFolder, ...flags], { env: { NODE_OPTIONS: `--import ${pathToFileURL(probe)}` } });
    const rowsSeen = readFileSync(seen, "utf8").trim().split("\n").map(Number);
    expect(Math.max(...rowsSeen)).toBeGreaterThanOrEqual(2);
  });
});
