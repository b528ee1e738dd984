import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../base/system/input-error.js";
import { writeReports } from "../../reports/write.js";
import { caseFolder } from "../../results/cases/format.js";
import { holdsCase, readDescription } from "../../results/cases/store.js";
import type { FaultSummary, Finding } from "../../results/findings/format.js";
import { unfolded } from "../../results/findings/grouping.js";
import { faultsOf, inWords } from "../../results/findings/ids.js";
import { unlike } from "../../results/log/comparability.js";
import { readHeader } from "../../results/log/log.js";
import type { LoggedFault, Row } from "../../results/log/log-format.js";
import { privateFault, privateSignature } from "../../results/privacy/log.js";
import type { Summary } from "../../results/summary/format.js";
import { isShareable } from "../../runner/scrub/replay.js";
import type { RunOptions } from "../check/options.js";
import { PrivateError } from "../check/private-errors.js";
import { shrinkTimeOf } from "../check/run-options.js";
import type { Settings } from "../check/schema.js";
import {
  type Baseline,
  baselinePath,
  digestOfCase,
  type Entry,
  knownIn,
  readBaseline,
  writeBaseline,
} from "./baseline.js";
import { type Decision, decide, doubtsAbout, driftFrom } from "./decision.js";
import { appendToLedger, type LedgerRow, ledgerPath, pinsOf, readLedger } from "./ledger.js";
import { outcomesOf, rowsOf } from "./round-outcomes.js";
import { replaySaved } from "./saved-cases.js";
import { gateOptions, gateSettings, pinnedCorpus } from "./settings.js";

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
    known: knownIn(baseline),
    // A fault that is new gets its case anyway.
    moreCases: async () =>
      driftFrom(baseline, replayed, await rowsOf(plain.out)).worse.filter(({ isKnown }) => isKnown),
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
    decision: decide(baseline, replayed, summary, await rowsOf(out), boundaries),
  };
}

