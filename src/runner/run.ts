import { join } from "node:path";
import { type Case, type CaseFiles, caseFolder } from "../cases/format.js";
import { namedAs, provenanceOf, withProvenance } from "../cases/provenance.js";
import { saveCase } from "../cases/store.js";
import { sha256 } from "../corpus/census.js";
import type { Corpus } from "../corpus/find.js";
import type { Identity } from "../engines/engine.js";
import type { Repertoire } from "../generators/draw.js";
import { generatorVersion } from "../generators/program.js";
import { goesFurther } from "../generators/repertoire.js";
import { privateRefusals, privateRow } from "../privacy/log.js";
import { scrubOn } from "../shrink/scrub/supervise.js";
import { shrinkOn } from "../shrink/supervise.js";
import { syntheticVersion } from "../synthetic/document.js";
import { InputError } from "../system/input-error.js";
import { ownVersion } from "../system/locations.js";
import { dealerOf } from "./dealer.js";
import { type Rules, toSeconds } from "./lifecycle.js";
import { appendRow, startLog } from "./log.js";
import type { Header, Row } from "./log-format.js";
import { type Census, type Pool, type Staffing, withPool } from "./pool.js";
import type { Seat } from "./seat.js";

export interface RunOptions extends Staffing {
  readonly seed: number;
  readonly lifecycles: number | undefined;
  readonly timeLimitMs: number | undefined;
  readonly corpus: Corpus;
  readonly repertoire: Repertoire;
  readonly rules: Rules;
  readonly known: Readonly<Record<string, string>>;
  readonly failFast: boolean;
  /** For each finding. Without it, cases stay as they were found. */
  readonly shrinkTimeMs?: number | undefined;
  /** Makes the run private: a case is written only once it is scrubbed, which may take this long. */
  readonly scrubTimeMs?: number | undefined;
  readonly out: string;
  readonly onRow?: (row: Row) => void;
  readonly onShrink?: (done: number, total: number, best: Case) => void;
}

/** Plays lifecycles into the log in `out`, and shrinks their findings. Says false if it was stopped before there was a log. */
export async function run(options: RunOptions): Promise<boolean> {
  const started = performance.now();
  const workers = Math.min(options.workers, options.lifecycles ?? options.workers);
  let hasLog = false;
  await withPool({ ...options, workers }, async (pool, seats) => {
    const { files } = options.corpus;
    const [identity, theirs, { sources, refused }] = await Promise.all([
      seats[0].identify(),
      seats[0].identifyCounterparty(),
      pool.census(files, goesFurther(options.repertoire)),
    ]);
    const census = { sources, refused: isPrivate(options) ? privateRefusals(refused, files) : refused };
    requireDocuments(census);
    const counterparty = theirs && {
      ...namedAs(theirs, options.counterparty),
      sampleRate: options.rules.counterpartySample ?? 1,
    };
    startLog(options.out, { ...headerOf(options, identity, census), counterparty });
    hasLog = true;
    const found = await playAll(options, identity, census, started, pool, seats);
    await shrinkAll(options, found, pool, seats);
  });
  return hasLog;
}

function isPrivate({ scrubTimeMs }: RunOptions): boolean {
  return scrubTimeMs !== undefined;
}

function requireDocuments({ sources, refused }: Census): void {
  if (sources.length > 0) return;
  const reasons = refused.slice(0, 5).map(({ file, reason }) => `${file}: ${reason}`);
  throw new InputError(
    `No document of the corpus can be read (${reasons.join("; ")}). Name other documents with --corpus.`,
  );
}

