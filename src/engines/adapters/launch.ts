/** How to start an adapter. It is plain data. */
export interface Launch {
  /** What the user called it, for messages. */
  readonly label: string;
  readonly command: readonly [string, ...string[]];
  readonly env: Readonly<Record<string, string>>;
  /** The name of the shipped adapter, if it is one. A case may name that, and nothing else. */
  readonly shipped?: string;
}

/** What one call may take. */
export interface Limits {
  readonly timeoutMs: number;
  readonly memoryMb: number;
}

export const defaultLimits: Limits = { timeoutMs: 30_000, memoryMb: 2048 };
