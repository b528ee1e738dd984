import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/system/input-error.js";
import { writeReports } from "../../reports/write.js";
import { caseFolder } from "../../results/cases/format.js";
import { holdsCase, readDescription } from "../../results/cases/store.js";
import type { Finding } from "../../results/findings/format.js";
import { unfolded } from "../../results/findings/symptoms.js";
import { unlike } from "../../results/log/comparability.js";
import { readHeader } from "../../results/log/log.js";
import { privateSignature } from "../../results/privacy/log.js";
import type { Summary } from "../../results/summary/format.js";
import { isShareable } from "../../runner/scrub/replay.js";
import type { RunOptions } from "../check/options.js";
import { shrinkTimeOf } from "../check/run-options.js";
import type { Settings } from "../check/schema.js";
import { type Baseline, baselinePath, digestOfCase, type Entry, readBaseline, writeBaseline } from "./baseline.js";
import { type Decision, decide, doubtsAbout } from "./decision.js";
import { appendToLedger, type LedgerRow, ledgerPath, pinsOf, readLedger } from "./ledger.js";
import { roundOutcomesOf } from "./round-outcomes.js";
import { replaySaved } from "./saved-cases.js";
import { gateOptions, gateSettings, pinnedPaths } from "./settings.js";

export interface GateOptions {
  readonly given: Settings;
  /** It holds the baseline, its cases and the ledger. */
  readonly folder: string;
  readonly takesUnscrubbed: boolean;
  readonly signal: AbortSignal;
  readonly play: (options: RunOptions) => Promise<void>;
}

export interface Gated {
  readonly out: string;
  readonly summary: Summary;
  readonly baseline: Baseline;
  readonly decision: Decision;
}

export interface Recorded {
  readonly out: string;
  readonly summary: Summary;
  readonly baseline: Baseline;
  readonly row: LedgerRow;
}

export class NotComparable extends InputError {
  constructor(folder: string, reasons: readonly string[]) {
    super(
      `This run and ${baselinePath(folder)} are not comparable: ${reasons.join("; ")}. Undo that, or start anew with laws gate --record-baseline.`,
    );
  }
}

function trusted(folder: string): Baseline {
  const { baseline, digest } = readBaseline(folder);
  if (readLedger(folder).at(-1)?.baseline !== digest)
    throw new InputError(
      `${baselinePath(folder)} is not the last baseline in ${ledgerPath(folder)}, so one of them was edited or replaced. Restore both, or record again.`,
    );
  return baseline;
}

/** Cases for the baseline are made as a private run makes them. */
function forKeeping(options: RunOptions, settings: Settings, { takesUnscrubbed }: GateOptions): RunOptions {
  return takesUnscrubbed ? options : { ...options, scrubTimeMs: shrinkTimeOf(settings) };
}

export async function gate(gateRun: GateOptions, accepts?: string): Promise<Gated> {
  const { given, folder, signal, play } = gateRun;
  const baseline = trusted(folder);
  const settings = gateSettings(given, folder, baseline);
  const plain = { ...gateOptions(settings), signal };
  const ids = baseline.findings.map(({ id }) => id);
  const options: RunOptions = {
    ...(accepts ? forKeeping(plain, settings, gateRun) : plain),
    known: Object.fromEntries(baseline.findings.map(({ id, reason }) => [id, reason ?? "It is in the baseline."])),
    caseless: ids,
    onEvent: (event) => {
      const reasons = event.type === "planned" ? unlike(pinsOf(baseline.run), pinsOf(event.header)) : [];
      if (reasons.length > 0) throw new NotComparable(folder, reasons);
    },
  };
  const replayed = await replaySaved(folder, baseline, options);
  await play(options);
  const { out, boundaries } = options;
  const summary = await writeReports(out);
  return {
    out,
    summary,
    baseline,
    decision: decide(baseline, replayed, summary, await roundOutcomesOf(out), boundaries),
  };
}

