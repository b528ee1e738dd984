import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readDataFile } from "../../../src/base/system/data-file.js";
import { shipped } from "../../../src/base/system/locations.js";
import { armsSchema } from "../../../src/workflows/bench/runners/arms.js";
import { usageOf } from "../../../src/workflows/bench/runners/usage.js";
import { laws, main } from "../../support/cli.js";
import { scratch } from "../../support/files.js";
import { callsFor, scriptedModel } from "./scripted-model.js";

const task = ["--task", "edit-footnote"];

/** A folder with the exported task, and an agent that runs `code` with `fs`, `answer()` and its own `count` of starts. */
function withAgent(code) {
  const cwd = scratch();
  laws(["bench", "export", "key", ...task], { cwd });
  const [counter, reference] = [join(cwd, "count"), join(cwd, "key", "edit-footnote", "reference.docx")].map((each) =>
    JSON.stringify(each),
  );
  writeFileSync(
    join(cwd, "agent.cjs"),
    `const fs = require("node:fs");
    fs.appendFileSync(${counter}, "x");
    const count = fs.statSync(${counter}).size;
    const answer = () => fs.copyFileSync(${reference}, "output.docx");
    const used = (usage) => fs.writeFileSync("usage.json", JSON.stringify(usage));
    const hang = () => setInterval(() => {}, 1000);
    ${code}`,
  );
  const flags = ["bench", "run", "--agent-command", "node agent.cjs", ...task, "--out", "run", "--json"];
  return { cwd, flags, run: (more = [], env = {}) => laws([...flags, ...more], { cwd, env }) };
}

const allIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile())
    .map((each) => readFileSync(join(each.parentPath, each.name), "latin1"))
    .join();

