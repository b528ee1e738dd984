export interface Difference {
  /** Story, table, paragraph and property, from the outside in. */
  readonly path: readonly string[];
  /** What sort of difference it is, free of positions and text, such as `text lost` or `rPr`. */
  readonly signature: string;
  readonly a: string;
  readonly b: string;
}

export const absent = "(none)";