/** Its case's folder goes into `cases`, if the baseline may have it. */
function entryOf(
  finding: Pick<Finding, "id" | "law" | "signature">,
  out: string,
  gateRun: GateOptions,
  cases: Map<string, string>,
): Entry {
  const { id, law } = finding;
  const folder = join(out, caseFolder(id));
  if (holdsCase(folder) && (gateRun.takesUnscrubbed || isShareable(readDescription(folder)))) cases.set(id, folder);
  const signature = cases.has(id) || gateRun.takesUnscrubbed ? finding.signature : privateSignature(finding);
  return { id, law, signature, ...(cases.has(id) && { case: digestOfCase(folder) }) };
}

function requireMeasured(summary: Summary): void {
  const doubts = doubtsAbout(summary);
  if (doubts.length === 0 && summary.verdict !== "inconclusive") return;
  throw new InputError(
    `The baseline was not written, because the run gave no verdict. ${doubts[0] ?? summary.notes[0]}`,
  );
}

/** An earlier baseline gives the pins and the reasons, unless it is damaged. */
function earlierIn(folder: string): Baseline | undefined {
  try {
    return existsSync(baselinePath(folder)) ? readBaseline(folder).baseline : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export async function record(gateRun: GateOptions): Promise<Recorded> {
  const { given, folder, signal, play } = gateRun;
  readLedger(folder);
  const earlier = earlierIn(folder);
  const settings = gateSettings(given, folder, earlier);
  const options = forKeeping({ ...gateOptions(settings), signal }, settings, gateRun);
  await play(options);
  const { out, boundaries } = options;
  const summary = await writeReports(out);
  requireMeasured(summary);
  if (signal.aborted) throw new InputError("Stopped. The baseline was not written.");

  const cases = new Map<string, string>();
  const findings = unfolded(summary.findings).map((finding): Entry => {
    const { reason } = earlier?.findings.find(({ id }) => id === finding.id) ?? {};
    return { ...entryOf(finding, out, gateRun, cases), ...(reason && { reason }) };
  });
  const header = await readHeader(out);
  const baseline: Baseline = {
    formatVersion: 1,
    run: { ...header, corpus: { ...header.corpus, refused: [] } },
    runDigest: summary.digest,
    corpus: pinnedPaths(settings, folder),
    findings: findings.sort((a, b) => (a.id < b.id ? -1 : 1)),
    lifecycles: await roundOutcomesOf(out),
    boundaries: [...boundaries],
  };
  return { out, summary, baseline, row: appendToLedger(folder, baseline, writeBaseline(folder, baseline, cases)) };
}

/** Adds one new finding to the baseline, and nothing else. */
export async function accept(gateRun: GateOptions, id: string, reason: string): Promise<Recorded> {
  const { folder } = gateRun;
  if (trusted(folder).findings.some((each) => each.id === id))
    throw new InputError(`${id} is in the baseline already.`);
  const { out, summary, baseline: earlier, decision } = await gate(gateRun, id);
  requireMeasured({ ...summary, verdict: "violated" });
  const finding = decision.findings.new.find((each) => each.id === id);
  if (!finding) {
    const others = decision.findings.new.map((each) => each.id).join(", ") || "none";
    throw new InputError(`The gate does not find ${id}, so it cannot be accepted. Its new findings are: ${others}.`);
  }
  const cases = new Map<string, string>();
  const findings = [...earlier.findings, { ...entryOf(finding, out, gateRun, cases), reason }];
  const now = await roundOutcomesOf(out);
  // Where the finding shows, the lifecycle takes another course, which is the one to expect from now on.
  const lifecycles = earlier.lifecycles.map((each, index) =>
    now[index]?.includes(id) ? (now[index] as string) : each,
  );
  const baseline = { ...earlier, run: { ...earlier.run, engine: summary.engine }, findings, lifecycles };
  return { out, summary, baseline, row: appendToLedger(folder, baseline, writeBaseline(folder, baseline, cases), id) };
}
