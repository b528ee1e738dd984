/** A deliberate no. The request is answered with the reason, and nothing is written. */
export class Refusal extends Error {}
