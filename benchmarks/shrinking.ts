// How small findings get, and at what cost: shrinking.js [--lifecycles N] [--corpus DIR] [--verify] [TARGET...]
// A target is `broken` (the broken test engines, and the default), a shipped adapter, or the folder of a finished run.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { tsImport } from "tsx/esm/api";
import { shipped } from "../dist/base/system/locations.js";
import { table } from "../dist/base/text.js";
import type { Finding } from "../dist/results/findings/format.js";
import { logPath } from "../dist/results/log/log.js";
import { summarizeRun } from "../dist/results/summary/summary.js";
import { check } from "../dist/workflows/check/library.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: "string", default: join(process.env.LAWS_DOCUMENTS ?? "../shared/documents", "wild") },
    lifecycles: { type: "string", default: "5" },
    seed: { type: "string", default: "1" },
    workers: { type: "string" },
    verify: { type: "boolean", default: false },
  },
});
const scratch = mkdtempSync(join(tmpdir(), "laws-shrinking-"));
const brokenModule = shipped("test", "support", "broken-engine-module.ts");

interface Measured extends Finding {
  /** Whether a copy of its case gives it again, and whether the reference engine holds on that copy. */
  readonly verified?: { readonly replays: boolean; readonly holds: boolean };
}

function measured(run: string, findings: readonly Finding[], engineFlags: readonly string[] = []): Measured[] {
  return findings
    .filter(({ known }) => !known)
    .map((finding) => {
      if (!values.verify) return finding;
      const copy = mkdtempSync(join(scratch, "case-"));
      for (const name of ["case.json", "source.docx"]) cpSync(join(run, finding.case, name), join(copy, name));
      const outcomeOn = (flags: readonly string[]): string => {
        const command = [shipped("dist", "cli", "main.js"), "replay", copy, "--json", ...flags];
        return JSON.parse(spawnSync(process.execPath, command, { encoding: "utf8" }).stdout).outcome;
      };
      const [own, reference] = [outcomeOn(engineFlags), outcomeOn(["--engine", "reference"])];
      if (own !== "reproduced" || reference !== "fixed")
        console.error(`${finding.id}: ${own} on its engine, ${reference} on the reference engine`);
      return { ...finding, verified: { replays: own === "reproduced", holds: reference === "fixed" } };
    });
}

async function checked(engine: string): Promise<Measured[]> {
  const { out, findings } = await check({
    engine,
    corpus: [values.corpus],
    lifecycles: Number(values.lifecycles),
    seed: Number(values.seed),
    ...(values.workers && { workers: Number(values.workers) }),
    consumer: "none",
    out: mkdtempSync(join(scratch, "run-")),
  });
  return measured(out, findings, ["--engine", engine]);
}

async function findingsOf(target: string): Promise<Measured[]> {
  if (existsSync(logPath(target))) return measured(target, (await summarizeRun(target)).findings);
  if (target !== "broken") return checked(target);
  const { brokenEngines } = await tsImport(shipped("test", "support", "broken-engines.ts"), import.meta.url);
  const findings: Measured[] = [];
  for (const fault of Object.keys(brokenEngines)) {
    process.env.LAWS_BROKEN_ENGINE = fault;
    findings.push(...(await checked(brokenModule)));
    console.error(`${findings.length} findings so far, after the engine that ${fault}`);
  }
  return findings;
}

function median(numbers: readonly number[]): number | string {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? "–";
}

function figuresOf(name: string, findings: readonly Measured[]): (string | number)[] {
  const share = (test: (finding: Measured) => boolean | undefined): string =>
    `${findings.filter(test).length}/${findings.length}`;
  const efforts = findings.flatMap(({ shrunk }) => shrunk ?? []);
  return [
    name,
    findings.length,
    ...(["rounds", "edits", "paragraphs"] as const).map((measure) => median(findings.map(({ size }) => size[measure]))),
    share(({ size }) => size.edits <= 3 && size.paragraphs <= 5),
    median(efforts.map(({ engineCalls }) => engineCalls)),
    median(efforts.map(({ seconds }) => seconds)),
    share(({ shrunk }) => shrunk?.finished),
    ...(values.verify ? [share(({ verified }) => verified?.replays), share(({ verified }) => verified?.holds)] : []),
  ];
}

try {
  const groups = new Map<string, Measured[]>();
  for (const target of positionals.length > 0 ? positionals : ["broken"]) groups.set(target, await findingsOf(target));
  if (groups.size > 1) groups.set("all", [...groups.values()].flat());
  const heading = ["", "findings", "rounds", "edits", "paragraphs", "≤3 edits, ≤5 ¶", "calls", "seconds", "finished"];
  const rows = [...groups].map(([name, findings]) => figuresOf(name, findings));
  console.log(table([[...heading, ...(values.verify ? ["replays", "reference holds"] : [])], ...rows]).join("\n"));
  console.log("Rounds, edits, paragraphs, calls and seconds are medians over the findings.");
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
