/** The item on which `fraction`, from 0 to 1, falls when each takes room by its weight. */
export function weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number, fraction: number): Item {
  const weights = items.map(weightOf);
  let left = fraction * weights.reduce((sum, weight) => sum + weight, 0);
  for (const [index, weight] of weights.entries()) {
    left -= weight;
    if (left < 0) return items[index] as Item;
  }
  return items.at(-1) as Item;
}
