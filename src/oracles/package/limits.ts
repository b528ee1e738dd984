/** Set well above real documents, so that a hostile file is refused before it exhausts the machine. */
export const limits = {
  entries: 20_000,
  inflatedBytes: 512 * 2 ** 20,
  /** Inflated size to file size. It applies above `ratioFromBytes`, since a small file can do no harm. */
  ratio: 300,
  ratioFromBytes: 32 * 2 ** 20,
  /** In all XML parts together. Each takes some hundred bytes of memory, however short it is. */
  tags: 5_000_000,
  xmlDepth: 500,
} as const;
