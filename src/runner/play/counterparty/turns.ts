import seedrandom from "seedrandom";
import type { Program } from "../../../generators/programs/program.js";

/** For each round, whether the counterparty plays it. The sides alternate, and the engine starts. */
export function counterpartyTurns(seed: number, lifecycle: number, rounds: number, rate: number): boolean[] {
  const sample = seedrandom(`${seed} ${lifecycle} counterparty`);
  return Array.from({ length: rounds }, (_, number) => number % 2 === 1 && sample() < rate);
}

/** The program from round `first` on, for a case whose source is what the rounds before it left. */
export function programFrom(program: Program, first: number): Program {
  const { rounds, refusal, commutationFrom } = program;
  return {
    ...program,
    rounds: rounds.slice(first),
    refusal: { ...refusal, round: refusal.round < first ? rounds.length : refusal.round - first },
    commutationFrom: Math.max(0, commutationFrom - first),
  };
}
