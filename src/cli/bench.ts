import { dirname, join } from "node:path";
import { Command, type Option } from "commander";
import { z } from "zod";
import { readInput, writeAtomically } from "../base/system/files.js";
import { InputError } from "../base/system/input-error.js";
import { duration, numberThat, wholeNumber } from "../base/system/values.js";
import { counted, table } from "../base/text.js";
import { findCorpus } from "../generators/corpus/find.js";
import { type Run, readRun } from "../workflows/bench/log.js";
import { loadTasks, runTrials } from "../workflows/bench/run.js";
import { armOfCommand, readArms } from "../workflows/bench/runners/arms.js";
import { benchPage, benchReport } from "../workflows/bench/scoring/report.js";
import { summarize } from "../workflows/bench/scoring/summary.js";
import { taskFromRedline } from "../workflows/bench/tasks/from-redline.js";
import { exportTask } from "../workflows/bench/tasks/task.js";
import { definitions } from "../workflows/bench/tasks/tasks.js";
import { newRunFolder } from "../workflows/check/run-options.js";
import { agentCommand } from "./bench-agent.js";
import { flagsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import { jsonOption, repeatable } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

const dollars = numberThat("an amount above 0", (value) => value > 0);
const flagsSchema = z
  .object({
    seed: wholeNumber(0, 2 ** 32),
    trials: wholeNumber(1, 1000),
    workers: wholeNumber(1, 256),
    turns: wholeNumber(1, 10_000),
    trialTime: duration,
    trialSpend: dollars,
    maxSpend: dollars,
    task: z.array(z.string()),
    from: z.array(z.string()),
    resume: z.union([z.string(), z.literal(true)]),
    json: z.boolean(),
    ...{ tasks: z.string(), out: z.string(), html: z.string(), arms: z.string(), agentCommand: z.string() },
  })
  .partial();

const exitCodeOf = { passed: exitCodes.yes, failed: exitCodes.no, incomplete: exitCodes.noVerdict };
const taskOption = (): Option => repeatable("--task <id>", "only this task");

async function report(
  folders: readonly string[],
  json: boolean | undefined,
  html: string | undefined,
  stop?: string,
): Promise<void> {
  const summary = summarize((await Promise.all([...new Set(folders)].map(readRun))) as [Run, ...Run[]]);
  if (html) writeAtomically(html, benchPage(summary, dirname(html)));
  finish(
    json,
    summary,
    [...benchReport(summary), ...(stop ? [stop] : []), ...(html ? [`Report: ${html}`] : [])],
    exitCodeOf[summary.verdict],
  );
}

const list = new Command("list")
  .description("list the tasks")
  .addOption(jsonOption())
  .action(({ json }: { json?: boolean }) => {
    const tasks = definitions.map(({ id, family, summary }) => ({ id, family, summary }));
    finish(json, { tasks }, table([["task", "family", "what it asks"], ...tasks.map(Object.values)]), exitCodes.yes);
  });

const exporting = new Command("export")
  .description("write each task as a folder, with its gates and its reference")
  .argument("<dir>")
  .option("--seed <n>", "the seed that draws the tasks (default: 1)")
  .addOption(taskOption())
  .addOption(repeatable("--from <dir|file>", "make tasks of these real redlines instead"))
  .addOption(jsonOption())
  .action(async (folder: string, flags: object) => {
    const { seed = 1, task, from, json } = flagsFrom(flagsSchema, flags);
    const tasks = from ? [] : await loadTasks(seed, task, undefined);
    const skipped: { file: string; reason: string }[] = [];
    for (const { file, path } of from ? findCorpus(from).files : []) {
      const made = await taskFromRedline(file.replace(/\.\w+$/, "").replace(/[\\/]/g, "-"), readInput(path));
      if (typeof made === "string") skipped.push({ file, reason: made });
      else tasks.push(made);
    }
    for (const each of tasks) exportTask(folder, each);
    const lines = [
      ...skipped.slice(0, 20).map(({ file, reason }) => `${file} gives no task: ${reason}`),
      `Wrote ${counted(tasks.length, "task")} to ${folder}.`,
    ];
    finish(
      json,
      { tasks: tasks.map(({ id }) => ({ id })), skipped },
      lines,
      tasks.length > 0 ? exitCodes.yes : exitCodes.noVerdict,
    );
  });

const run = new Command("run")
  .description("have agents do the tasks, and grade each output")
  .option("--agent-command <command>", "the one arm: a program that is started in each trial's folder")
  .option("--arms <file>", "several arms, from a file")
  .option("--seed <n>", "the seed that draws the tasks (default: 1)")
  .option("--trials <n>", "how often each arm does each task (default: 3)")
  .addOption(taskOption())
  .option("--tasks <dir>", "your own tasks, a folder for each, instead of the built-in ones")
  .option("--turns <n>", "the limit on a trial's turns (default: 50)")
  .option("--trial-time <duration>", "the limit on its time (default: 10m)")
  .option("--trial-spend <dollars>", "the limit on its cost (default: 2)")
  .option("--max-spend <dollars>", "start no trial that could take the run's cost past this")
  .option("--workers <n>", "trials at a time (default: 1)")
  .option("--out <dir>", "where the run is written (default: a new folder under reports/runs)")
  .option("--resume [run]", "go on with this run, or with the one in --out")
  .addOption(jsonOption())
  .action(async (given: object) => {
    const { agentCommand: command, arms, resume, trialTime, ...flags } = flagsFrom(flagsSchema, given);
    if (command !== undefined && arms !== undefined)
      throw new InputError("Both --agent-command and --arms are given. Give only one.");
    const out = typeof resume === "string" ? resume : (flags.out ?? (resume ? undefined : newRunFolder("bench")));
    if (out === undefined) throw new InputError("--resume does not say which run. Name its folder.");
    const stop = await interruptible((signal) =>
      runTrials({
        out,
        resumes: resume !== undefined,
        arms: arms === undefined ? (command === undefined ? undefined : [armOfCommand(command)]) : readArms(arms),
        seed: flags.seed,
        ids: flags.task,
        taskFolder: flags.tasks,
        trials: flags.trials,
        limits: { turns: flags.turns, seconds: trialTime && trialTime / 1000, spend: flags.trialSpend },
        cap: flags.maxSpend,
        workers: flags.workers ?? 1,
        signal,
        onTrial: (done, all, { task, arm, trial }, outcome) =>
          remark(`${done}/${all} ${task}, ${arm}, trial ${trial}: ${outcome}`),
      }),
    );
    await report([out], flags.json, join(out, "report.html"), stop);
  });

const reporting = new Command("report")
  .description("print a run's tables again, or set the arms of like runs side by side")
  .argument("<run...>")
  .option("--html <file>", "also write them as a page")
  .addOption(jsonOption())
  .action((folders: string[], { json, html }: { json?: boolean; html?: string }) => {
    if (html && !/\.html?$/i.test(html))
      throw new InputError(`--html ${html} does not end in .html. Give it such a name.`);
    return report(folders, json, html);
  });

export const benchCommand = new Command("bench").description("measure how well agents and their tools redline");
for (const each of [list, exporting, run, reporting, agentCommand]) benchCommand.addCommand(each);
