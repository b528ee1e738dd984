// What a command costs before it gets to work.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { shipped } from "../../dist/base/system/locations.js";
import { inScratch } from "./command.js";
import type { Bench, Line } from "./measures.js";

const main = shipped("dist", "cli", "main.js");

function millisecondsOfNode(args: readonly string[], env: NodeJS.ProcessEnv = {}): number {
  const started = performance.now();
  const { status } = spawnSync(process.execPath, args, { env: { ...process.env, ...env } });
  if (status !== 0) throw new Error(`node ${args.join(" ")} ended with ${status}`);
  return performance.now() - started;
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] as number;

export async function starting({ corpus }: Bench): Promise<Line[]> {
  const small = shipped("corpus", "starter", "mutual-nda.docx");
  const pairs = Array.from({ length: 21 }, () =>
    [
      ["-e", "0"],
      [main, "validate", small],
    ].map((args) => millisecondsOfNode(args)),
  );
  const [bare, validate] = [0, 1].map((side) => median(pairs.map((pair) => pair[side] as number))) as [number, number];
  const [first, second] = await inScratch(async (folder) => {
    const flags = [
      "--corpus",
      corpus,
      ..."--seed 1 --lifecycles 1 --workers 1 --consumer none --law roundtrip".split(" "),
    ];
    const once = (out: string): number =>
      millisecondsOfNode([main, "check", ...flags, "--out", join(folder, out)], { LAWS_CACHE: join(folder, "cache") });
    return [once("first"), once("second")] as const;
  });
  const against = (a: number, b: number): string => `${Math.round(a)} ms, ${Math.round(b)} ms`;
  return [
    ["laws validate, against node -e 0", `${(validate / bare).toFixed(2)}×`, "at most 2×", against(validate, bare)],
    [
      "a run of one lifecycle, the second time against the first",
      `1/${(first / second).toFixed(1)}`,
      "at most 1/5",
      against(second, first),
    ],
  ];
}
