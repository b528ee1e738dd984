import type { LoggedRound } from "../../results/log/log-format.js";

/** A round in which the engine took no turn. */
export function idleRound(laws: readonly string[], reason: string): LoggedRound {
  const skipped = Object.fromEntries(laws.map((law) => [law, reason]));
  return { requests: "", edits: [], held: [], skipped, violated: [], boundaries: [], warnings: [], excluded: {} };
}

/** A round, with what the laws said of the comparison that was made beside it. */
export function withComparison(round: LoggedRound, compared: LoggedRound): LoggedRound {
  const both = [round, compared];
  const laws = [...round.held, ...Object.keys(round.skipped)];
  const isWhole = (law: string): boolean => both.every(({ held, skipped }) => held.includes(law) || law in skipped);
  const held = laws.filter((law) => isWhole(law) && both.some((each) => each.held.includes(law)));
  const reasonFor = (law: string): string => (law === "comparison" ? compared : round).skipped[law] ?? "";
  const declined = both.flatMap((each) => each.declined ?? []);
  return {
    ...round,
    requests: round.requests + compared.requests,
    held,
    skipped: Object.fromEntries(
      laws.filter((law) => isWhole(law) && !held.includes(law)).map((law) => [law, reasonFor(law)]),
    ),
    violated: both.flatMap(({ violated }) => violated),
    ...(compared.damage && { damage: both.flatMap(({ damage }) => damage ?? []).join(" ") }),
    warnings: [...new Set(both.flatMap(({ warnings }) => warnings))].sort(),
    replies: { ...compared.replies, ...round.replies },
    ...(declined.length > 0 && { declined }),
  };
}
