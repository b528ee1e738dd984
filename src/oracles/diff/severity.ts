import type { Difference, Sort } from "./difference.js";

const wording = new Set(["text", "body", "header", "footer", "footnote", "endnote"]);
const supporting = new Set(["part", "definition", "other"]);

/** From the gravest down: wording, then what is pending, then structure, then formatting and all else. */
const scale: readonly ((sort: Sort) => boolean)[] = [
  ({ subject, how }) => how === "lost" && wording.has(subject),
  ({ subject }) => subject === "text",
  ({ subject, how }) => how === "lost" && subject !== "revision" && !supporting.has(subject),
  ({ subject }) => subject === "revision",
  ({ subject, how }) => (how === "added" || how === "moved") && !supporting.has(subject),
  ({ subject, how }) => !how && subject !== "content type" && subject !== "unused content",
];

/** Lower is graver. */
export function severityOf(sort: Sort): number {
  const rank = scale.findIndex((applies) => applies(sort));
  return rank < 0 ? scale.length : rank;
}

/** Which difference comes first in a document is chance. The gravest is the same wherever the edit was made. */
export function mostSevere(differences: Iterable<Difference>): Difference | undefined {
  let worst: Difference | undefined;
  for (const each of differences) {
    const order = worst ? severityOf(each) - severityOf(worst) : -1;
    if (order < 0 || (order === 0 && worst && each.signature < worst.signature)) worst = each;
  }
  return worst;
}
