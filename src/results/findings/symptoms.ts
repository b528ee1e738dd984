import type { Finding } from "./format.js";
import { byPriority, causeOf } from "./priority.js";

/**
 * A writer that loses what it does not understand loses something else in each document, so two sorts of damage that
 * one save or comparison did together have one cause. So has one defect or exception, whichever request it comes of,
 * and one sort of damage from one kind of request, whichever law sees it first.
 */
function explains(head: Finding, other: Finding): boolean {
  if (head.known || other.known) return false;
  const isNamedByLaw = head.law === other.law && (head.law === "validity" || head.law === "totality");
  const isWithheld = causeOf(head).includes("withheld");
  if (!isWithheld && head.signature === other.signature && head.law !== other.law && [head, other].every(isDamage))
    return true;
  return (
    head.alsoShows?.includes(other.id) === true || (isNamedByLaw && !isWithheld && causeOf(head) === causeOf(other))
  );
}

/** An exception's message can read like any damage. The first release's signatures name no kind of request. */
function isDamage({ law, signature }: Finding): boolean {
  return law !== "totality" && /^(save|apply|resolve|compare): /.test(signature);
}

/** Lists each symptom under the heaviest finding that explains it. What is known neither hides nor is hidden. */
export function folded(findings: readonly Finding[]): Finding[] {
  const heads = new Map<Finding, Finding[]>();
  for (const finding of byPriority(findings)) {
    const head = [...heads.keys()].find((each) => explains(each, finding));
    if (head) heads.get(head)?.push(finding);
    else heads.set(finding, []);
  }
  return findings.flatMap((finding) => {
    const symptoms = heads.get(finding);
    if (!symptoms) return [];
    return symptoms.length > 0 ? [{ ...finding, symptoms }] : [finding];
  });
}

export function unfolded(findings: readonly Finding[]): Finding[] {
  return findings.flatMap(({ symptoms = [], ...finding }) => [finding, ...symptoms]);
}
