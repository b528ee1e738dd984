import { counterpartySave } from "../../engines/counterparty/modelled.js";
import type { Engine } from "../../engines/engine.js";
import { generatorVersion } from "../../generators/programs/program.js";
import type { Absent } from "../../laws/evidence.js";
import { laws } from "../../laws/laws.js";
import type { Consumer } from "../../oracles/consumer/consumer.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import type { Document, Reader } from "../../oracles/reader.js";
import type { Case } from "../../results/cases/format.js";
import type { LoggedRound } from "../../results/log/log-format.js";
import { handOver } from "./counterparty/handover.js";
import type { CounterpartySession } from "./counterparty/session.js";
import type { FirstOccurrence } from "./first-occurrence.js";
import { noteOccurrences } from "./first-occurrence.js";
import { Judge } from "./judge.js";
import { playRound, type RoundPlan } from "./round.js";
import type { RoundScript } from "./script.js";
import { Session } from "./session.js";

export interface PlayOptions {
  readonly laws: readonly string[];
  /** The laws for which a round makes further calls, if not those that are checked. */
  readonly probes?: readonly string[];
  readonly strict: boolean;
  /** The generator's version, if not the latest. */
  readonly generator?: number | undefined;
  readonly consumerSample: number;
  /** The share of its rounds that a foreign counterparty plays. */
  readonly counterpartySample?: number;
  /** For a case: its last round is handed over to the foreign counterparty. */
  readonly handsOver?: boolean;
  readonly timeoutMs: number;
}

export interface PlayContext {
  readonly engine: Engine;
  readonly counterparty?: Engine | undefined;
  readonly reader: Reader;
  readonly consumer: Consumer | Absent;
  /** Waits for something, and lets another lifecycle use the engine meanwhile. */
  readonly standAside?: RoundPlan["standAside"];
}

/** One document, taken through one round after another. */
export class History {
  readonly session: Session;
  readonly rounds: LoggedRound[] = [];
  /** The first violation of each finding and of each fault. */
  readonly occurrences = new Map<string, FirstOccurrence>();
  readonly waits = { consumerMs: 0, idleMs: 0 };
  private readonly judge: Judge;
  private readonly played: Case["played"] = [];
  private readonly starts: Uint8Array[] = [];
  /** The last document that broke no law. */
  sound: Document;

  constructor(
    private readonly source: Document,
    private readonly rules: PlayOptions,
    private readonly context: PlayContext,
    private readonly isInSample: () => boolean,
  ) {
    const { engine, reader } = context;
    const checked = laws.filter(({ id }) => rules.laws.includes(id));
    this.session = new Session(engine, reader, rules.timeoutMs);
    this.judge = new Judge(checked, rules.strict, engine.capabilities);
    this.sound = source;
  }

  /** `counterparty` gets the round's result. */
  async play(script: RoundScript, counterparty?: CounterpartySession): Promise<void> {
    const { sound, source, rounds, judge } = this;
    const { probes = this.rules.laws } = this.rules;
    const isFirst = rounds.length === 0;
    const foreign =
      isFirst && !probes.includes("counterparty") && this.rules.probes
        ? sound
        : await respelled(sound, script.seed, this.context.reader, this.rules);
    // The first round gets the source as its producer wrote it, and later ones what the counterparty saved.
    const [start, twin] = isFirst ? [sound, foreign] : [foreign, sound];
    const plan: RoundPlan = {
      script,
      start,
      twin,
      twinIsForeign: isFirst,
      wants: (law) => probes.includes(law),
      isSound: (step) => judge.isSound(step),
      triesOrders: script.mayTryOrders && rounds.every(({ skipped }) => "commutation" in skipped),
      consume: this.consumption(),
      standAside: this.context.standAside,
    };
    const turn = await playRound(this.session, plan);
    this.waits.idleMs += turn.idleMs;
    const handover =
      counterparty && plan.wants("counterparty")
        ? await handOver(counterparty, turn.evidence, plan.isSound, script.seed)
        : undefined;
    const judged = judge.judgeRound(plan, { ...turn, evidence: { ...turn.evidence, handover } });
    const firstBroken = turn.moves.findIndex(({ step }) => judged.broken.has(step));
    const built = turn.moves.slice(0, firstBroken < 0 ? undefined : firstBroken).map(({ step }) => step);
    this.sound = built.at(-1)?.output ?? sound;
    rounds.push(judged.logged);
    if (judged.causes.length > 0) this.session.predictor.forget();
    const requests = built.map(({ request }) => request);
    const isPrefix = requests.every((each, index) => JSON.stringify(each) === JSON.stringify(turn.requests[index]));
    this.played.push({
      requests: [...turn.requests],
      kept: built.length,
      ...(!isPrefix && { built: requests }),
      triedOrders: plan.triesOrders,
    });

    const { tracked } = turn.evidence;
    const finished = turn.moves.at(-1)?.step.output ?? start;
    const beforeEdits = (tracked ?? turn.editCalls[0])?.input ?? finished;
    const stages = {
      inherited: sound.bytes,
      opened: start.bytes,
      earlier: [...this.starts],
      beforeEdits: beforeEdits.bytes,
      finished: finished.bytes,
    };
    this.starts.push(start.bytes);
    noteOccurrences(this.occurrences, judged, { tracked, source, played: [...this.played], stages });
  }

  private consumption(): RoundPlan["consume"] {
    const { consumer } = this.context;
    if ("absent" in consumer) return consumer;
    if (!this.isInSample()) return { absent: "not in the sample" };
    return async (saved) => {
      const started = performance.now();
      const consumption = await consumer.consume(saved, this.source);
      this.waits.consumerMs += performance.now() - started;
      return consumption;
    };
  }
}

async function respelled(
  document: Document,
  seed: number,
  reader: Reader,
  { generator = generatorVersion }: PlayOptions,
): Promise<Document> {
  const saved = reader.read(await counterpartySave(document.bytes, String(seed), generator > 2));
  const difference = firstDifference(document.view, saved.view, "exact");
  if (!difference) return saved;
  throw new Error(
    `the modelled counterparty changed ${difference.path.join(" › ")} from ${difference.a} to ${difference.b}`,
  );
}
