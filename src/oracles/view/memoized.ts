class Host {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is how a subclass's private field gets onto any object
    return object;
  }
}

/**
 * What is known of an object, in a private field of it, which no copy or comparison sees. In a WeakMap, a value
 * that leads back to its key outlives every minor collection, and so would each view of a round.
 */
class Memos extends Host {
  readonly #values: unknown[] = [];

  static of(object: object): unknown[] {
    return (#values in object ? (object as Memos) : new Memos(object)).#values;
  }
}

let slots = 0;

/** Computes once for each object, and forgets with it. */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const slot = slots++;
  return (key) => {
    const values = Memos.of(key);
    if (values[slot] === undefined && !(slot in values)) values[slot] = compute(key);
    return values[slot] as Value;
  };
}
