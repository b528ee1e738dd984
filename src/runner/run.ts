import { sha256 } from "../corpus/census.js";
import type { Corpus } from "../corpus/find.js";
import { ProgramDrawer, type Repertoire } from "../generators/draw.js";
import { generatorVersion } from "../generators/program.js";
import type { Installation } from "../oracles/libreoffice/installation.js";
import { InputError } from "../system/input-error.js";
import { ownVersion } from "../system/locations.js";
import { saveCase } from "./case.js";
import { type Rules, toSeconds } from "./lifecycle.js";
import { appendRow, startLog } from "./log.js";
import type { Header, Row } from "./log-format.js";
import { OwnedOffice } from "./offices.js";
import { type Census, Pool } from "./pool.js";
import type { WorkerSettings } from "./worker.js";

export interface RunOptions extends WorkerSettings {
  readonly seed: number;
  readonly lifecycles: number | undefined;
  readonly timeLimitMs: number | undefined;
  readonly corpus: Corpus;
  readonly repertoire: Repertoire;
  readonly rules: Rules;
  readonly workers: number;
  readonly consumer: Installation | string;
  readonly known: Readonly<Record<string, string>>;
  readonly failFast: boolean;
  readonly out: string;
  /** Stops the run at once. The lifecycles under way are not logged. */
  readonly signal?: AbortSignal;
  readonly onRow?: (row: Row) => void;
}

/** Plays lifecycles into the log in `out`. Says false if it was stopped before there was a log. */
export async function run(options: RunOptions): Promise<boolean> {
  const { boundaries, engineModule, consumer, signal } = options;
  const started = performance.now();
  const workers = Math.min(options.workers, options.lifecycles ?? options.workers);
  const pool = new Pool(workers, { boundaries, engineModule });
  const offices = Array.from({ length: workers }, () =>
    typeof consumer === "string" ? consumer : new OwnedOffice(consumer),
  );
  let closing: Promise<unknown> | undefined;
  const close = (): Promise<unknown> => {
    closing ??= Promise.all([pool.close(), ...offices.map((office) => typeof office !== "string" && office.close())]);
    return closing;
  };
  signal?.addEventListener("abort", close);

  let hasLog = false;
  try {
    const census = await pool.census(options.corpus.files);
    requireDocuments(census);
    startLog(options.out, headerOf(options, await pool.identify(), census));
    hasLog = true;
    await playAll(
      options,
      census,
      started,
      (task, slot) => pool.play(task, offices[slot] as OwnedOffice | string),
      workers,
    );
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
  }
  return hasLog;
}

function requireDocuments({ sources, refused }: Census): void {
  if (sources.length > 0) return;
  const reasons = refused.slice(0, 5).map(({ file, reason }) => `${file}: ${reason}`);
  throw new InputError(
    `No document of the corpus can be read (${reasons.join("; ")}). Name other documents with --corpus.`,
  );
}

function headerOf(options: RunOptions, engine: Header["engine"], { sources, refused }: Census): Header {
  const { seed, consumer, rules, repertoire } = options;
  return {
    formatVersion: 1,
    toolVersion: ownVersion(),
    generatorVersion,
    engine,
    seed,
    lifecycles: options.lifecycles ?? null,
    timeLimit: options.timeLimitMs === undefined ? null : toSeconds(options.timeLimitMs),
    corpus: {
      documents: sources.length,
      digest: sha256(sources.map((source) => source.sha256).join()),
      starterOnly: options.corpus.starterOnly,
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
  };
}

type Play = (task: Parameters<Pool["play"]>[0], slot: number) => ReturnType<Pool["play"]>;

async function playAll(
  options: RunOptions,
  { sources }: Census,
  started: number,
  play: Play,
  slots: number,
): Promise<void> {
  const { seed, rules, out, signal, lifecycles = Infinity, timeLimitMs = Infinity } = options;
  const drawer = new ProgramDrawer(seed, sources, options.repertoire);
  /** The earliest lifecycle of each finding is its case, whichever worker got there first. */
  const savedFrom = new Map<string, number>();
  let next = 0;
  let failed = false;
  const goesOn = (): boolean =>
    next < lifecycles && !failed && (next === 0 || performance.now() - started < timeLimitMs);

  const work = async (slot: number): Promise<void> => {
    while (goesOn() && !signal?.aborted) {
      const index = next++;
      const { source, program } = drawer.draw(index);
      const document = { file: source.file, sha256: source.sha256, paragraphs: source.paragraphs };
      const { row, cases } = await play(
        { lifecycle: { seed, index, document, program }, path: source.path, rules },
        slot,
      );
      if (signal?.aborted) return;
      for (const files of cases) {
        const { finding } = files.description.violation;
        failed ||= options.failFast && !Object.hasOwn(options.known, finding);
        if ((savedFrom.get(finding) ?? Infinity) < index) continue;
        savedFrom.set(finding, index);
        saveCase(out, files);
      }
      row.seconds.wall = toSeconds(performance.now() - started);
      appendRow(out, row);
      options.onRow?.(row);
    }
  };
  await Promise.all(Array.from({ length: slots }, (_, slot) => work(slot)));
}
