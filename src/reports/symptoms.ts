import type { Finding } from "./summary.js";
import { byWeight } from "./weight.js";

/**
 * A writer that loses what it does not understand loses something else in each document. Where one save did two sorts
 * of damage, the lesser is listed under the graver. What is known stays apart, so that it neither hides nor is hidden.
 */
export function folded(findings: readonly Finding[]): Finding[] {
  const heads = new Map<Finding, Finding[]>();
  for (const finding of byWeight(findings)) {
    const head = [...heads.keys()].find(
      (each) => !each.known && !finding.known && each.alsoShows?.includes(finding.id),
    );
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
