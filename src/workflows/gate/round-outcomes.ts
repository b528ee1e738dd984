import { wilson } from "../../base/intervals.js";
import { requestsOf } from "../../results/compare/measures.js";
import { readLog } from "../../results/log/log.js";
import type { LoggedRound } from "../../results/log/log-format.js";

/** What the baseline keeps of a round. */
interface Round {
  readonly declined: number;
  readonly requests: number;
  readonly edits: number;
  readonly laws: number;
  readonly findings: readonly string[];
}

function written(round: LoggedRound, laws: readonly string[]): string {
  const { declined, all } = requestsOf(round);
  const edits = round.edits.filter(({ status }) => status === "applied" || status === "failed").length;
  const mask = laws.reduce((bits, law, at) => (law in round.skipped ? bits : bits | (1 << at)), 0);
  return [`${declined}/${all}`, edits, mask, ...round.violated.map(({ finding }) => finding).sort()].join(" ");
}

function roundsOf(lifecycle = ""): Round[] {
  return lifecycle.split(", ").map((round) => {
    const [replies = "", edits = 0, laws = 0, ...findings] = round.split(" ");
    const [declined = 0, requests = 0] = replies.split("/").map(Number);
    return { declined, requests, edits: Number(edits), laws: Number(laws), findings };
  });
}

export async function roundOutcomesOf(run: string): Promise<string[]> {
  const { header, rows } = await readLog(run);
  const lifecycles: string[] = [];
  for await (const { index, rounds } of rows)
    lifecycles[index] = rounds.map((round) => written(round, header.laws)).join(", ");
  return lifecycles;
}

export function totalsOf(
  lifecycles: readonly string[],
): Record<"rounds" | "violated" | "declined" | "requests" | "edits", number> {
  const rounds = lifecycles.flatMap((each) => roundsOf(each));
  const sum = (of: (round: Round) => number): number => rounds.reduce((total, round) => total + of(round), 0);
  return {
    rounds: rounds.length,
    violated: sum(({ findings }) => Number(findings.length > 0)),
    declined: sum(({ declined }) => declined),
    requests: sum(({ requests }) => requests),
    edits: sum(({ edits }) => edits),
  };
}

export interface Drift {
  /** A rise in refusals, or a fall in what was exercised, in words. */
  readonly regressions: string[];
  /** Findings that were seen in a round which no mended fault had blocked. */
  readonly seenUnblocked: ReadonlySet<string>;
}

/**
 * Up to the first round with other findings, a lifecycle is the baseline's, and counts are compared exactly. After it
 * the documents differ, so there only a change beyond chance counts.
 */
export function driftOf(then: readonly string[], now: readonly string[], laws: readonly string[]): Drift {
  const before = { declined: 0, edits: 0, laws: laws.map(() => 0) };
  const after = structuredClone(before);
  const seenUnblocked = new Set<string>();
  for (const [index, lifecycle] of then.entries()) {
    const earlier = roundsOf(lifecycle);
    let [isPaired, isFreed] = [true, false];
    for (const [number, round] of roundsOf(now[index]).entries()) {
      const was = earlier[number] ?? round;
      const isAlike = was.findings.join() === round.findings.join();
      for (const [sums, { declined, edits, laws: mask }] of isPaired
        ? ([
            [before, was],
            [after, round],
          ] as const)
        : []) {
        // A mended round makes other calls. It should not make fewer edits.
        sums.edits += isAlike || round.findings.length === 0 ? edits : 0;
        sums.declined += isAlike ? declined : 0;
        if (isAlike) sums.laws = sums.laws.map((rounds, at) => rounds + ((mask >> at) & 1));
      }
      isFreed ||= was.findings.some((id) => !round.findings.includes(id));
      if (!isFreed) for (const id of round.findings) seenUnblocked.add(id);
      isPaired &&= isAlike;
    }
  }

  const [all, allNow] = [totalsOf(then), totalsOf(now)];
  const risesOverall = wilson(allNow.declined, allNow.requests)[0] > wilson(all.declined, all.requests)[1];
  const regressions = [
    after.declined > before.declined
      ? `Refusals rose from ${before.declined} to ${after.declined}, in the rounds that the two runs share.`
      : risesOverall &&
        `Refusals rose from ${all.declined} of ${all.requests} requests to ${allNow.declined} of ${allNow.requests}.`,
    after.edits < before.edits &&
      `The edits made fell from ${before.edits} to ${after.edits}, in the rounds that the two runs share.`,
    ...laws.map((law, at) => {
      const [was = 0, is = 0] = [before.laws[at], after.laws[at]];
      return is < was && `The rounds that exercised ${law} fell from ${was} to ${is}.`;
    }),
  ];
  return { regressions: regressions.filter((each) => each !== false), seenUnblocked };
}
