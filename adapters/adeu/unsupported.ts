/** The engine has no way to say exactly this. */
export class Unsupported extends Error {}
