// One mutant as an engine: MUTANT=noop-save-drops-breaks laws check --engine benchmarks/mutants
import { engineOf, mutants } from "./mutants.js";

const mutant = mutants.find(({ id }) => id === process.env.MUTANT);
if (!mutant) throw new Error(`Set MUTANT to one of ${mutants.map(({ id }) => id).join(", ")}`);

export const { name, version, capabilities, save, apply, resolve } = engineOf(mutant);
