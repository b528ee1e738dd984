import { counted } from "../../base/text.js";
import type { Permissions, Reviewers } from "./permissions.js";
import { whereOf } from "./places.js";
import type { Change, Problem } from "./result.js";
import { nounOf } from "./sentences.js";

const [foreign, latin] = ["аеорсухіјѕкмнтвαβεικνορτυχ", "aeopcyxijskmhtbabeikvoptux"];

/** A name as it looks in a margin, so that an added space or a Cyrillic letter makes no new person. */
function looksOf(name: string): string {
  const letters = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
  return [...letters].map((each) => latin[foreign.indexOf(each)] ?? each).join("");
}

/** `signatures` has each new change once for each name on it. */
export function authorshipProblems(
  signatures: readonly Change[],
  reviewers: Reviewers,
  { author: wanted }: Permissions,
): Problem[] {
  const earlier = new Set([...reviewers.names].map(looksOf));
  const isEarlier = (name: string): boolean => earlier.has(looksOf(name));
  const counts = new Map<string, number>();
  for (const { author } of signatures)
    if (looksOf(author) && !isEarlier(author)) counts.set(author, (counts.get(author) ?? 0) + 1);
  const [main, count = 0] = [...counts].sort(([, a], [, b]) => b - a)[0] ?? [];

  const complaint = (author: string): string | undefined => {
    if (author === (wanted ?? main)) return undefined;
    if (!looksOf(author)) return "has no author";
    if (isEarlier(author)) return `is signed “${author}”, the name of an earlier reviewer`;
    return `is signed “${author}”, ${wanted === undefined ? `but ${counted(count, "other")} “${main}”` : `not “${wanted}”`}`;
  };
  return signatures.flatMap((change): Problem[] => {
    const { author, deleted, inserted, about } = change;
    const what = complaint(author);
    const texts = { before: deleted || (change.kind === "comment" ? "" : about), after: inserted || about };
    return what
      ? [{ topic: "authorship", message: `A new ${nounOf(change)} ${what}.`, ...whereOf(change), ...texts }]
      : [];
  });
}
