import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import type { Case } from "../results/cases/format.js";
import { expectationOf } from "../results/cases/readme.js";
import type { Replay } from "../runner/play/replay.js";
import { withPool } from "../runner/pool/pool.js";
import { isShareable, privateReplay } from "../runner/scrub/replay.js";
import { interruptible } from "./interruption.js";
import { openCase } from "./open-case.js";
import {
  boundariesOption,
  consumerOption,
  counterpartyCommandOption,
  counterpartyOption,
  jsonOption,
  withEngineOptions,
} from "./options.js";
import { exitCodeOf, finish } from "./output.js";
import { withPrivateOptions } from "./private-output.js";

export const replayCommand = withPrivateOptions(withEngineOptions(new Command("replay"), "the case's own"))
  .description("run a saved case again: exit 1 while its fault is there, and 0 once it is fixed")
  .argument("<case>", "a case's folder, or its case.json")
  .addOption(consumerOption())
  .addOption(counterpartyOption())
  .addOption(counterpartyCommandOption())
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action(replayCase);

const verdicts = {
  reproduced: "violated",
  "other-violation": "violated",
  fixed: "held",
  "not-exercised": "inconclusive",
} as const;

async function replayCase(path: string, flags: Record<string, unknown>): Promise<void> {
  const { description, source, settings, poolOptions, folder } = openCase(path, flags);
  const result = await interruptible((signal) =>
    withPool({ ...poolOptions, signal }, async (pool, [processes]) => {
      const { name, version } = await processes.identify();
      const replay = await pool.work(
        "replay",
        { description, source, timeoutMs: poolOptions.limits.timeoutMs },
        processes,
      );
      return { engine: { name, version }, replay };
    }),
  );
  if (!result) throw new InputError("Stopped before the case was played.");

  const { engine } = result;
  const withholds = settings.private && !isShareable(description);
  const replay = withholds ? privateReplay(result.replay) : result.replay;
  const { outcome, others, engineCalls } = replay;
  const violations = "files" in replay ? [replay.files.description.violation] : [];
  const value = {
    verdict: verdicts[outcome],
    outcome,
    case: folder,
    finding: description.violation.finding,
    engine,
    findings: violations.map(({ finding, ...rest }) => ({ id: finding, ...rest })),
    others: others.map(({ finding, ...rest }) => ({ id: finding, ...rest })),
    ...("reason" in replay && { reason: replay.reason }),
    ...(description.flaky && { flaky: true }),
    engineCalls,
  };
  const lines = [
    ...(withholds ? violations.map(({ finding, signature }) => `✗ ${finding} (${signature})`) : detailsOf(replay)),
    ...others.map(({ finding, signature }) => `Also seen, apart from this case's fault: ${finding} (${signature})`),
    `${verdicts[outcome].toUpperCase()}: ${conclusionOf(replay, description, `${engine.name} ${engine.version}`)}`,
  ];
  finish(settings.json, value, lines, exitCodeOf[verdicts[outcome]]);
}

function detailsOf(replay: Replay): string[] {
  if (!("files" in replay)) return [];
  const { finding, stderr } = replay.files.description.violation;
  const errors = stderr ? ["Standard error:", ...stderr.trimEnd().split(/\r?\n/).slice(-12)] : [];
  return [`✗ ${finding}`, ...[...expectationOf(replay.files), ...errors].map((line) => line && `  ${line}`), ""];
}

export function conclusionOf(replay: Replay, { violation: { finding } }: Case, engine: string): string {
  switch (replay.outcome) {
    case "reproduced": {
      const name = replay.files.description.violation.finding;
      return `${finding}${name === finding ? "" : `, now named ${name},`} is there in ${engine}.`;
    }
    case "other-violation":
      return `${engine} fails this case in another way, as ${replay.files.description.violation.finding}.`;
    case "fixed":
      return `${engine} does not have the case's fault.`;
    case "not-exercised":
      return `the case says nothing about ${engine}: ${replay.reason}.`;
  }
}
