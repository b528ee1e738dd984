import { join } from "node:path";
import { ProtocolError } from "../adapters/protocol-error.js";
import { type Case, type CaseFiles, caseFolder } from "../cases/format.js";
import { provenanceOf, withProvenance } from "../cases/provenance.js";
import { saveCase } from "../cases/store.js";
import type { Corpus } from "../corpus/find.js";
import type { Identity } from "../engines/engine.js";
import { goesFurther, type Repertoire } from "../generators/repertoire.js";
import { privateName, privateRefusals, privateRow, withheld } from "../privacy/log.js";
import { scrubOn } from "../shrink/scrub/supervise.js";
import { shrinkOn } from "../shrink/supervise.js";
import { InputError } from "../system/input-error.js";
import { type Dealer, dealerOf } from "./dealer.js";
import { headerOf } from "./header.js";
import { type Rules, toSeconds } from "./lifecycle.js";
import { appendRow, quarantine, startLog } from "./log.js";
import { type Header, isDue, keyOf, type Row } from "./log-format.js";
import { type Census, type Pool, type Staffing, withPool } from "./pool.js";
import { noProgress, type Progress, reopenLog } from "./resume.js";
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
  /** Whether `out` holds the start of this run already. */
  readonly resumes?: boolean;
  readonly shard?: readonly [number: number, of: number] | undefined;
  /** Findings for which no case is wanted. */
  readonly caseless?: readonly string[];
  /** Called before anything is written. It may throw, to call the run off. */
  readonly onHeader?: (header: Header) => void;
  readonly onStart?: (logged: number) => void;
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
    const header = headerOf(options, identity, theirs, census);
    options.onHeader?.(header);
    const earlier = options.resumes
      ? await reopenLog(options.out, header, options.shrinkTimeMs !== undefined)
      : noProgress;
    if (!options.resumes) startLog(options.out, header);
    hasLog = true;
    options.onStart?.(earlier.logged.size);
    const deal = dealerOf(options, sources, pool);
    const found = await playAll(options, header, earlier, { pool, seats, deal, identity, started });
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

interface Venue {
  readonly pool: Pool;
  readonly seats: readonly Seat[];
  readonly deal: Dealer;
  readonly identity: Identity;
  readonly started: number;
}

/** A machine that fails this many lifecycles in a row would fail the rest too. */
const mostInQuarantineInARow = 5;

async function playAll(options: RunOptions, header: Header, earlier: Progress, venue: Venue): Promise<CaseFiles[]> {
  const { seed, rules, out, signal, lifecycles = Infinity, timeLimitMs = Infinity } = options;
  const { pool, seats, deal, identity, started } = venue;
  /** The earliest lifecycle of each finding is its case, whichever worker got there first. */
  const found = new Map<string, CaseFiles>();
  const earliest = new Map([...earlier.kept, ...(options.caseless ?? []).map((id): [string, number] => [id, -1])]);
  const provenance = provenanceOf(options, identity);
  let [next, begun, inQuarantine, stops] = [0, 0, 0, false];
  const take = (): number | undefined => {
    while (next < lifecycles && (!isDue(header, next) || (earlier.logged.has(next) && !earlier.owed.has(next)))) next++;
    const hasTime = begun++ === 0 || performance.now() - started < timeLimitMs;
    return next < lifecycles && hasTime && !stops && !signal?.aborted ? next++ : undefined;
  };

  const play = async (index: number, { source, program }: Awaited<ReturnType<Dealer>>, seat: Seat): Promise<void> => {
    const document = { file: source.file, sha256: source.sha256, paragraphs: source.paragraphs };
    const settled = [...earliest].flatMap(([finding, first]) => (first <= index ? [finding] : []));
    const played = await pool.work(
      "play",
      { lifecycle: { seed, index, document, program, settled }, file: source, rules },
      seat,
    );
    if (signal?.aborted) return;
    for (const files of played.cases) {
      const { finding } = files.description.violation;
      stops ||= options.failFast && !Object.hasOwn(options.known, finding);
      if ((earliest.get(finding) ?? Infinity) < index) continue;
      found.set(finding, keep(options, withProvenance(files, provenance)));
      earliest.set(finding, index);
    }
    if (earlier.logged.has(index)) return;
    played.row.seconds.wall = earlier.seconds + toSeconds(performance.now() - started);
    const row = { key: keyOf(header, index), ...(isPrivate(options) ? privateRow(played.row) : played.row) };
    appendRow(out, row);
    options.onRow?.(played.row);
  };

  const work = async (seat: Seat): Promise<void> => {
    for (let index = take(); index !== undefined; index = take()) {
      const dealt = await deal(index);
      try {
        await play(index, dealt, seat);
        inQuarantine = 0;
      } catch (error) {
        if (!(error instanceof InputError) || signal?.aborted) throw error;
        const [document, reason] = isPrivate(options)
          ? [privateName(dealt.source.sha256), withheld]
          : [dealt.source.file, error.message];
        quarantine(out, { formatVersion: 1, key: keyOf(header, index), index, document, reason });
        // An adapter that breaks the protocol has to be mended. One that failed to start may start again.
        if (error instanceof ProtocolError && !error.isAtStart) throw error;
        stops ||= ++inQuarantine >= mostInQuarantineInARow;
      }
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
