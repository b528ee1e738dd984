/** docs/concepts/verdicts.md gives the reasons. */
export const method = { seed: 3007, lifecycles: 150, consumerSample: 0.1 } as const;
