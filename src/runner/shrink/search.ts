import { sha256 } from "../../base/hash.js";
import { referenceEngine } from "../../engines/reference/reference.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import type { Document } from "../../oracles/reader.js";
import { defectsAdded } from "../../oracles/validity/defects.js";
import { type Case, type CaseFiles, originOf } from "../../results/cases/format.js";
import { shownFault } from "../../results/findings/ids.js";
import { caseOf } from "../play/first-occurrence.js";
import type { PlayContext, PlayOptions } from "../play/history.js";
import { playScenario, type ScenarioResult } from "../play/play-scenario.js";
import { RelayFault } from "../play/relay.js";
import { rulesOf, unexercised } from "../play/replay.js";
import { programOf, type Scenario, scenarioOf } from "../play/scenario.js";

export class OutOfTime extends Error {}

/** The hunt for a better case of one finding. Every candidate goes through `offer`. */
export class Search {
  engineCalls = 0;
  private readonly rules: PlayOptions;
  private readonly tried = new Set<string>();
  private referenceHoldsOnBest: Promise<boolean> | undefined;

  constructor(
    public best: CaseFiles,
    readonly context: PlayContext,
    timeoutMs: number,
    /** On the clock of `performance.now`. */
    public deadline: number,
    private readonly onBetter: (best: CaseFiles) => Promise<void> = async () => {},
  ) {
    this.rules = rulesOf(best.description, timeoutMs);
  }

  get scenario(): Scenario {
    return scenarioOf(this.best.description, this.best.source);
  }

  get violation(): Case["violation"] {
    return this.best.description.violation;
  }

  /** The document, if it can be read. */
  read(bytes: Uint8Array): Document | undefined {
    try {
      return this.context.reader.read(bytes);
    } catch (error) {
      if (error instanceof Unreadable) return undefined;
      throw error;
    }
  }

  checkTime(): void {
    if (performance.now() > this.deadline) throw new OutOfTime();
  }

  /** Plays a scenario on the engine. One that the harness itself cannot play gives nothing. */
  async play(scenario: Scenario, engine = this.context.engine): Promise<ScenarioResult | undefined> {
    const consumer =
      this.violation.law === "consumer" ? this.context.consumer : { absent: "the finding is not its own" };
    try {
      const result = await playScenario(scenario, this.rules, { ...this.context, engine, consumer });
      if (engine === this.context.engine) this.engineCalls += result.engineCalls;
      return result;
    } catch (error) {
      if (error instanceof RelayFault) throw error;
      return undefined;
    }
  }

  /** The case that a scenario makes, if it gives the very same finding and fault, in the same kind of story. */
  async attempt(scenario: Scenario): Promise<CaseFiles | undefined> {
    const { finding, fault = finding } = this.violation;
    const occurrence = (await this.play(scenario))?.occurrences.get(fault);
    const [story] = shownFault(this.violation).stories;
    if (
      occurrence?.violation.finding !== finding ||
      (story && !shownFault(occurrence.violation).stories.includes(story))
    )
      return undefined;
    const { alone, probes } = scenario;
    return caseOf(occurrence, originOf(this.best.description), { program: programOf(scenario), alone, probes });
  }

  /**
   * Makes a candidate the best case if its document is valid, it gives the same finding, and the reference engine
   * holds on it. A document that the engine wrote may bring warnings of its own. It throws once the time is up.
   */
  async offer(candidate: Scenario, writer: "shrinker" | "engine" = "shrinker"): Promise<boolean> {
    this.checkTime();
    const key = keyOf(candidate);
    if (this.tried.has(key) || key === keyOf(this.scenario)) return false;
    if (writer === "shrinker") this.tried.add(key);
    if (candidate.rounds.length === 0 || (candidate.alone && candidate.rounds[0]?.requests.length !== 1)) return false;

    const defects = this.read(candidate.source)?.defects;
    const added = defects && defectsAdded(this.context.reader.read(this.best.source).defects, defects);
    if (!added || added.some(({ severity }) => severity === "error" || writer === "shrinker")) return false;

    let files = await this.attempt(candidate);
    // What the counterparty does to a paragraph is drawn by lot, and any cut changes the draw.
    for (let shift = 1; !files && this.violation.law === "counterparty" && shift < 4; shift++) {
      const rounds = candidate.rounds.map((turn) => ({ ...turn, seed: turn.seed + shift }));
      files = await this.attempt({ ...candidate, rounds });
    }
    if (!files) return false;
    const holds = await this.referenceHolds(files);
    if (!holds) {
      this.referenceHoldsOnBest ??= this.referenceHolds(this.best);
      if (await this.referenceHoldsOnBest) return false;
    }
    this.referenceHoldsOnBest = Promise.resolve(holds);
    this.best = files;
    await this.onBetter(files);
    return true;
  }

  private async referenceHolds({ description, source }: CaseFiles): Promise<boolean> {
    if (this.context.engine === referenceEngine) return false;
    const result = await this.play(scenarioOf(description, source), referenceEngine);
    return result?.occurrences.size === 0 && !result.rounds.at(-1)?.declined && !unexercised(result, description);
  }
}

function keyOf({ source, rounds, alone, probes }: Scenario): string {
  return sha256(sha256(source) + JSON.stringify([rounds, alone, probes]));
}
