export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median of three, by `rank`. What takes over a minute is measured once. */
export async function medianOf<Value>(measure: () => Promise<Value>, rank: (value: Value) => number): Promise<Value> {
  const values: Value[] = [];
  const once = async (): Promise<number> => values.push(await measure());
  if ((await millisecondsOf(once)) < 60_000) for (let more = 0; more < 2; more++) await once();
  return values.sort((a, b) => rank(a) - rank(b))[values.length >> 1] as Value;
}

export function medianMilliseconds(work: () => Promise<unknown>): Promise<number> {
  return medianOf(() => millisecondsOf(work), Number);
}
