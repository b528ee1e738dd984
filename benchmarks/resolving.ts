// Has an engine accept and reject everything in each redline of some folders, and prints where the model disagrees.

import { readFileSync } from "node:fs";
import { AdapterProcess } from "../dist/engines/adapters/adapter-process.js";
import { adapterBoundaries, chooseEngine } from "../dist/engines/adapters/choose.js";
import { findCorpus } from "../dist/generators/corpus/find.js";
import { loadBoundaries } from "../dist/oracles/boundaries/load.js";
import { differences } from "../dist/oracles/diff/diff.js";
import { Predictor } from "../dist/oracles/model/predict.js";
import { Unreadable } from "../dist/oracles/package/unreadable.js";
import { Reader } from "../dist/oracles/reader.js";

const [engine = "docx4j", ...folders] = process.argv.slice(2);
const launch = chooseEngine({ engine });
if (!launch || folders.length === 0) throw new Error("Name an adapter, and then folders of documents.");
const adapter = new AdapterProcess(launch, { timeoutMs: 120_000, memoryMb: 4096 });
const reader = new Reader(loadBoundaries(adapterBoundaries(launch)));
const counts = new Map<string, number>();

/** Judged against the engine's own save, so that only resolving counts. */
async function outcomeOf(bytes: Uint8Array, decision: "accept" | "reject"): Promise<string[]> {
  const request = { verb: "resolve", decision, select: { all: true } } as const;
  const saved = await adapter.ask(bytes, { verb: "save" });
  const resolved = await adapter.ask(bytes, request);
  if (saved.status !== "ok") return [saved.status, saved.reason];
  if (resolved.status !== "ok") return [resolved.status, resolved.reason];
  const prediction = new Predictor().predict(
    reader.read(saved.output).view,
    request,
    reader.read(resolved.output).view,
  );
  const found = prediction.comparisons.flatMap(({ expected, actual }) => [
    ...differences(expected, actual, "after-edit"),
  ]);
  if (found.length > 0)
    return ["differs", ...found.slice(0, 3).map(({ path, a, b }) => `${path.join(" › ")}: ${a} | ${b}`)];
  return prediction.departures?.length ? ["agrees, with a warning", ...prediction.departures] : ["agrees"];
}

function isRedline(bytes: Uint8Array): boolean {
  try {
    return reader.read(bytes).revisionMarkup.length > 0;
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

for (const { file, path } of findCorpus(folders).files) {
  const bytes = readFileSync(path);
  for (const decision of isRedline(bytes) ? (["accept", "reject"] as const) : []) {
    const [outcome = "", ...details] = await outcomeOf(bytes, decision).catch((error: unknown) => {
      if (error instanceof Unreadable) return ["unreadable", error.message];
      throw error;
    });
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    if (details.length > 0) console.log(`${file}, ${decision}: ${[outcome, ...details].join("\n    ")}`);
  }
}
await adapter.close();
console.log([...counts].map(([outcome, count]) => `${outcome}: ${count}`).join("\n"));
