// A mutant as an engine, or several joined by commas: MUTANT=noop-save-drops-breaks laws check --engine benchmarks/mutants
import { engineOf, mutants } from "./mutants.js";

const chosen = (process.env.MUTANT ?? "").split(",").map((name) => {
  const mutant = mutants.find(({ id }) => id === name);
  if (!mutant) throw new Error(`Set MUTANT to one of ${mutants.map(({ id }) => id).join(", ")}`);
  return mutant;
});

export const { name, version, capabilities, save, apply, resolve } = engineOf(...chosen);
