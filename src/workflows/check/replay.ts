import { fileURLToPath } from "node:url";
import { InputError } from "../../base/system/input-error.js";
import { printable } from "../../base/text.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import { Reader } from "../../oracles/reader.js";
import { lastLines } from "../../results/cases/engine-output.js";
import type { Case } from "../../results/cases/format.js";
import { expectationOf } from "../../results/cases/readme.js";
import type { SavedCase } from "../../results/cases/store.js";
import { loadCase } from "../../results/cases/store.js";
import type { LoggedViolation } from "../../results/log/log-format.js";
import type { Replay } from "../../runner/play/replay.js";
import type { PoolOptions } from "../../runner/pool/pool.js";
import { withPool } from "../../runner/pool/pool.js";
import { isShareable, privateReplay } from "../../runner/scrub/replay.js";
import { poolOptionsForCase } from "./case-options.js";
import type { CheckOptions } from "./library.js";
import { settingsGiven } from "./library.js";
import { privateError } from "./private-errors.js";

/** The settings of `laws.config.json` that bear on one case. That file itself is not read. */
export type ReplayOptions = Pick<
  CheckOptions,
  | "engine"
  | "engineCommand"
  | "callTime"
  | "callMemory"
  | "boundaries"
  | "consumer"
  | "consumerCommand"
  | "counterparty"
  | "counterpartyCommand"
  | "private"
>;

type Seen = Omit<LoggedViolation, "finding"> & { readonly id: string; readonly faults: readonly string[] };

/** What `laws replay --json` prints. */
export interface ReplayResult {
  readonly verdict: "held" | "violated" | "inconclusive";
  readonly outcome: Replay["outcome"];
  readonly case: string;
  readonly finding: string;
  /** Missing for a case from before narrow ids. */
  readonly fault?: string | undefined;
  readonly engine: { readonly name: string; readonly version: string };
  readonly findings: readonly Seen[];
  readonly others: readonly Seen[];
  readonly reason?: string;
  readonly flaky?: true;
  readonly engineCalls: number;
}

const verdicts = {
  reproduced: "violated",
  "other-violation": "violated",
  fixed: "held",
  "not-exercised": "inconclusive",
} as const;

export function requireReadable({ source, folder }: SavedCase, { boundaries }: PoolOptions): void {
  try {
    new Reader(boundaries).read(source);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new InputError(`Cannot read source.docx in ${folder}: ${error.message}. Copy the case again.`);
  }
}

export async function replayCase(
  { description, source, folder }: SavedCase,
  poolOptions: PoolOptions,
  isPrivate = false,
): Promise<{ result: ReplayResult; lines: string[] }> {
  const played = await withPool(poolOptions, async (pool, [processes]) => {
    const { name, version } = await processes.identify();
    return {
      engine: { name, version },
      whole: await pool.work("replay", { description, source, timeoutMs: poolOptions.limits.timeoutMs }, processes),
    };
  });
  if (!played) throw new InputError("Stopped before the case was played.");
  const { engine, whole } = played;
  const withholds = isPrivate && !isShareable(description);
  const replayed = withholds ? privateReplay(whole) : whole;
  const { outcome, others, engineCalls } = replayed;
  const violations = "files" in replayed ? [replayed.files.description.violation] : [];
  const seen = ({ finding, ...rest }: LoggedViolation): Seen => ({
    id: finding,
    ...rest,
    faults: rest.details?.map(({ id }) => id) ?? [],
  });
  const { finding, fault } = description.violation;
  const result: ReplayResult = {
    verdict: verdicts[outcome],
    outcome,
    case: folder,
    finding,
    fault,
    engine,
    findings: violations.map(seen),
    others: others.map(seen),
    ...("reason" in replayed && { reason: replayed.reason }),
    ...(description.flaky && { flaky: true }),
    engineCalls,
  };
  const lines = [
    ...(withholds ? violations.map(({ finding, signature }) => `✗ ${finding} (${signature})`) : detailsOf(replayed)),
    ...others.map(({ finding, signature }) => `Also seen, apart from this case's fault: ${finding} (${signature})`),
    `${verdicts[outcome].toUpperCase()}: ${conclusionOf(replayed, description, `${engine.name} ${engine.version}`)}`,
  ];
  return { result, lines };
}

function detailsOf(replayed: Replay): string[] {
  if (!("files" in replayed)) return [];
  const { finding, fault, stderr } = replayed.files.description.violation;
  const errors = stderr ? ["Standard error:", ...lastLines(stderr)] : [];
  return [
    `✗ ${finding}`,
    ...[...expectationOf(replayed.files), ...errors, ...(fault ? ["", `Fault ${fault}`] : [])].map(
      (line) => line && `  ${line}`,
    ),
    "",
  ];
}

export function conclusionOf(replayed: Replay, { violation: { finding } }: Case, engine: string): string {
  switch (replayed.outcome) {
    case "reproduced": {
      const name = replayed.files.description.violation.finding;
      return `${finding}${name === finding ? "" : `, now named ${name},`} is there in ${engine}.`;
    }
    case "other-violation": {
      const { fault, finding: family } = replayed.files.description.violation;
      return `${engine} fails this case in another way, as ${fault ?? family}.`;
    }
    case "fixed":
      return `${engine} does not have the case's fault.`;
    case "not-exercised":
      return `the case says nothing about ${engine}: ${replayed.reason}.`;
  }
}

/** `laws replay` as a function. It prints nothing. `report` is what the command would print. */
export async function replay(
  folder: string | URL,
  options: ReplayOptions = {},
): Promise<ReplayResult & { readonly report: string }> {
  const settings = settingsGiven("replay", options);
  try {
    const saved = loadCase(folder instanceof URL ? fileURLToPath(folder) : folder);
    const poolOptions = poolOptionsForCase(saved, settings, (settings.engine ?? settings.engineCommand) !== undefined);
    requireReadable(saved, poolOptions);
    const { result, lines } = await replayCase(saved, poolOptions, settings.private);
    return { ...result, report: lines.map(printable).join("\n") };
  } catch (error) {
    throw settings.private ? privateError(error) : error;
  }
}
