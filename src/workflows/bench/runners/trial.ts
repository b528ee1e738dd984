import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { decode } from "../../../base/decoding.js";
import { writeAtomically } from "../../../base/system/files.js";
import { Scratch } from "../../../engines/adapters/scratch.js";

import type { Limits, Trial } from "../log.js";
import { grade } from "../scoring/grade.js";
import { type Task, writeFiles } from "../tasks/task.js";
import { runAgent } from "./agent-process.js";
import type { Arm } from "./arms.js";
import { withoutSecrets } from "./secrets.js";
import { type Usage, usageOf } from "./usage.js";

/** `EX_TEMPFAIL` of sysexits.h. */
export const outageCode = 75;

export interface Setting {
  readonly limits: Limits;
  /** Where the trial's transcript, output and audit are kept. */
  readonly keep: string;
  /** The folders that hold answers, which an agent has no business in. */
  readonly forbidden: readonly string[];
  readonly signal: AbortSignal;
}

export type Attempt =
  Omit<Trial, "task" | "arm" | "trial"> | { readonly outage: string; readonly cost: number | undefined };

function flagsOf(
  { tools: allowed }: Arm,
  { tools = [] }: Usage,
  transcript: string,
  forbidden: readonly string[],
): string[] {
  const isAllowed = (name: string): boolean =>
    !allowed || allowed.some((each) => (each.endsWith("*") ? name.startsWith(each.slice(0, -1)) : each === name));
  const traces = [
    ...forbidden.map((each) => resolve(each)),
    "gates.json",
    "reference.docx",
    "workflows/bench",
    "bench export",
  ];
  return [
    ...traces
      .filter((each) => transcript.includes(each))
      .slice(0, 1)
      .map((each) => `its transcript names the benchmark's own files (${each})`),
    ...tools.filter((each) => !isAllowed(each)).map((each) => `it used ${each}, which is no tool of its arm`),
  ];
}

/** One cold attempt, in a folder whose name says nothing. */
export async function attempt(task: Task, arm: Arm, { limits, keep, forbidden, signal }: Setting): Promise<Attempt> {
  const scratch = new Scratch("work");
  const { folder } = scratch;
  try {
    writeFiles(folder, task.inputs);
    const brief = task.inputs["brief.md"] as Uint8Array;
    const values: Record<string, string> = {
      brief: decode(brief),
      turns: String(limits.turns),
      spend: String(limits.spend),
    };
    const command = arm.command.map((word) =>
      word.replace(/\{(brief|turns|spend)\}/g, (_, name: string) => values[name] as string),
    );
    const env = { AGENT_MAX_TURNS: String(limits.turns), AGENT_MAX_SPEND: String(limits.spend) };
    const { code, isOutOfTime, seconds, transcript } = await runAgent(
      command,
      scratch,
      brief,
      env,
      limits.seconds * 1000,
      signal,
    );
    rmSync(keep, { recursive: true, force: true });
    writeAtomically(join(keep, "transcript.txt"), withoutSecrets(transcript));
    const told = usageOf(folder, transcript);
    const usage = typeof told === "string" ? {} : told;
    const { turns, inputTokens, outputTokens, cost } = usage;
    const outage = usage.outage ?? (code === outageCode ? `it exited with ${outageCode}` : undefined);
    if (outage !== undefined) return { outage: withoutSecrets(outage), cost };

    const limit = isOutOfTime
      ? "time"
      : (turns ?? 0) > limits.turns
        ? "turns"
        : (cost ?? 0) > limits.spend
          ? "spend"
          : usage.limit;
    const graded = await grade(task, folder, keep);
    const ending = code === 0 ? "" : ` It ${code === null ? "was killed" : `exited with ${code}`}.`;
    const reason = limit
      ? `It reached the limit on ${limit}.`
      : graded.reason && graded.reason + (graded.outcome === "failed" ? ending : "");
    return {
      ...graded,
      outcome: limit ? "failed" : graded.outcome,
      reason: reason && withoutSecrets(reason),
      flags: [...flagsOf(arm, usage, transcript, forbidden), ...(typeof told === "string" ? [told] : [])].map(
        withoutSecrets,
      ),
      ...{ seconds, turns, inputTokens, outputTokens, cost },
    };
  } finally {
    scratch.remove();
  }
}
