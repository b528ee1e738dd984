import seedrandom from "seedrandom";

export class Dice {
  private readonly next: () => number;

  constructor(seed: string) {
    this.next = seedrandom.alea(seed);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  /** Eight hexadecimal digits, from 1 to under 0x80000000, as Word's ids are. */
  id(): string {
    return (1 + this.below(0x7ffffffe)).toString(16).toUpperCase().padStart(8, "0");
  }
}
