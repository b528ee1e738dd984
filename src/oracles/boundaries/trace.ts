const none: never[] = [];

/**
 * A checksum, for each boundary, of what it hid in one document. A boundary has fired when two documents
 * are the same and its checksums differ.
 */
export class Trace {
  /** Each paragraph has several traces, with one or two boundaries in each. Lists are far smaller than a map. */
  private boundaries: readonly string[] = none;
  private sums: number[] = none;

  note(boundary: string, hidden: string): void {
    let sum = 0x811c9dc5;
    for (let at = 0; at < hidden.length; at++) sum = Math.imul(sum ^ (sum >>> 15) ^ hidden.charCodeAt(at), 0x01000193);
    this.raise(boundary, sum ^ (sum >>> 13));
  }

  /** Addition, so that the order of parts and blocks does not matter. */
  add({ boundaries, sums }: Trace): void {
    for (let at = 0; at < boundaries.length; at++) this.raise(boundaries[at] as string, sums[at] as number);
  }

  differingFrom(other: Trace): string[] {
    const sumIn = (trace: Trace, boundary: string): number | undefined =>
      trace.sums[trace.boundaries.indexOf(boundary)];
    const boundaries = new Set([...this.boundaries, ...other.boundaries]);
    return [...boundaries].filter((boundary) => sumIn(this, boundary) !== sumIn(other, boundary)).sort();
  }

  private raise(boundary: string, by: number): void {
    const at = this.boundaries.indexOf(boundary);
    if (at >= 0) this.sums[at] = ((this.sums[at] as number) + by) | 0;
    else [this.boundaries, this.sums] = [this.boundaries.concat(boundary), this.sums.concat(by)];
  }
}