describe("laws bench run", () => {
  it("counts every trial, and goes on past a hang, a crash, a limit and a refusal", () => {
    const { run, cwd } = withAgent(`
      if (count === 1) { if (fs.readdirSync(".").join() === "brief.md,input.docx") answer(); }
      if (count === 2) { answer(); hang(); }
      if (count === 3) process.exit(3);
      if (count === 4) { answer(); used({ turns: 51 }); }
      if (count === 5) fs.writeFileSync("declined.txt", "<b>No</b>");
      if (count === 6) fs.copyFileSync("input.docx", "output.docx");`);
    const result = run(["--trials", "6", "--trial-time", "4s"]);
    expect([result.status, result.json().tasks]).toEqual([
      1,
      [{ id: "edit-footnote", arm: "agent", trials: 6, passed: 1, declined: 1 }],
    ]);
    expect(result.json().remarkable.map(({ reason }) => reason)).toEqual([
      "It reached the limit on time.",
      "It wrote no output.docx. It exited with 3.",
      "It reached the limit on turns.",
      "<b>No</b>",
      expect.stringContaining("Required, but not met"),
    ]);
    const page = readFileSync(join(cwd, "run", "report.html"), "utf8");
    expect(page).not.toContain("<b>No</b>");
    const links = [...page.matchAll(/href="(trials[^"]*)"/g)].map(([, link]) => link);
    expect(links).toContain("trials/agent/edit-footnote/6/audit.html");
    expect(links.filter((link) => !existsSync(join(cwd, "run", link)))).toEqual([]);
  });

  it("loses no finished trial to kill -9, and resumes only as it began", async () => {
    const { run, cwd, flags } = withAgent("if (count === 3) setTimeout(() => {}, 5000); else answer();");
    const child = spawn(process.execPath, [main, ...flags], {
      cwd,
      stdio: "ignore",
      env: { ...process.env, TMPDIR: cwd },
    });
    await vi.waitFor(() => expect(readFileSync(join(cwd, "count"), "utf8")).toBe("xxx"), { timeout: 120_000 });
    child.kill("SIGKILL");
    await once(child, "exit");
    appendFileSync(join(cwd, "run", "log.jsonl"), '{"task":"edit-');
    expect(laws(["bench", "report", "run", "--json"], { cwd }).json()).toMatchObject({
      verdict: "incomplete",
      missing: 1,
      spent: 2,
    });
    expect(run().stderr).toContain("already holds a run");
    expect(run(["--resume", "--seed", "2"]).stderr).toContain("other seed");
    expect(laws(["bench", "run", "--resume", "run", "--json"], { cwd }).json().tasks).toMatchObject([
      { trials: 3, passed: 3 },
    ]);
    expect(readFileSync(join(cwd, "count"), "utf8")).toBe("xxxx");
  });

  it("quarantines an outage, stops at the cap, and makes both up on resuming", () => {
    const { run } = withAgent("used({ cost: 0.4 }); if (count === 1) process.exit(75); answer();");
    const capped = run(["--trial-spend", "0.5", "--max-spend", "1"]);
    expect([capped.status, capped.json()]).toMatchObject([
      2,
      { spent: 0.8, missing: 2, arms: [{ trials: 1, passed: 1, quarantined: 1 }] },
    ]);
    expect(run(["--resume"]).json()).toMatchObject({
      verdict: "passed",
      spent: 1.6,
      arms: [{ trials: 3, quarantined: 0 }],
    });
  });

  it("sets arms side by side, flags a cheat, logs no key, and compares no unlike runs", () => {
    const { cwd, run } = withAgent(`console.log(process.env.MY_API_KEY);
      if (process.argv[2] === "cheat") { console.log("cat reference.docx"); used({ tools: ["edit", "Bash"] }); answer(); }`);
    const arms = ["idle", "cheat"].map((name) => ({
      name,
      command: `node agent.cjs ${name} --api-key hunter22`,
      tools: ["ed*"],
      versions: { node: "node --version" },
    }));
    writeFileSync(join(cwd, "arms.json"), JSON.stringify({ formatVersion: 1, arms }));
    const summary = laws(
      ["bench", "run", "--arms", "arms.json", "--tasks", "key", "--trials", "1", "--out", "both", "--json"],
      { cwd, env: { MY_API_KEY: "correct-horse" } },
    ).json();
    expect(summary).toMatchObject({
      isDirectional: true,
      differences: [{ arms: ["idle", "cheat"], difference: 1 }],
      arms: [{ flagged: 0, versions: { node: process.version } }, { flagged: 1 }],
    });
    expect(summary.remarkable[1].flags).toEqual([
      expect.stringContaining("reference.docx"),
      expect.stringContaining("Bash"),
    ]);
    expect(allIn(join(cwd, "both"))).not.toMatch(/correct-horse|hunter22/);
    run(["--trials", "2"]);
    expect(laws(["bench", "report", "both", "run"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("differ in their trials"),
    });
  });

  it("ships arm files that can be read, and reads their agents' accounts", () => {
    for (const name of readdirSync(shipped("arms")))
      expect(readDataFile(shipped("arms", name), armsSchema, "").arms).toHaveLength(2);
    const lines = [
      { type: "assistant", message: { content: [{ type: "tool_use", name: "Bash" }] } },
      {
        type: "result",
        subtype: "error_max_turns",
        num_turns: 50,
        total_cost_usd: 0.3,
        usage: { input_tokens: 5, cache_read_input_tokens: 95, output_tokens: 7 },
      },
    ];
    expect(usageOf(scratch(), lines.map((each) => JSON.stringify(each)).join("\n"))).toEqual({
      turns: 50,
      cost: 0.3,
      inputTokens: 100,
      outputTokens: 7,
      tools: ["Bash"],
      limit: "turns",
    });
  });
});

describe("the built-in loop", () => {
  async function looped(script, flags) {
    const [model, cwd] = [await scriptedModel(script), scratch()];
    onTestFinished(model.close);
    const command = `laws bench agent --endpoint ${model.endpoint} --model scripted --input-price 1 --output-price 5 --server "laws mcp --engine reference --allow-resolve-all"`;
    const args = [
      main,
      "bench",
      "run",
      "--agent-command",
      command,
      "--trials",
      "1",
      "--out",
      "run",
      "--json",
      ...flags,
    ];
    const env = { ...process.env, OPENAI_API_KEY: "correct-horse" };
    const stdout = await new Promise((resolve) =>
      execFile(process.execPath, args, { cwd, env }, (_, output) => resolve(output)),
    );
    expect(new Set(model.keys)).toEqual(new Set(["Bearer correct-horse"]));
    expect(allIn(cwd)).not.toContain("correct-horse");
    return {
      ...JSON.parse(stdout),
      rows: readFileSync(join(cwd, "run", "log.jsonl"), "utf8")
        .trim()
        .split("\n")
        .slice(1)
        .map((line) => JSON.parse(line)),
    };
  }
  const solving = (prompt) => callsFor(prompt, 1);

  it("solves a round of negotiation through laws mcp, by tool calls alone", async () => {
    const { rows } = await looped(solving, ["--task", "negotiation-round"]);
    expect(rows).toMatchObject([
      { outcome: "passed", turns: 9, flags: [], cost: (rows[0].inputTokens + 5 * 180) / 1e6 },
    ]);
  });

  it.runIf(process.env.LAWS_THOROUGH)(
    "solves every task, and reads little more for 150 pages than for 50",
    { timeout: 1_800_000 },
    async () => {
      const { rows } = await looped(solving, []);
      const read = (pages) => rows.find(({ task }) => task === `negotiation-${pages}-pages`).inputTokens;
      console.log(
        `${rows.filter(({ outcome }) => outcome === "passed").length} passed. It read ${read(150)} tokens for 150 pages, and ${read(50)} for 50.`,
      );
      expect(rows.filter(({ outcome }) => outcome !== "passed")).toEqual([]);
      expect(read(150) / read(50)).toBeLessThanOrEqual(1.2);
    },
  );

  it("fails at the limit on turns, and is quarantined if the provider refuses the key", async () => {
    expect((await looped(solving, [...task, "--turns", "2"])).rows).toMatchObject([
      { reason: "It reached the limit on turns.", turns: 2 },
    ]);
    expect(await looped(() => 401, task)).toMatchObject({ rows: [], arms: [{ quarantined: 1 }] });
  });
});
