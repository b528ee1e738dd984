import type { Program } from "../../generators/programs/program.js";
import { needsCounterparty } from "../../laws/handover.js";
import type { Document } from "../../oracles/reader.js";
import type { CaseFiles, Origin } from "../../results/cases/format.js";
import type { LoggedRound } from "../../results/log/log-format.js";
import { Comparisons } from "./comparisons.js";
import { playCounterpartyRound } from "./counterparty/round.js";
import { CounterpartySession } from "./counterparty/session.js";
import { programFrom } from "./counterparty/turns.js";
import { capabilitiesUnder } from "./declared.js";
import { caseOf } from "./first-occurrence.js";
import { History, type PlayContext, type PlayOptions } from "./history.js";
import { idleRound, withComparison } from "./logged-round.js";
import { programOf } from "./scenario.js";
import type { RoundScript } from "./script.js";

/** Rounds that the engine plays one after another. */
interface Stretch {
  readonly history: History;
  readonly first: number;
  readonly isFromForeignFile: boolean;
}

/**
 * All the rounds of one lifecycle. After a round of a foreign counterparty a new history starts, with that round's
 * file as its source. So no case has such a round in it.
 */
export class Play {
  readonly rounds: LoggedRound[] = [];
  private readonly stretches: Stretch[] = [];
  private readonly counterparty: CounterpartySession | undefined;
  private comparisons: Comparisons | undefined;

  constructor(
    private readonly rules: PlayOptions,
    private readonly context: PlayContext,
    private readonly isInSample: () => boolean,
  ) {
    this.counterparty = context.counterparty && new CounterpartySession(context.counterparty, context.reader);
  }

  /** Where the cases of only one round are wanted, it stops after that round. */
  async through(
    source: Document,
    scripts: readonly RoundScript[],
    isForeign: readonly boolean[],
    wantedRound?: number,
  ): Promise<void> {
    const { rules, context, counterparty } = this;
    const { verbs } = capabilitiesUnder(rules, context.engine);
    const compares = verbs.includes("compare") && rules.laws.includes("comparison");
    const onlyCompares = compares && (verbs.length === 1 || rules.laws.length === 1);
    // A comparison needs a second document to be made, so an engine that also edits compares in one lifecycle of three.
    const isDue =
      rules.probes?.includes("comparison") ??
      (rules.generator === 2 || !verbs.includes("apply") || (scripts[0]?.seed ?? 0) % 3 === 0);
    if (onlyCompares || (compares && isDue)) this.comparisons = new Comparisons(source, rules, context);

    let history = this.startFrom(source, 0, false);
    for (const [number, script] of scripts.entries()) {
      if (number === wantedRound)
        for (const each of [...this.stretches.map(({ history }) => history), this.comparisons])
          each?.occurrences.clear();
      let round: LoggedRound;
      if (onlyCompares) round = idleRound(rules.laws, "the engine only compared");
      else if (counterparty && isForeign[number]) {
        const { record, next } = await playCounterpartyRound(counterparty, script, history.sound);
        history = this.startFrom(next, number + 1, !record.setAside);
        round = { ...idleRound(rules.laws, "the round was the counterparty's"), foreign: record };
      } else {
        const mayTryOrders = script.mayTryOrders && this.rounds.every(({ skipped }) => "commutation" in skipped);
        await history.play({ ...script, mayTryOrders }, isForeign[number + 1] ? counterparty : undefined);
        round = history.rounds.at(-1) as LoggedRound;
      }
      this.rounds.push(this.comparisons ? withComparison(round, await this.comparisons.play(script)) : round);
      if (number === wantedRound) return;
    }
  }

  /** The first violation of each id that is wanted. */
  casesOf(origin: Origin, program: Program, isWanted: (id: string) => boolean): CaseFiles[] {
    const cases = new Map<string, CaseFiles>();
    const isNew = (finding: string): boolean => isWanted(finding) && !cases.has(finding);
    const { name = "", version = "" } = this.context.counterparty ?? {};
    for (const { history, first, isFromForeignFile } of this.stretches) {
      for (const [finding, occurrence] of history.occurrences) {
        const met = (isFromForeignFile || needsCounterparty(occurrence.violation)) && {
          counterparty: { name, version },
        };
        if (isNew(finding))
          cases.set(finding, caseOf(occurrence, { ...origin, ...met }, { program: programFrom(program, first) }));
      }
    }
    const { author = "", date = "", seed = 0 } = program.rounds[0] ?? {};
    const turn = { author, date, seed, requests: [], refusal: undefined, triesOrders: false };
    for (const [finding, occurrence] of this.comparisons?.occurrences ?? []) {
      const lone = programOf({ source: occurrence.source.bytes, rounds: [turn] });
      if (isNew(finding)) cases.set(finding, caseOf(occurrence, origin, { program: lone, alone: true }));
    }
    return [...cases.values()];
  }

  get costs(): { calls: number; engineMs: number; consumerMs: number; idleMs: number } {
    const sum = (of: (history: History) => number): number =>
      this.stretches.reduce((total, { history }) => total + of(history), 0);
    return {
      calls: sum(({ session }) => session.calls) + (this.comparisons?.calls ?? 0),
      engineMs: sum(({ session }) => session.engineMs) + (this.comparisons?.engineMs ?? 0),
      consumerMs: sum(({ waits }) => waits.consumerMs),
      idleMs: sum(({ waits }) => waits.idleMs) + (this.counterparty?.waitedMs ?? 0),
    };
  }

  private startFrom(source: Document, first: number, isFromForeignFile: boolean): History {
    const history = new History(source, this.rules, this.context, this.isInSample);
    // A verb that hung stays out for the rest of the lifecycle.
    const earlier = this.stretches.at(-1)?.history;
    if (earlier) history.session.capabilities = earlier.session.capabilities;
    this.stretches.push({ history, first, isFromForeignFile });
    return history;
  }
}