function headerOf(
  options: RunOptions,
  { name, version, capabilities }: Identity,
  { sources, refused }: Census,
): Header {
  const { seed, consumer, rules, repertoire } = options;
  return {
    formatVersion: 1,
    toolVersion: ownVersion(),
    generatorVersion,
    engine: { name, version, ...(options.launch?.shipped && { adapter: options.launch.shipped }) },
    capabilities,
    seed,
    lifecycles: options.lifecycles ?? null,
    timeLimit: options.timeLimitMs === undefined ? null : toSeconds(options.timeLimitMs),
    corpus: {
      documents: sources.length,
      digest: sha256(sources.map((source) => source.sha256).join()),
      starterOnly: options.corpus.starterOnly,
      ...(options.corpus.isDefault && { syntheticVersion }),
      refused,
    },
    consumer: {
      ...(typeof consumer === "string" ? { absent: consumer } : { version: consumer.version }),
      sampleRate: rules.consumerSample,
    },
    laws: [...rules.laws],
    edits: [...repertoire.edits],
    places: [...repertoire.places],
    boundaries: options.boundaries.map(({ name }) => name),
    strict: rules.strict,
    known: options.known,
    ...(isPrivate(options) && { private: true }),
  };
}

async function playAll(
  options: RunOptions,
  identity: Identity,
  { sources }: Census,
  started: number,
  pool: Pool,
  seats: readonly Seat[],
): Promise<CaseFiles[]> {
  const { seed, rules, out, signal, lifecycles = Infinity, timeLimitMs = Infinity } = options;
  const deal = dealerOf(options, sources, pool);
  /** The earliest lifecycle of each finding is its case, whichever worker got there first. */
  const found = new Map<string, CaseFiles>();
  const provenance = provenanceOf(options, identity);
  let next = 0;
  let failed = false;
  const goesOn = (): boolean =>
    next < lifecycles && !failed && (next === 0 || performance.now() - started < timeLimitMs);

  const work = async (seat: Seat): Promise<void> => {
    while (goesOn() && !signal?.aborted) {
      const index = next++;
      const { source, program } = await deal(index);
      const document = { file: source.file, sha256: source.sha256, paragraphs: source.paragraphs };
      const { row, cases } = await pool.work(
        "play",
        { lifecycle: { seed, index, document, program, settled: [...found.keys()] }, file: source, rules },
        seat,
      );
      if (signal?.aborted) return;
      for (const files of cases) {
        const { finding } = files.description.violation;
        failed ||= options.failFast && !Object.hasOwn(options.known, finding);
        if ((found.get(finding)?.description.lifecycle ?? Infinity) < index) continue;
        found.set(finding, keep(options, withProvenance(files, provenance)));
      }
      row.seconds.wall = toSeconds(performance.now() - started);
      appendRow(out, isPrivate(options) ? privateRow(row) : row);
      options.onRow?.(row);
    }
  };
  await Promise.all(seats.map(work));
  return [...found.values()];
}

/** Every case of a run is written here. A private run holds the others in memory. */
function keep(options: RunOptions, files: CaseFiles): CaseFiles {
  const { scrubbed, violation } = files.description;
  if (scrubbed || !isPrivate(options)) saveCase(join(options.out, caseFolder(violation.finding)), files);
  return files;
}

async function shrinkAll(options: RunOptions, found: CaseFiles[], pool: Pool, seats: readonly Seat[]): Promise<void> {
  const { shrinkTimeMs, scrubTimeMs, known, signal, onShrink } = options;
  const timeFor = ({ description }: CaseFiles): number | undefined =>
    Object.hasOwn(known, description.violation.finding) ? undefined : shrinkTimeMs;
  const waiting = found.filter((files) => isPrivate(options) || timeFor(files) !== undefined);
  const total = waiting.length;
  let done = 0;
  const show = ({ description }: CaseFiles): void => onShrink?.(done, total, description);
  const work = async (seat: Seat): Promise<void> => {
    for (let files = waiting.shift(); files && !signal?.aborted; files = waiting.shift()) {
      const time = timeFor(files);
      const shrunk =
        time === undefined ? files : await shrinkOn(pool, seat, { ...options, shrinkTimeMs: time }, files, show);
      const scrubbed =
        scrubTimeMs === undefined || signal?.aborted
          ? undefined
          : await scrubOn(pool, seat, { ...options, shrinkTimeMs: scrubTimeMs, private: true }, shrunk);
      keep(options, scrubbed ?? shrunk);
      done++;
      show(shrunk);
    }
  };
  await Promise.all(seats.map(work));
}
