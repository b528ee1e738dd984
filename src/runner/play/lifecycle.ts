import seedrandom from "seedrandom";
import { messageOf } from "../../base/system/input-error.js";
import { generatorVersion, type Program } from "../../generators/programs/program.js";
import type { CaseFiles, Origin } from "../../results/cases/format.js";
import { familyOf } from "../../results/findings/ids.js";
import type { Row } from "../../results/log/log-format.js";
import { counterpartyTurns } from "./counterparty/turns.js";
import type { PlayContext, PlayOptions } from "./history.js";
import { Play } from "./play.js";
import { type RoundScript, scriptOf } from "./script.js";

export interface Lifecycle {
  readonly seed: number;
  readonly index: number;
  readonly document: Row["document"];
  readonly program: Program;
  /** The laws for which its rounds make further calls, if not all. */
  readonly probes?: readonly string[] | undefined;
  /** What is played instead of the program. */
  readonly script?: readonly RoundScript[];
  /** Findings that have their case already. */
  readonly settled?: readonly string[];
  /** Instead of its findings' cases: that of one fault, in that round. Rounds count from 0. */
  readonly wanted?: { readonly fault: string; readonly round: number };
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
  rules: PlayOptions,
  context: PlayContext,
): Promise<Played> {
  const { seed, index, document, program, probes, settled = [], wanted } = lifecycle;
  const started = performance.now();
  const sample = seedrandom(`${seed} ${index} consumer`);
  const play = new Play({ ...rules, ...(probes && { probes }) }, context, () => sample() < rules.consumerSample);
  let fault: string | undefined;
  try {
    const scripts = lifecycle.script ?? scriptOf(program, rules.generator);
    const rate = context.counterparty ? (rules.counterpartySample ?? 1) : 0;
    await play.through(
      context.reader.read(load()),
      scripts,
      counterpartyTurns(seed, index, scripts.length, rate),
      wanted?.round,
    );
  } catch (error) {
    fault = `round ${play.rounds.length + 1}: ${messageOf(error)}`;
  }

  const origin: Origin = {
    generatorVersion: rules.generator ?? generatorVersion,
    engine: { name: context.engine.name, version: context.engine.version },
    seed,
    lifecycle: index,
    document: { file: document.file, sha256: document.sha256 },
    strict: rules.strict,
    laws: [...rules.laws],
  };
  const cases = play.casesOf(origin, program, (id) =>
    wanted ? id === wanted.fault : id === familyOf(id) && !settled.includes(id),
  );
  const { calls, engineMs, consumerMs, idleMs } = play.costs;
  const seconds = {
    wall: 0,
    engine: toSeconds(engineMs),
    judge: toSeconds(performance.now() - started - engineMs - idleMs),
    consumer: toSeconds(consumerMs),
  };
  const { rounds } = play;
  return { row: { index, document, program, rounds, ...(fault ? { fault } : {}), engineCalls: calls, seconds }, cases };
}

export function toSeconds(milliseconds: number): number {
  return Math.round(milliseconds) / 1000;
}
