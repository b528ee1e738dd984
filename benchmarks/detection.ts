// How soon each mutant is caught on the default corpus, and whether one hides another.

import { parseArgs } from "node:util";
import { catching } from "./detection/catching.js";
import { maskingOfGate, maskingOfKnown, type Part } from "./detection/masking.js";
import { Recordings } from "./detection/recordings.js";
import { mutants } from "./mutants/mutants.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    part: { type: "string", multiple: true, default: ["catching", "gate", "known"] },
    seeds: { type: "string", default: "1,2,3" },
    lifecycles: { type: "string" },
    /** Stops once all are caught, where the unchanged engine would play on to the end. */
    quick: { type: "boolean", default: false },
  },
});
const chosen = mutants.filter(({ id }) => positionals.length === 0 || positionals.includes(id));
const seeds = values.seeds.split(",").map(Number);
const [first = 1, second = first + 1] = seeds;

const [pinned, other] = [first, second].map((seed) => new Recordings(seed, Number(values.lifecycles ?? 100))) as [
  Recordings,
  Recordings,
];
const parts: Record<string, () => Promise<Part>> = {
  catching: () => catching(chosen, seeds, Number(values.lifecycles ?? 1000), values.quick),
  gate: () => maskingOfGate(chosen, pinned),
  known: () => maskingOfKnown(chosen, pinned, other),
};

for (const name of values.part) {
  const part = parts[name];
  if (!part) throw new Error(`--part is one of ${Object.keys(parts).join(", ")}`);
  const { lines, passed } = await part();
  console.log(`${lines.join("\n")}\n`);
  if (!passed) process.exitCode = 1;
}
