/** A new fault is worth this many untried choices. */
const gain = 2;

/** What each choice of the guided search has cost so far, and what it has found. */
export class Tries {
  private readonly tried = new Map<string, { cost: number; found: number }>();

  /** New faults for each try. What was never tried starts high, and a find lifts a choice until it is tried some more. */
  promise(choice: string): number {
    const { cost = 0, found = 0 } = this.tried.get(choice) ?? {};
    return (1 + gain * found) / (1 + cost);
  }

  note(choice: string, cost: number, found: number): void {
    const before = this.tried.get(choice) ?? { cost: 0, found: 0 };
    // Old finds fade, or the search would stay for good where it once did well.
    this.tried.set(choice, { cost: before.cost + cost, found: before.found * 0.97 ** cost + found });
  }
}
