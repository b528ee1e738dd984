import type { LoggedRound } from "../log/log-format.js";

export type Breakdown = "overall" | "law" | "edit" | "place";

/** One trial of a rate: what is measured, and how many of how many went wrong. */
export type Trial = readonly [breakdown: Breakdown, name: string, hits: number, trials: number];

export function requestsOf({ replies = {} }: LoggedRound): { declined: number; all: number } {
  const sum = (...statuses: string[]): number =>
    Object.values(replies).reduce(
      (total, tally) => total + statuses.reduce((each, status) => each + (tally[status] ?? 0), 0),
      0,
    );
  return { declined: sum("refused", "unsupported"), all: sum("ok", "error", "refused", "unsupported") };
}

/** A kind of edit, or a place, counts in each round in which such an edit reached the engine. */
export function trialsOf(round: LoggedRound, laws: readonly string[]): Trial[] {
  const exercised = laws.filter((law) => !(law in round.skipped));
  const isViolated = Number(round.violated.length > 0);
  const made = round.edits.filter(({ status }) => status === "applied" || status === "failed");
  const { declined, all } = requestsOf(round);
  return [
    ["overall", "rounds violated", isViolated, Number(exercised.length > 0)],
    ["overall", "requests declined", declined, all],
    ["overall", "edits not made", round.edits.length - made.length, round.edits.length],
    ...exercised.map((law): Trial => ["law", law, Number(!round.held.includes(law)), 1]),
    ...[...new Set(made.map(({ kind }) => kind))].map((kind): Trial => ["edit", kind, isViolated, 1]),
    ...[...new Set(made.flatMap(({ places }) => places))].map((place): Trial => ["place", place, isViolated, 1]),
  ];
}

/** Equal for two rounds after which both runs go on from the same document, as far as a log can tell. */
export function courseOf({ edits, violated, declined = [], foreign }: LoggedRound): string {
  return JSON.stringify([edits, violated.map(({ finding }) => finding), declined.length, foreign]);
}
