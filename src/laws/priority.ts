/** From the heaviest down. What goes unnoticed weighs more than a crash, which at least is seen. */
export const priorities = [
  "text lost",
  "text changed",
  "content lost",
  "damaged file",
  "revisions",
  "structure",
  "crash",
  "formatting",
  "not refused",
  "other parts",
] as const;
export type Priority = (typeof priorities)[number];
