import type { Difference } from "./difference.js";

/** From the gravest down: wording, then what is pending, then structure, then formatting and all else. */
const scale: readonly RegExp[] = [
  /^(text|body|header|footer|footnote|endnote) lost$/,
  /^text /,
  /^(?!revision |part |definition |other ).* lost$/,
  /^revision /,
  /^(?!part |definition |other ).* (added|moved)$/,
  /^[a-zA-Z]+( snapshot)?$/,
];

/** Lower is graver. */
export function severityOf(signature: string): number {
  const rank = scale.findIndex((pattern) => pattern.test(signature));
  return rank < 0 ? scale.length : rank;
}

/** Which difference comes first in a document is chance. The gravest is the same wherever the edit was made. */
export function mostSevere(differences: Iterable<Difference>): Difference | undefined {
  let worst: Difference | undefined;
  for (const each of differences) {
    const order = worst ? severityOf(each.signature) - severityOf(worst.signature) : -1;
    if (order < 0 || (order === 0 && worst && each.signature < worst.signature)) worst = each;
  }
  return worst;
}
