/** Hands out the lowest ids and names that a document does not use yet. */
export class FreshNames {
  private readonly used = new Map<RegExp, Set<string>>();
  private readonly last = new Map<RegExp, number>();

  /** `texts` is the XML of the parts that share ids. */
  constructor(private readonly texts: readonly string[]) {}

  /** For a revision, range or comment. */
  id(): string {
    return this.next(patterns.id, String);
  }

  drawingId(): string {
    return this.next(patterns.drawing, String);
  }

  moveName(): string {
    return this.next(patterns.move, (number) => `move${number}`);
  }

  paragraphId(): string {
    return this.next(patterns.paragraph, (number) => (0x10000000 + number).toString(16).toUpperCase());
  }

  private next(pattern: RegExp, spell: (number: number) => string): string {
    const used =
      this.used.get(pattern) ??
      new Set(this.texts.flatMap((text) => [...text.matchAll(pattern)].map(([, value = ""]) => value.toUpperCase())));
    let number = (this.last.get(pattern) ?? 0) + 1;
    while (used.has(spell(number).toUpperCase())) number++;
    this.used.set(pattern, used);
    this.last.set(pattern, number);
    return spell(number);
  }
}

const patterns = {
  id: /:id\s*=\s*["']0*(\d+)/g,
  drawing: /\sid\s*=\s*["']0*(\d+)/g,
  move: /:name\s*=\s*["'](move\d+)/gi,
  paragraph: /:paraId(?:Parent)?\s*=\s*["'](\w+)/g,
};
