import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { laws } from "../../support/cli.js";
import { scratch } from "../../support/files.js";

describe("a shipped adapter", () => {
  it.for(["docxodus", "docx-editor"])("%s is installed, passes its walkthrough and is checked", (name, { skip }) => {
    const cwd = scratch();
    const run = (...args) => laws([...args, "--json"], { cwd, env: { LAWS_CACHE: join(cwd, "cache") } });
    const installed = run("adapter", "install", name);
    if (installed.status !== 0 && !process.env.CI && /can be reached|No Python/.test(installed.stderr)) {
      process.stderr.write(`SKIPPED: ${installed.stderr}`);
      skip();
    }
    expect(installed.json()).toMatchObject({ adapters: [{ name, fetched: true }] });
    const [{ home, version }] = installed.json().adapters;
    expect(run("adapter", "install", name).json()).toMatchObject({ adapters: [{ fetched: false }] });

    expect(run("adapter", "test", name).json()).toMatchObject({ passed: true, engine: { name, version } });
    const quick = ["--seed", "7", "--lifecycles", "2", "--workers", "1", "--consumer", "none", "--no-shrink"];
    const summary = run("check", "--engine", name, ...quick).json();
    expect(summary).toMatchObject({ lifecycles: 2, faults: [], engine: { name, version } });
    expect(summary.replies.apply.ok).toBeGreaterThan(0);

    // This is what an install that was cut short leaves.
    writeFileSync(join(home, "installed.json"), "{}\n");
    expect(run("adapter", "list").json().adapters).toContainEqual(expect.objectContaining({ name, installed: false }));
  });
});
