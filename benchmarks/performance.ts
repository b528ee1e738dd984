// Speed and memory, as ratios to baselines that are measured in the same run on the same documents.
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "../dist/base/system/input-error.js";
import { table } from "../dist/base/text.js";
import { newRunFolder } from "../dist/workflows/check/run-options.js";
import { type Bench, type Line, measures } from "./performance/measures.js";

const documents = process.env.LAWS_DOCUMENTS ?? "../shared/documents";
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: "string", default: join(documents, "wild") },
    large: { type: "string", default: join(documents, "large") },
    lifecycles: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    engine: { type: "string", multiple: true, default: ["adeu", "docxmlater"] },
    hunt: { type: "string", multiple: true, default: ["adeu", "docx-editor", "docxmlater"] },
    "hunt-seconds": { type: "string", default: "300" },
    runs: { type: "string", default: newRunFolder("hunting") },
  },
});

const seed = Number(values.seed);
const bench: Bench = {
  ...values,
  seed,
  engines: values.engine,
  lifecycles: Number(values.lifecycles),
  huntedEngines: values.hunt,
  huntSeconds: Number(values["hunt-seconds"]),
};

const lines: Line[] = [];
try {
  const names = Object.keys(measures);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown) throw new InputError(`No measure is called "${unknown}". Give some of ${names.join(", ")}.`);
  for (const [name, measure] of Object.entries(measures)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    const measured = await measure(bench);
    for (const line of measured) console.error(line.filter(Boolean).join(" · "));
    lines.push(...measured);
  }
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, seed ${seed}`);
  console.log(table([["measure", "value", "budget", "from"], ...lines]).join("\n"));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
