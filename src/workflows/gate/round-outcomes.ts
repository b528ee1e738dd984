import { requestsOf } from "../../results/compare/measures.js";
import { readLog } from "../../results/log/log.js";
import type { LoggedRound, Row } from "../../results/log/log-format.js";

/** What a baseline keeps of each lifecycle's rounds. One from before narrow ids has no `damage`. */
export interface Outcomes {
  readonly lifecycles: readonly string[];
  readonly damage?: readonly string[] | undefined;
}

export interface Round {
  readonly declined: number;
  readonly requests: number;
  readonly edits: number;
  readonly laws: number;
  readonly findings: readonly string[];
  readonly damage: string | undefined;
}

function written(round: LoggedRound, laws: readonly string[]): string {
  const { declined, all } = requestsOf(round);
  const edits = round.edits.filter(({ status }) => status === "applied" || status === "failed").length;
  const mask = laws.reduce((bits, law, at) => (law in round.skipped ? bits : bits | (1 << at)), 0);
  return [`${declined}/${all}`, edits, mask, ...round.violated.map(({ finding }) => finding).sort()].join(" ");
}

export function roundsOf({ lifecycles, damage }: Outcomes, index: number): Round[] {
  const calls = damage && (damage[index] ?? "").split(",");
  return (lifecycles[index]?.split(", ") ?? []).map((round, number) => {
    const [replies = "", edits = 0, laws = 0, ...findings] = round.split(" ");
    const [declined = 0, requests = 0] = replies.split("/").map(Number);
    return {
      declined,
      requests,
      edits: Number(edits),
      laws: Number(laws),
      findings,
      damage: calls && (calls[number] ?? ""),
    };
  });
}

export function outcomesOf(
  rows: Iterable<{ readonly index: number; readonly rounds: readonly LoggedRound[] }>,
  laws: readonly string[],
): { lifecycles: string[]; damage: string[] } {
  const [lifecycles, damage]: [string[], string[]] = [[], []];
  for (const { index, rounds } of rows) {
    lifecycles[index] = rounds.map((round) => written(round, laws)).join(", ");
    damage[index] = rounds
      .map((round) => round.damage ?? "")
      .join(",")
      .replace(/,+$/, "");
  }
  return { lifecycles, damage };
}

export async function rowsOf(run: string): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of (await readLog(run)).rows) rows.push(row);
  return rows;
}

export function totalsOf(
  lifecycles: readonly string[],
): Record<"rounds" | "violated" | "declined" | "requests" | "edits", number> {
  const rounds = lifecycles.flatMap((_, index) => roundsOf({ lifecycles }, index));
  const sum = (of: (round: Round) => number): number => rounds.reduce((total, round) => total + of(round), 0);
  return {
    rounds: rounds.length,
    violated: sum(({ findings }) => Number(findings.length > 0)),
    declined: sum(({ declined }) => declined),
    requests: sum(({ requests }) => requests),
    edits: sum(({ edits }) => edits),
  };
}
