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
import { Judge } from "./judge.js";
import type { LoggedRound, Row } from "./log-format.js";
import { playRound, type RoundPlan } from "./round.js";
import { type RoundScript, scriptOf } from "./script.js";
import { Session } from "./session.js";

export interface Lifecycle {
  readonly seed: number;
  readonly index: number;
  readonly document: Row["document"];
  readonly program: Program;
  /** What is played instead of the program, such as a case's concrete requests. */
  readonly script?: readonly RoundScript[];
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
  const judge = new Judge(checked, rules.strict, engine.capabilities);
  const rounds: LoggedRound[] = [];
  const played: Case["played"] = [];
  const cases = new Map<string, CaseFiles>();
  const waits = { consumerMs: 0, idleMs: 0 };
  let fault: string | undefined;

  try {
    const source = reader.read(load());
    const sample = seedrandom(`${seed} ${index} consumer`);
    let sound = source;
    for (const [number, script] of (lifecycle.script ?? scriptOf(program)).entries()) {
      const foreign = await respelled(sound, script.seed, reader);
      // The first round gets the source as its producer wrote it, and later ones what the counterparty saved.
      const [start, twin] = number === 0 ? [sound, foreign] : [foreign, sound];
      const plan: RoundPlan = {
        script,
        start,
        twin,
        twinIsForeign: number === 0,
        wants: (law) => rules.laws.includes(law),
        isSound: (step) => judge.isSound(step),
        triesOrders: script.mayTryOrders && rounds.every(({ skipped }) => "commutation" in skipped),
        consume:
          "absent" in consumer
            ? consumer
            : sample() < rules.consumerSample
              ? timed(consumer, source, waits)
              : { absent: "not in the sample" },
      };
      const turn = await playRound(session, plan);
      waits.idleMs += turn.idleMs;
      const judged = judge.judgeRound(plan, turn);
      const firstBroken = turn.moves.findIndex(({ step }) => judged.broken.has(step));
      const kept = firstBroken < 0 ? turn.moves.length : firstBroken;
      sound = turn.moves[kept - 1]?.step.output ?? sound;
      rounds.push(judged.logged);
      played.push({ requests: [...turn.requests], kept });

      for (const { breach, logged } of judged.causes.filter((each) => !cases.has(each.logged.finding))) {
        const { step } = breach;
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
