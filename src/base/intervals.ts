import seedrandom from "seedrandom";

export type Interval = readonly [low: number, high: number];

/** The 97.5th percentile of the normal distribution. Every interval here is one of 95%. */
const z = 1.959964;

/** Wilson's score interval for a rate. With no trials, any rate is possible. */
export function wilson(hits: number, trials: number): Interval {
  if (trials === 0) return [0, 1];
  const centre = hits + (z * z) / 2;
  const spread = z * Math.sqrt((hits * (trials - hits)) / trials + (z * z) / 4);
  const scale = trials + z * z;
  return [hits === 0 ? 0 : (centre - spread) / scale, hits === trials ? 1 : (centre + spread) / scale];
}

export function quantile(sorted: ArrayLike<number>, share: number): number {
  const at = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(at)] as number, sorted[Math.ceil(at)] as number];
  return below === above ? below : below + (above - below) * (at - Math.floor(at));
}

export function median(values: readonly number[]): number {
  return quantile(
    values.toSorted((a, b) => a - b),
    0.5,
  );
}

/** What one unit, such as a lifecycle, adds to a rate on each side. */
export type Paired = readonly [unit: number, hitsA: number, trialsA: number, hitsB: number, trialsB: number];

export const resamples = 10_000;

export interface Contrast {
  /** B's rate less A's. */
  readonly difference: Interval | undefined;
  /** B's rate over A's. It has no upper end where A's could be zero. */
  readonly ratio: Interval | undefined;
}

/**
 * Percentile intervals for several pairs of rates. Whole units are drawn, with both their sides: the rounds of one
 * lifecycle are not independent.
 */
export function bootstrap(units: number, measures: readonly (readonly Paired[])[], seed: string): Contrast[] {
  const random = seedrandom(seed);
  const draws = measures.map((pairs) => ({
    flat: Float64Array.from(pairs.flat()),
    differences: [] as number[],
    ratios: [] as number[],
  }));
  const weights = new Float64Array(units);
  for (let resample = 0; resample < resamples; resample++) {
    weights.fill(0);
    for (let draw = 0; draw < units; draw++) (weights[Math.floor(random.quick() * units)] as number)++;
    for (const { flat, differences, ratios } of draws) {
      let [hitsA, trialsA, hitsB, trialsB] = [0, 0, 0, 0];
      for (let at = 0; at < flat.length; at += 5) {
        const weight = weights[flat[at] as number] as number;
        hitsA += weight * (flat[at + 1] as number);
        trialsA += weight * (flat[at + 2] as number);
        hitsB += weight * (flat[at + 3] as number);
        trialsB += weight * (flat[at + 4] as number);
      }
      if (trialsA === 0 || trialsB === 0) continue;
      differences.push(hitsB / trialsB - hitsA / trialsA);
      if (hitsA + hitsB > 0) ratios.push(hitsB / trialsB / (hitsA / trialsA));
    }
  }
  return draws.map(({ differences, ratios }) => ({ difference: middleOf(differences), ratio: middleOf(ratios) }));
}

function middleOf(values: readonly number[]): Interval | undefined {
  const sorted = Float64Array.from(values).sort();
  return sorted.length > 0 ? [quantile(sorted, 0.025), quantile(sorted, 0.975)] : undefined;
}
