/** Ends a request early with a reply that is no fault of the engine. */
export class Declined extends Error {
  constructor(
    readonly status: "refused" | "unsupported",
    reason: string,
  ) {
    super(reason);
  }
}

export function unsupported(reason: string): never {
  throw new Declined("unsupported", reason);
}
