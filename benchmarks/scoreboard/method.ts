/** docs/concepts/verdicts.md gives the reasons. */
export const method = { seed: 1, lifecycles: 48, consumerSample: 0.1 } as const;
