import { number, tally } from "../../base/text.js";
import { type Counts, count } from "../../generators/programs/sites.js";
import type { Header, Row } from "../log/log-format.js";

type Outcomes = { held: number; violated: number; skipped: number; readonly skipReasons: Counts };

/** What a foreign counterparty did in a run. */
export type CounterpartySummary = NonNullable<Header["counterparty"]> & {
  /** Rounds that were its to play, and those in which it wrote a readable file. */
  turns: number;
  rounds: number;
  /** Of the latter, those whose file was fit to carry on from, and those on whose input its save or resolution was judged. */
  adopted: number;
  exercised: number;
  readonly setAside: Counts;
  readonly save: Outcomes;
  readonly resolve: Outcomes;
  readonly resolutions: Counts;
  readonly edits: Counts;
  readonly excluded: Counts;
};

export function noRoundsOf(counterparty: NonNullable<Header["counterparty"]>): CounterpartySummary {
  const none = (): Outcomes => ({ held: 0, violated: 0, skipped: 0, skipReasons: {} });
  const counts = { setAside: {}, resolutions: {}, edits: {}, excluded: {} };
  return { ...counterparty, turns: 0, rounds: 0, adopted: 0, exercised: 0, save: none(), resolve: none(), ...counts };
}

export function addCounterpartyRounds(summary: CounterpartySummary, { rounds }: Row): void {
  for (const [index, { foreign }] of rounds.entries()) {
    if (!foreign) continue;
    const handover = rounds[index - 1]?.handover;
    let isExercised = false;
    for (const way of ["save", "resolve"] as const) {
      const outcome = handover?.[way] ?? "the law was not asked for";
      const isJudged = outcome === "held" || outcome === "violated";
      summary[way][isJudged ? outcome : "skipped"]++;
      if (!isJudged) count(summary[way].skipReasons, outcome);
      isExercised ||= isJudged;
    }
    summary.turns++;
    summary.rounds += Number(foreign.played);
    summary.exercised += Number(foreign.played && isExercised);
    if (foreign.setAside) count(summary.setAside, foreign.setAside);
    else summary.adopted++;
    for (const field of ["resolutions", "edits", "excluded"] as const)
      for (const [name, times] of Object.entries(foreign[field])) count(summary[field], name, times);
  }
}

/** For the notes of the verdict. */
export function counterpartyNote({ name, version, sampleRate, ...counts }: CounterpartySummary): string {
  const { turns, rounds, adopted, exercised } = counts;
  const sampling = sampleRate < 1 ? `, on a sample of ${sampleRate}` : "";
  return `The counterparty, ${name} ${version}, played ${number(rounds)} of its ${number(turns)} rounds${sampling}. Its file was kept in ${number(adopted)}, and its reading of the engine's revisions was judged in ${number(exercised)}.`;
}

export function counterpartyLines(summary: CounterpartySummary | undefined): string[] {
  if (!summary) return [];
  const outcomes = ({ held, violated, skipped }: Outcomes): Counts => ({ held, violated, skipped });
  return [
    "The counterparty",
    ...tally("Saving", outcomes(summary.save)),
    ...tally("Resolving", outcomes(summary.resolve)),
    ...tally("Its edits", summary.edits),
    ...tally("Set aside", summary.setAside),
  ];
}
