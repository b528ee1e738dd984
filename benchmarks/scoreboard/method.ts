/** docs/concepts/verdicts.md gives the reasons. */
export const method = { seed: 1, lifecycles: 24, consumerSample: 0.1 } as const;
