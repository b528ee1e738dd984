/**
 * A checksum, for each boundary, of what it hid in one document. A boundary has fired when two documents
 * are the same and its checksums differ.
 */
export class Trace {
  private readonly sums = new Map<string, number>();

  note(boundary: string, hidden: string): void {
    let sum = 0x811c9dc5;
    for (let at = 0; at < hidden.length; at++) sum = Math.imul(sum ^ (sum >>> 15) ^ hidden.charCodeAt(at), 0x01000193);
    this.sums.set(boundary, ((this.sums.get(boundary) ?? 0) + (sum ^ (sum >>> 13))) | 0);
  }

  /** Addition, so that the order of parts and blocks does not matter. */
  add(other: Trace): void {
    for (const [boundary, sum] of other.sums) this.sums.set(boundary, ((this.sums.get(boundary) ?? 0) + sum) | 0);
  }

  differingFrom(other: Trace): string[] {
    const boundaries = new Set([...this.sums.keys(), ...other.sums.keys()]);
    return [...boundaries].filter((boundary) => this.sums.get(boundary) !== other.sums.get(boundary)).sort();
  }
}
