// Replays the confirmed faults on their engines, which must be installed, and prints each one's narrow id.

import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { shipped } from "../dist/base/system/locations.js";
import { replay } from "../dist/index.js";
import { inWords, withoutFamily } from "../dist/results/findings/ids.js";

const root = shipped("reports", "findings");
const folders = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith("case.json"))
  .map(dirname)
  .sort();
const distinct = new Set<string>();
for (const folder of folders) {
  const {
    outcome,
    findings: [found],
    engine,
  } = await replay(join(root, folder));
  const fault = found?.details?.find(({ id }) => id === found.fault);
  if (outcome === "reproduced" && fault) distinct.add(`${engine.name} ${withoutFamily(fault.id)}`);
  console.log([folder, outcome, fault?.id, fault && inWords(fault)].join("  "));
}
console.log(`${folders.length} faults have ${distinct.size} different narrow ids within their engines.`);
process.exitCode = Number(distinct.size < folders.length);
