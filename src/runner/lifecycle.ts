import seedrandom from "seedrandom";
import { counterpartySave } from "../engines/counterparty/modelled.js";
import type { Engine } from "../engines/engine.js";
import { generatorVersion, type Program } from "../generators/program.js";
import type { Absent } from "../laws/evidence.js";
import { laws } from "../laws/laws.js";
import type { Consumer, Consumption } from "../oracles/consumer/consumer.js";
import { firstDifference } from "../oracles/diff/diff.js";
import type { Document, Reader } from "../oracles/reader.js";
import { messageOf } from "../system/input-error.js";
import type { Case, CaseFiles } from "./case.js";
import { type Judged, judgeRound } from "./judge.js";
import type { LoggedRound, Row } from "./log-format.js";
import { type PlayedRound, playRound, type RoundPlan } from "./round.js";
import { Session } from "./session.js";

export interface Lifecycle {
  readonly seed: number;
  readonly index: number;
  readonly document: Row["document"];
  readonly program: Program;
}

export interface Rules {
  readonly laws: readonly string[];
  readonly strict: boolean;
  readonly consumerSample: number;
  readonly timeoutMs: number;
}

export interface Players {
  readonly engine: Engine;
  readonly reader: Reader;
  readonly consumer: Consumer | Absent;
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
  const { seed, index, document, program } = lifecycle;
  const { engine, reader, consumer } = players;
  const started = performance.now();
  const session = new Session(engine, reader, rules.timeoutMs);
  const checked = laws.filter(({ id }) => rules.laws.includes(id));
  const rounds: LoggedRound[] = [];
  const played: Case["played"] = [];
  const cases = new Map<string, CaseFiles>();
  const waits = { consumerMs: 0, idleMs: 0 };
  let fault: string | undefined;

  try {
    const source = reader.read(load());
    const sample = seedrandom(`${seed} ${index} consumer`);
    let sound = source;
    for (const [number, round] of program.rounds.entries()) {
      const foreign = await respelled(sound, round.seed, reader);
      // The first round gets the source as its producer wrote it, and later ones what the counterparty saved.
      const [start, twin] = number === 0 ? [sound, foreign] : [foreign, sound];
      const plan: RoundPlan = {
        round,
        start,
        twin,
        twinIsForeign: number === 0,
        wants: (law) => rules.laws.includes(law),
        strict: rules.strict,
        refusal: number === program.refusal.round ? program.refusal.request : undefined,
        triesOrders: number >= program.commutationFrom && rounds.every(({ skipped }) => "commutation" in skipped),
        consume:
          "absent" in consumer
            ? consumer
            : sample() < rules.consumerSample
              ? timed(consumer, source, waits)
              : { absent: "not in the sample" },
      };
      const turn = await playRound(session, plan);
      waits.idleMs += turn.idleMs;
      const judged = judgeRound(checked, plan, turn);
      const kept = soundMoves(turn, judged);
      sound = turn.moves[kept - 1]?.step.output ?? sound;
      rounds.push(judged.logged);
      played.push({ requests: turn.moves.map(({ step }) => step.request), kept });

      for (const { step, logged } of judged.violations.filter((each) => !cases.has(each.logged.finding))) {
        const description: Case = {
          formatVersion: 1,
          generatorVersion,
          engine: { name: engine.name, version: engine.version },
          seed,
          lifecycle: index,
          document: { file: document.file, sha256: document.sha256 },
          strict: rules.strict,
          violation: logged,
          program: { ...program, rounds: program.rounds.slice(0, number + 1) },
          played: [...played],
          request: step.request,
        };
        cases.set(logged.finding, {
          description,
          source: source.bytes,
          input: step.input.bytes,
          output: step.reply.status === "ok" ? step.reply.output : undefined,
        });
      }
    }
  } catch (error) {
    fault = `round ${rounds.length + 1}: ${messageOf(error)}`;
  }

  const judgeMs = performance.now() - started - session.engineMs - waits.idleMs;
  const seconds = {
    wall: 0,
    engine: toSeconds(session.engineMs),
    judge: toSeconds(judgeMs),
    consumer: toSeconds(waits.consumerMs),
  };
  return {
    row: { index, document, program, rounds, ...(fault ? { fault } : {}), engineCalls: session.calls, seconds },
    cases: [...cases.values()],
  };
}

export function toSeconds(milliseconds: number): number {
  return Math.round(milliseconds) / 1000;
}

async function respelled(document: Document, seed: number, reader: Reader): Promise<Document> {
  const saved = reader.read(await counterpartySave(document.bytes, String(seed)));
  const difference = firstDifference(document.view, saved.view, "exact");
  if (!difference) return saved;
  throw new Error(
    `the modelled counterparty changed ${difference.path.join(" › ")} from ${difference.a} to ${difference.b}`,
  );
}

function timed(
  consumer: Consumer,
  source: Document,
  waits: { consumerMs: number },
): (saved: Document) => Promise<Consumption> {
  return async (saved) => {
    const started = performance.now();
    const consumption = await consumer.consume(saved, source);
    waits.consumerMs += performance.now() - started;
    return consumption;
  };
}

/** How many of the round's moves came before the first that broke a law. */
function soundMoves({ moves }: PlayedRound, { violations }: Judged): number {
  const broken = moves.findIndex((move) => violations.some(({ step }) => step === move.step));
  return broken < 0 ? moves.length : broken;
}
