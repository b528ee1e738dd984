// The one place where findings are put together. Two are one entry only where their shrunk cases show one cause.
import { causeOf } from "../../laws/signature.js";
import type { Case } from "../cases/format.js";
import type { Finding } from "./format.js";
import { byPriority } from "./priority.js";

type Shrunk = readonly [Finding, Case];

/** A finding from before narrow ids has only its family's. */
const idsOf = ({ faults, id }: Finding): readonly string[] => (faults.length > 0 ? faults : [id]);

/** Whether the smallest case of one gives every fault of the other. */
function gives(
  [, saved]: Shrunk,
  [other]: Shrunk,
  lists: readonly ("alongside" | "faultsAlongside" | "siblings")[],
): boolean {
  return idsOf(other).every((id) => lists.some((list) => saved[list]?.includes(id)));
}

const symptomOf = ([{ details, fault, signature }]: Shrunk): string =>
  details.find(({ id }) => id === fault)?.what ?? causeOf({ signature });

/** Each case gives the other's faults too, or one gives the very same harm in another mode, decision or verb. */
function haveOneCause(a: Shrunk, b: Shrunk): boolean {
  const together = ["alongside", "faultsAlongside", ...(a[0].law === b[0].law ? (["siblings"] as const) : [])] as const;
  if (gives(a, b, together) && gives(b, a, together)) return true;
  return symptomOf(a) === symptomOf(b) && (gives(a, b, ["siblings"]) || gives(b, a, ["siblings"]));
}

/** The first by priority stands for its group. What is known neither hides nor is hidden. */
export function grouped(findings: readonly Finding[], cases: ReadonlyMap<string, Case>): Finding[] {
  const groups: Shrunk[][] = [];
  for (const finding of byPriority(findings)) {
    const saved = cases.get(finding.id);
    if (!saved?.shrunk?.finished || saved.flaky || finding.known) continue;
    const group = groups.find((members) => members.some((member) => haveOneCause(member, [finding, saved])));
    if (group) group.push([finding, saved]);
    else groups.push([[finding, saved]]);
  }
  return findings.flatMap((finding): Finding[] => {
    const members = groups.find((group) => group.some(([each]) => each === finding))?.map(([each]) => each) ?? [
      finding,
    ];
    if (members[0] !== finding) return [];
    const [head, ...symptoms] = members.map((each) => ({
      ...each,
      aliases: members.flatMap(({ id }) => (id === each.id ? [] : [id])).sort(),
    }));
    const faults = [...new Set(members.flatMap((each) => each.faults))].sort();
    return [{ ...(head as Finding), faults, ...(symptoms.length > 0 && { symptoms }) }];
  });
}

export function unfolded(findings: readonly Finding[]): Finding[] {
  return findings.flatMap(({ symptoms = [], ...finding }) => [finding, ...symptoms]);
}
