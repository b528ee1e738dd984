// Lifecycles of the starter corpus, played by engines with no, one or two mutants' faults.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Reply } from "../../dist/base/protocol/requests.js";
import { shipped } from "../../dist/base/system/locations.js";
import { engineOver, send } from "../../dist/engines/engine.js";
import { referenceEngine } from "../../dist/engines/reference/reference.js";
import type { Source } from "../../dist/generators/corpus/census.js";
import { takeCensus } from "../../dist/generators/corpus/census.js";
import { findCorpus } from "../../dist/generators/corpus/find.js";
import { ProgramDrawer } from "../../dist/generators/programs/draw.js";
import { repertoireOf } from "../../dist/generators/programs/repertoire.js";
import { lawIds } from "../../dist/laws/laws.js";
import { loadBoundaries } from "../../dist/oracles/boundaries/load.js";
import { Reader } from "../../dist/oracles/reader.js";
import { compareText } from "../../dist/oracles/view/element.js";
import type { Row } from "../../dist/results/log/log-format.js";
import { playLifecycle } from "../../dist/runner/play/lifecycle.js";
import type { Call, Mutant } from "../mutants/kit.js";
import { editingEngine } from "../mutants/mutants.js";

export const reader = new Reader(loadBoundaries());
export const sources = findCorpus([shipped("corpus", "starter")])
  .files.map((file) => takeCensus(file, reader, true) as Source)
  .sort((a, b) => compareText(a.sha256, b.sha256));

export interface Recording {
  readonly row: Row;
  /** Whether a fault is set off when it comes after the engine's own, or before them. */
  readonly setsOff: Map<string, boolean>;
  /** Each with the reference engine's reply, and with the one that was given. */
  readonly calls: readonly (Call & { readonly given: Reply })[];
}

async function setsOff({ calls, setsOff: known }: Recording, { id, fault }: Mutant, isLast: boolean): Promise<boolean> {
  const key = `${id} ${isLast || calls.every(({ reply, given }) => reply === given)}`;
  let isSetOff = known.get(key);
  for (const { given, ...call } of isSetOff === undefined ? calls : [])
    isSetOff ||= !!(await fault(isLast ? { ...call, reply: given } : call));
  known.set(key, isSetOff === true);
  return isSetOff === true;
}

/** An engine answers as a smaller one until its further fault is set off. Only then is a lifecycle played anew. */
export class Recordings {
  private readonly drawer: ProgramDrawer<Source>;
  private readonly played = new Map<string, Recording>();

  constructor(
    readonly seed: number,
    readonly lifecycles: number,
  ) {
    this.drawer = new ProgramDrawer(seed, sources, repertoireOf());
  }

  async rows(...faults: [] | [Mutant] | [Mutant, Mutant]): Promise<Row[]> {
    const rows: Row[] = [];
    for (let index = 0; index < this.lifecycles; index++) rows.push((await this.recording(index, faults)).row);
    return rows;
  }

  /** Plays no further than the first lifecycle that passes `test`. */
  async some(faults: readonly Mutant[], test: (row: Row) => boolean): Promise<boolean> {
    for (let index = 0; index < this.lifecycles; index++)
      if (test((await this.recording(index, faults)).row)) return true;
    return false;
  }

  /** Whether `second` gives another reply than `first` alone did, in a lifecycle in which it breaks a law on its own. */
  async changes(first: Mutant, second: Mutant): Promise<boolean> {
    for (let index = 0; index < this.lifecycles; index++) {
      if ((await this.recording(index, [second])).row.rounds.every(({ violated }) => violated.length === 0)) continue;
      for (const { given, ...call } of (await this.recording(index, [first])).calls) {
        const reply = await second.fault({ ...call, reply: given });
        if (reply && !isDeepStrictEqual(reply, given)) return true;
      }
    }
    return false;
  }

  private async recording(index: number, faults: readonly Mutant[]): Promise<Recording> {
    const key = `${index} ${faults.map(({ id }) => id)}`;
    const recording = this.played.get(key) ?? (await this.unchanged(index, faults)) ?? (await this.play(index, faults));
    if (faults.length < 2) this.played.set(key, recording);
    return recording;
  }

  private async unchanged(index: number, faults: readonly Mutant[]): Promise<Recording | undefined> {
    for (const idle of faults.toReversed()) {
      const recording = await this.recording(
        index,
        faults.filter((each) => each !== idle),
      );
      if (!(await setsOff(recording, idle, idle === faults.at(-1)))) return recording;
    }
    return undefined;
  }

  private async play(index: number, faults: readonly Mutant[]): Promise<Recording> {
    const calls: Recording["calls"][number][] = [];
    const engine = engineOver(editingEngine, async (input, request) => {
      const reply = await send(referenceEngine, input, request);
      let given = reply;
      for (const { fault } of faults) given = (await fault({ input, request, reply: given })) ?? given;
      calls.push({ input, request, reply, given });
      return given;
    });
    const { source, program } = this.drawer.draw(index);
    const { row } = await playLifecycle(
      { seed: this.seed, index, document: source, program, wanted: { fault: "", round: Infinity } },
      () => readFileSync(source.path),
      { laws: lawIds, strict: true, consumerSample: 0, timeoutMs: 60_000 },
      { engine, reader, consumer: { absent: "it was switched off" } },
    );
    if (row.fault)
      throw new Error(`${faults.map(({ id }) => id)}, seed ${this.seed}, lifecycle ${index}: ${row.fault}`);
    return { row, calls, setsOff: new Map() };
  }
}
