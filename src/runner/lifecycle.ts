import seedrandom from "seedrandom";
import type { CaseFiles, Origin } from "../cases/format.js";
import { caseOf } from "../cases/sighting.js";
import { generatorVersion, type Program } from "../generators/program.js";
import { messageOf } from "../system/input-error.js";
import { History, type Players, type Rules } from "./history.js";
import type { Row } from "./log-format.js";
import { type RoundScript, scriptOf } from "./script.js";

export type { Players, Rules };

export interface Lifecycle {
  readonly seed: number;
  readonly index: number;
  readonly document: Row["document"];
  readonly program: Program;
  /** What is played instead of the program. */
  readonly script?: readonly RoundScript[];
  /** Findings that have their case already. */
  readonly settled?: readonly string[];
}

export interface Played {
  readonly row: Row;
  /** The first violation of each finding. */
  readonly cases: CaseFiles[];
}

/** Runs one program on one document. Whatever goes wrong in the harness ends it, as a fault and not a finding. */
export async function playLifecycle(
  lifecycle: Lifecycle,
  load: () => Uint8Array,
  rules: Rules,
  players: Players,
): Promise<Played> {
  const { seed, index, document, program, settled = [] } = lifecycle;
  const started = performance.now();
  const sample = seedrandom(`${seed} ${index} consumer`);
  let history: History | undefined;
  let fault: string | undefined;
  try {
    history = new History(players.reader.read(load()), rules, players, () => sample() < rules.consumerSample);
    for (const script of lifecycle.script ?? scriptOf(program)) await history.play(script);
  } catch (error) {
    fault = `round ${(history?.rounds.length ?? 0) + 1}: ${messageOf(error)}`;
  }

  const origin: Origin = {
    generatorVersion,
    engine: { name: players.engine.name, version: players.engine.version },
    seed,
    lifecycle: index,
    document: { file: document.file, sha256: document.sha256 },
    strict: rules.strict,
    laws: [...rules.laws],
  };
  const cases = [...(history?.sightings.values() ?? [])]
    .filter(({ violation }) => !settled.includes(violation.finding))
    .map((sighting) => caseOf(sighting, origin, { program }));

  const { calls = 0, engineMs = 0 } = history?.session ?? {};
  const { consumerMs = 0, idleMs = 0 } = history?.waits ?? {};
  const seconds = {
    wall: 0,
    engine: toSeconds(engineMs),
    judge: toSeconds(performance.now() - started - engineMs - idleMs),
    consumer: toSeconds(consumerMs),
  };
  const rounds = history?.rounds ?? [];
  return { row: { index, document, program, rounds, ...(fault ? { fault } : {}), engineCalls: calls, seconds }, cases };
}

export function toSeconds(milliseconds: number): number {
  return Math.round(milliseconds) / 1000;
}
