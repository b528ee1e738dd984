/**
 * Delta debugging by halves. `drop` tries to do without some items, on top of all that it has dropped before.
 * Where k of n items are needed, it is called about 2k·log(n/k) times.
 */
export async function dropMost<Item>(
  items: readonly Item[],
  drop: (items: readonly Item[]) => Promise<boolean>,
  someAreNeeded = false,
): Promise<boolean> {
  if (items.length === 0 || (!someAreNeeded && (await drop(items)))) return true;
  if (items.length === 1) return false;
  const middle = items.length >> 1;
  const laterWent = await dropMost(items.slice(middle), drop);
  await dropMost(items.slice(0, middle), drop, laterWent);
  return false;
}
