// Plays what the scoreboard's logs still lack, and writes the scoreboard, the floor and the README's rows from them.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeAtomically } from "../dist/base/system/files.js";
import { shipped } from "../dist/base/system/locations.js";
import { controlNames } from "../dist/engines/adapters/choose.js";
import { shippedNames } from "../dist/engines/adapters/manifest.js";
import { programTraits, traitsOf, unlike } from "../dist/results/log/comparability.js";
import { logPath, readHeader } from "../dist/results/log/log.js";
import { floorPath } from "../dist/results/summary/floor.js";
import type { Floor, Summary } from "../dist/results/summary/format.js";
import { summarizeRun } from "../dist/results/summary/summary.js";
import { method } from "./scoreboard/method.js";
import { headline, scoreboard } from "./scoreboard/page.js";
import { type Standing, standingOf } from "./scoreboard/standing.js";

const { values } = parseArgs({
  options: {
    corpus: { type: "string", default: join(process.env.LAWS_DOCUMENTS ?? "../shared/documents", "wild") },
    without: { type: "string", multiple: true, default: [] },
    runs: { type: "string", default: shipped("reports", "runs", "scoreboard") },
  },
});

function laws(...args: string[]): void {
  spawnSync(process.execPath, [shipped("dist", "cli", "main.js"), ...args], { stdio: ["ignore", "ignore", "inherit"] });
}

function isWhole({ lifecycles, seed, faults, log }: Summary): boolean {
  const strays = log.missing.count + log.duplicate.length + log.foreign.length;
  return lifecycles === method.lifecycles && seed === method.seed && faults.length + strays === 0;
}

async function measured(name: string): Promise<Standing> {
  const run = join(values.runs, name);
  const hasLog = existsSync(logPath(run));
  if (!hasLog || !isWhole(await summarizeRun(run))) {
    if (!controlNames.includes(name)) laws("adapter", "install", name);
    const { seed, lifecycles, consumerSample } = method;
    const flags = `--seed ${seed} --lifecycles ${lifecycles} --consumer libreoffice --consumer-sample ${consumerSample}`;
    laws(
      "check",
      "--engine",
      name,
      "--corpus",
      values.corpus,
      ...flags.split(" "),
      "--no-shrink",
      hasLog ? "--resume" : "--out",
      run,
    );
  }
  if (existsSync(logPath(run)) && isWhole(await summarizeRun(run))) return standingOf(name, run);
  console.error(`${run} is not a whole run of the method. See: laws report ${run}`);
  process.exit(2);
}

const standings: Standing[] = [];
// There is no Word where this runs.
for (const name of [...shippedNames().filter((each) => !["word", ...values.without].includes(each)), ...controlNames])
  standings.push(await measured(name));
const traits = await Promise.all(
  standings.map(async ({ name }) => traitsOf(await readHeader(join(values.runs, name)), programTraits)),
);
const reasons = traits.flatMap((each) => unlike(traits[0] ?? {}, each));
if (reasons.length > 0) {
  console.error(`The runs in ${values.runs} are unlike: ${reasons[0]}. Remove the older ones.`);
  process.exit(2);
}

const engines = standings.filter(({ name }) => !controlNames.includes(name));
const controls = standings.filter(({ name }) => controlNames.includes(name));
const floor: Floor = {
  formatVersion: 1,
  seed: method.seed,
  lifecycles: method.lifecycles,
  controls: Object.fromEntries(
    controls.map(({ name, summary }) => [
      name,
      Object.fromEntries(Object.entries(summary.laws).map(([law, { held, violated }]) => [law, { held, violated }])),
    ]),
  ),
};
writeAtomically(floorPath, `${JSON.stringify(floor, null, 2)}\n`);
writeAtomically(shipped("reports", "scoreboard.md"), scoreboard(engines, controls));
const readme = readFileSync(shipped("README.md"), "utf8");
writeAtomically(
  shipped("README.md"),
  readme.replace(/(?<=<!-- scoreboard -->\n).*(?=<!-- end of scoreboard -->)/s, () => `\n${headline(engines)}\n\n`),
);
