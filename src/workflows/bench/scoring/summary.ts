import { isDeepStrictEqual } from "node:util";
import { bootstrap, type Interval, type Paired, quantile, wilson } from "../../../base/intervals.js";
import { InputError } from "../../../base/system/input-error.js";
import { ratesOf } from "../../../oracles/proposals/rates.js";
import type { Header, Run, Trial } from "../log.js";
import type { Arm } from "../runners/arms.js";

/** The median, and the quartiles on each side of it. */
export interface Spread {
  readonly median: number;
  readonly low: number;
  readonly high: number;
}

interface Counts {
  readonly trials: number;
  readonly passed: number;
  readonly declined: number;
}

export interface ArmSummary extends Arm, Counts {
  readonly interval: Interval;
  readonly quarantined: number;
  readonly flagged: number;
  readonly seconds: Spread | null;
  readonly turns: Spread | null;
  readonly tokens: Spread | null;
  readonly cost: Spread | null;
  /** The reference's proposals that were reproduced, and the share of the arm's own that were called for. */
  readonly proposals: {
    readonly micro: number | null;
    readonly macro: number | null;
    readonly precision: number | null;
  };
}

export interface Summary extends Pick<Header, "seed" | "limits"> {
  readonly verdict: "passed" | "failed" | "incomplete";
  readonly trials: number;
  /** With fewer than three trials, the figures only point in a direction. */
  readonly isDirectional: boolean;
  readonly missing: number;
  readonly spent: number;
  readonly arms: readonly ArmSummary[];
  readonly tasks: readonly (Counts & { readonly id: string; readonly arm: string })[];
  /** The second arm's pass rate less the first's, on the tasks that both tried. */
  readonly differences: readonly {
    readonly arms: readonly [string, string];
    readonly difference: number;
    readonly interval: Interval | undefined;
  }[];
  /** The trials that did not pass, or are flagged, with the run that holds each. */
  readonly remarkable: readonly (Trial & { readonly run: string; readonly label: string })[];
  readonly outages: Run["outages"];
}

function spreadOf(values: readonly (number | undefined)[]): Spread | null {
  const sorted = values.filter((each) => each !== undefined).sort((a, b) => a - b);
  return sorted.length > 0
    ? { median: quantile(sorted, 0.5), low: quantile(sorted, 0.25), high: quantile(sorted, 0.75) }
    : null;
}

function countsOf(trials: readonly Trial[]): Counts {
  const count = (wanted: Trial["outcome"]): number => trials.filter(({ outcome }) => outcome === wanted).length;
  return { trials: trials.length, passed: count("passed"), declined: count("declined") };
}

function armSummary(arm: Arm, trials: readonly Trial[], quarantined: number): ArmSummary {
  const counts = countsOf(trials);
  const scores = trials.flatMap(({ score }) => score ?? []);
  const [made, calledFor] = (["made", "calledFor"] as const).map((key) =>
    scores.reduce((sum, each) => sum + each[key], 0),
  ) as [number, number];
  const { micro, macro } = ratesOf(scores);
  return {
    ...arm,
    ...counts,
    interval: wilson(counts.passed, counts.trials),
    quarantined,
    flagged: trials.filter(({ flags }) => flags.length > 0).length,
    seconds: spreadOf(trials.map(({ seconds }) => seconds)),
    turns: spreadOf(trials.map(({ turns }) => turns)),
    tokens: spreadOf(
      trials.map(({ inputTokens, outputTokens = 0 }) =>
        inputTokens === undefined ? undefined : inputTokens + outputTokens,
      ),
    ),
    cost: spreadOf(trials.map(({ cost }) => cost)),
    proposals: { micro, macro, precision: made > 0 ? calledFor / made : null },
  };
}

/** Sets the arms of like runs side by side. No two arms are pooled, whatever their names. */
export function summarize(runs: readonly [Run, ...Run[]]): Summary {
  const [{ header, folder }] = runs;
  for (const other of runs) {
    const unlike = (["toolVersion", "seed", "tasks", "trials", "limits"] as const).find(
      (key) => !isDeepStrictEqual(header[key], other.header[key]),
    );
    if (unlike)
      throw new InputError(
        `${folder} and ${other.folder} differ in their ${unlike}, and unlike runs are not compared. Report each alone.`,
      );
  }
  const names = runs.flatMap((run) => run.header.arms.map(({ name }) => name));
  const arms = runs.flatMap((run) =>
    run.header.arms.map((arm) => ({
      run,
      arm: {
        ...arm,
        name: names.filter((each) => each === arm.name).length > 1 ? `${arm.name} of ${run.folder}` : arm.name,
      },
      trials: run.trials.filter((each) => each.arm === arm.name),
      quarantined: run.outages.filter((each) => each.arm === arm.name).length,
    })),
  );
  const byTask = (trials: readonly Trial[]): Counts[] =>
    header.tasks.map(({ id }) => countsOf(trials.filter(({ task }) => task === id)));
  const differences = arms.flatMap((a, at) =>
    arms.slice(at + 1).flatMap((b) => {
      const later = byTask(b.trials);
      // Each task counts alike, however many of its trials an outage took.
      const pairs = byTask(a.trials)
        .map((first, index) => [first, later[index] as Counts] as const)
        .filter((both) => both.every(({ trials }) => trials > 0))
        .map(([x, y], unit): Paired => [unit, x.passed / x.trials, 1, y.passed / y.trials, 1]);
      if (pairs.length === 0) return [];
      const difference = pairs.reduce((sum, [, x, , y]) => sum + y - x, 0) / pairs.length;
      const interval = pairs.length > 1 ? bootstrap(pairs.length, [pairs], "arms")[0]?.difference : undefined;
      return { arms: [a.arm.name, b.arm.name] as const, difference, interval };
    }),
  );
  const all = arms.flatMap(({ run, arm, trials }) =>
    trials.map((each) => ({ ...each, run: run.folder, label: arm.name })),
  );
  const missing = arms.length * header.tasks.length * header.trials - all.length;
  return {
    verdict: missing > 0 ? "incomplete" : all.every(({ outcome }) => outcome === "passed") ? "passed" : "failed",
    seed: header.seed,
    trials: header.trials,
    limits: header.limits,
    isDirectional: header.trials < 3,
    missing,
    spent: Math.round(1e6 * runs.reduce((sum, { spent }) => sum + spent, 0)) / 1e6,
    arms: arms.map(({ arm, trials, quarantined }) => armSummary(arm, trials, quarantined)),
    tasks: arms.flatMap(({ arm, trials }) =>
      byTask(trials).map((counts, at) => ({ id: header.tasks[at]?.id ?? "", arm: arm.name, ...counts })),
    ),
    differences,
    remarkable: all.filter(({ outcome, flags }) => outcome !== "passed" || flags.length > 0),
    outages: runs.flatMap(({ outages }) => outages),
  };
}
