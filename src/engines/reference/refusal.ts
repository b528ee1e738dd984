/** A deliberate no. The request is answered with the reason, and nothing is written. */
export class Refusal extends Error {}

/** The request is possible, but the engine has no way to carry it out. */
export class Unsupported extends Error {}