/** The folders of its cases go into `cases`, if the baseline may have them. */
function entryOf(
  finding: Pick<Finding, "id" | "law" | "signature"> & {
    readonly details: readonly Pick<FaultSummary, keyof LoggedFault | "count">[];
  },
  out: string,
  { takesUnscrubbed }: GateOptions,
  cases: Map<string, string>,
): Entry {
  const { id, law, details } = finding;
  const caseOf = (own: string): { case?: string } => {
    const folder = join(out, caseFolder(own));
    const saved = holdsCase(folder) ? readDescription(folder) : undefined;
    if (
      !saved ||
      !(takesUnscrubbed || isShareable(saved)) ||
      !details.some((fault) => fault.id === saved.violation.fault)
    )
      return {};
    cases.set(own, folder);
    return { case: digestOfCase(folder) };
  };
  const faults = details.map((fault) => ({
    id: fault.id,
    words: inWords(takesUnscrubbed ? fault : privateFault(law, fault)),
    rounds: fault.count,
    ...caseOf(fault.id),
  }));
  const own = caseOf(id);
  const signature = own.case || takesUnscrubbed ? finding.signature : privateSignature(finding);
  return { id, law, signature, ...own, faults: faults.sort((a, b) => (a.id < b.id ? -1 : 1)) };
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

/** `replaces` lets it take the place of another engine's baseline. */
export async function record(gateRun: GateOptions, replaces = false): Promise<Recorded> {
  const { given, folder, signal, play } = gateRun;
  readLedger(folder);
  const earlier = earlierIn(folder);
  const settings = { ...gateSettings(given, folder, earlier), generator: given.generator };
  const options = forKeeping({ ...gateOptions(settings), signal }, settings, gateRun);
  await play({
    ...options,
    onEvent: (event) => {
      const [was, now] = [earlier?.run.engine.name, event.type === "planned" && event.header.engine.name];
      if (was && now && was !== now && !replaces)
        throw new PrivateError(
          `${baselinePath(folder)} is the baseline of ${was}, and this engine is ${now}. Name a folder of its own with --baseline, or give --replace to overwrite it.`,
        );
    },
  });
  const { out, boundaries } = options;
  const summary = await writeReports(out);
  requireMeasured(summary);
  if (signal.aborted) throw new InputError("Stopped. The baseline was not written.");

  const cases = new Map<string, string>();
  const findings = unfolded(summary.findings).map((finding): Entry => {
    const { reason, faults: before } = earlier?.findings.find(({ id }) => id === finding.id) ?? {};
    const entry = entryOf(finding, out, gateRun, cases);
    const faults = entry.faults?.map((fault) => ({
      ...fault,
      reason: before?.find(({ id }) => id === fault.id)?.reason,
    }));
    return { ...entry, faults, ...(reason && { reason }) };
  });
  const header = await readHeader(out);
  const baseline: Baseline = {
    formatVersion: 1,
    run: { ...header, corpus: { ...header.corpus, refused: [] } },
    runDigest: summary.digest,
    ...pinnedCorpus(settings, folder),
    findings: findings.sort((a, b) => (a.id < b.id ? -1 : 1)),
    ...outcomesOf(await rowsOf(out), header.laws),
    boundaries: [...boundaries],
  };
  return { out, summary, baseline, row: appendToLedger(folder, baseline, writeBaseline(folder, baseline, cases)) };
}

/** Adds one new fault to the baseline, or those of one family, or the rounds in which a known one got worse. Nothing else. */
export async function accept(gateRun: GateOptions, id: string, reason: string): Promise<Recorded> {
  const { folder } = gateRun;
  const { out, summary, baseline: earlier, decision } = await gate(gateRun, id);
  requireMeasured({ ...summary, verdict: "violated" });
  const worse = decision.worse.filter((each) => each.id === id || each.finding === id);
  const finding = decision.findings.new.find((each) => each.id === id || each.faults.includes(id));
  if (!finding && worse.length === 0) {
    if (knownIn(earlier)[id] || earlier.findings.some((each) => each.id === id))
      throw new InputError(`${id} is in the baseline already.`);
    const others = decision.findings.new.flatMap((each) => each.faults).join(", ") || "none";
    throw new InputError(`The gate does not find ${id}, so it cannot be accepted. Its new faults are: ${others}.`);
  }
  const taken = finding?.faults.filter((each) => finding.id === id || each === id) ?? [];
  const cases = new Map<string, string>();
  let { findings } = earlier;
  if (finding) {
    const seen = unfolded(summary.findings).flatMap(({ details }) => details);
    const details = taken.map(
      (own) => seen.find((each) => each.id === own) ?? { id: own, what: finding.signature, stories: [], count: 0 },
    );
    const added = entryOf({ ...finding, details }, out, gateRun, cases);
    const family = findings.find((each) => each.id === finding.id);
    const faults = [...(family?.faults ?? []), ...(added.faults ?? []).map((fault) => ({ ...fault, reason }))];
    findings = family
      ? findings.map((each) => (each === family ? { ...family, faults } : each))
      : [...findings, { ...added, faults, reason }];
  }
  // Where it shows, the lifecycle takes another course, which is the one to expect from now on. That must not take in
  // another fault's worse round.
  const rows = await rowsOf(out);
  const shows = ({ index, rounds }: Row): boolean =>
    worse.some(({ lifecycle }) => lifecycle === index) ||
    (!decision.worse.some(({ lifecycle, isKnown }) => lifecycle === index && isKnown) &&
      rounds.some(({ violated }) => violated.flatMap(faultsOf).some((fault) => taken.includes(fault.id))));
  const now = outcomesOf(rows.filter(shows), earlier.run.laws);
  const baseline = {
    ...earlier,
    run: { ...earlier.run, engine: summary.engine },
    findings,
    lifecycles: earlier.lifecycles.map((each, index) => now.lifecycles[index] ?? each),
    ...(earlier.damage && { damage: earlier.damage.map((each, index) => now.damage[index] ?? each) }),
  };
  return {
    out,
    summary,
    baseline,
    row: appendToLedger(folder, baseline, writeBaseline(folder, baseline, cases), { accepted: id, reason }),
  };
}
