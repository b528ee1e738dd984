import { sha256 } from "../../base/hash.js";
import { usesExtendedEdits } from "../../generators/programs/repertoire.js";
import { count } from "../../generators/programs/sites.js";
import { withCases } from "../findings/findings.js";
import { FindingTally } from "../findings/tally.js";
import { type Log, readLog, readQuarantine } from "../log/log.js";
import type { Header, LoggedRound, Quarantined, Row } from "../log/log-format.js";
import { shrinkingTime } from "../log/shrinking-time.js";
import { addCounterpartyRounds, noRoundsOf } from "./counterparty.js";
import { habitsOf, untestedBy } from "./coverage.js";
import { floorOf } from "./floor.js";
import type { Summary } from "./format.js";
import { inQuarantine, integrityOf } from "./integrity.js";
import { addToBands, emptyBands } from "./sizes.js";
import { ranOut, verdictOf } from "./verdict.js";

function zeros<Value>(names: readonly string[], zero: () => Value): Record<string, Value> {
  return Object.fromEntries(names.map((name) => [name, zero()]));
}

/** The summary of a run's log, with each finding described by its saved case. */
export async function summarizeRun(run: string): Promise<Summary> {
  const { header, rows, strays } = await readLog(run);
  const summary = await summarize(header, rows, strays, await readQuarantine(run));
  const shrinking = shrinkingTime(run);
  const seconds = { ...summary.seconds, wall: Number((summary.seconds.wall + shrinking).toFixed(3)), shrinking };
  return { ...summary, seconds, findings: withCases(summary.findings, run) };
}

/** Everything here follows from the log, and nothing from the order of its rows. */
export async function summarize(
  header: Header,
  rows: AsyncIterable<Row> | Iterable<Row>,
  strays: Log["strays"] = { duplicate: [], foreign: [] },
  quarantined: readonly Quarantined[] = [],
): Promise<Summary> {
  const summary: Summary = {
    formatVersion: 1,
    verdict: "inconclusive",
    notes: [],
    engine: header.engine,
    capabilities: header.capabilities,
    habits: habitsOf(header.capabilities),
    notTested: untestedBy(header.capabilities, usesExtendedEdits(header)),
    standIns: {},
    replies: {},
    declined: {},
    seed: header.seed,
    lifecycles: 0,
    rounds: 0,
    digest: "",
    laws: zeros(header.laws, () => ({ held: 0, violated: 0, skipped: 0, skipReasons: {} })),
    edits: zeros(header.edits, () => ({ applied: 0, refused: 0, unsupported: 0, failed: 0, undeclared: 0 })),
    places: zeros(header.places, () => 0),
    excluded: {},
    boundaries: zeros(header.boundaries, () => 0),
    warnings: {},
    documents: { used: 0, refused: header.corpus.refused, starterOnly: header.corpus.starterOnly },
    sizes: emptyBands(),
    consumer: { loads: 0, inherited: 0, limitations: 0, unclassified: 0, byLimitation: {}, ...header.consumer },
    ...(header.counterparty && { counterparty: noRoundsOf(header.counterparty) }),
    findings: [],
    faults: [],
    quarantined: [],
    log: { missing: { count: 0, first: [] }, ...strays },
    floor: floorOf(),
    engineCalls: 0,
    seconds: { wall: 0, engine: 0, judge: 0, consumer: 0 },
  };
  const documents = new Set<string>();
  const logged = new Set<number>();
  const digests: string[] = [];
  const findings = new FindingTally(header);

  for await (const row of rows) {
    const { index, document, program, rounds, fault, seconds } = row;
    summary.lifecycles++;
    logged.add(index);
    summary.engineCalls += row.engineCalls;
    summary.seconds.wall = Math.max(summary.seconds.wall, seconds.wall);
    for (const part of ["engine", "judge", "consumer"] as const)
      summary.seconds[part] = Math.round((summary.seconds[part] + seconds[part]) * 1000) / 1000;
    documents.add(document.file);
    addToBands(summary.sizes, row);
    if (fault) summary.faults.push({ lifecycle: index, document: document.file, reason: fault });
    for (const round of rounds) addRound(summary, round);
    if (summary.counterparty) addCounterpartyRounds(summary.counterparty, row);
    findings.add(row);
    digests[index] = sha256(
      JSON.stringify([index, document.sha256, program, rounds.map(outcomesOf), fault !== undefined]),
    );
  }

  summary.log = integrityOf(header, logged, strays, ranOut(summary, header));
  summary.quarantined = inQuarantine(quarantined, logged);
  summary.documents.used = documents.size;
  summary.digest = sha256(digests.join());
  summary.faults.sort((a, b) => a.lifecycle - b.lifecycle);
  summary.findings = findings.findings;
  return { ...summary, ...verdictOf(summary, header) };
}

/** The reasons for a skip are prose, and one of them names this machine's way to install LibreOffice. */
function outcomesOf({ requests, edits, held, violated, consumer, foreign }: LoggedRound): unknown {
  return [requests, edits, held, violated.map(({ finding }) => finding), consumer, ...(foreign ? [foreign] : [])];
}

function addRound(summary: Summary, round: LoggedRound): void {
  const { laws, edits, consumer } = summary;
  summary.rounds++;
  for (const [id, law] of Object.entries(laws)) {
    const reason = round.skipped[id];
    if (reason !== undefined) count(law.skipReasons, reason);
    law[reason !== undefined ? "skipped" : round.held.includes(id) ? "held" : "violated"]++;
  }
  for (const { kind, places, status } of round.edits) {
    const tally = edits[kind];
    if (tally) tally[status]++;
    for (const place of status === "applied" ? places : []) count(summary.places, place);
  }
  for (const [verb, replies] of Object.entries(round.replies ?? {})) {
    summary.replies[verb] ??= { ok: 0, refused: 0, unsupported: 0, error: 0 };
    for (const [status, calls] of Object.entries(replies)) count(summary.replies[verb], status, calls);
  }
  for (const reason of round.declined ?? []) count(summary.declined, reason);
  for (const what of round.standIns ?? []) count(summary.standIns, what);
  for (const [rule, sites] of Object.entries(round.excluded)) count(summary.excluded, rule, sites);
  for (const name of round.boundaries) count(summary.boundaries, name);
  for (const rule of round.warnings) count(summary.warnings, rule);
  if (round.consumer === "loads" || round.consumer === "inherited" || round.consumer === "unclassified")
    consumer[round.consumer]++;
  else if (round.consumer) {
    consumer.limitations++;
    count(consumer.byLimitation, round.consumer.replace("limitation ", ""));
  }
}
