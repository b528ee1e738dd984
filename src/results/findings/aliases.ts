import type { Case } from "../cases/format.js";

const symptomOf = ({ violation }: Case): string => violation.signature.replace(/^\w+: /, "");

/** Whether the smallest case of `a` shows that `b` is the same fault. */
function explains(a: Case, b: Case): boolean {
  const gives = (from: Case, list: "alongside" | "siblings", to: Case): boolean =>
    from[list]?.includes(to.violation.finding) === true;
  if (gives(a, "alongside", b) && gives(b, "alongside", a)) return true;
  if (!gives(a, "siblings", b)) return false;
  return symptomOf(a) === symptomOf(b) || (a.violation.law === b.violation.law && gives(b, "siblings", a));
}

/** For each finding, the others that shrink to the same cause. A case that is not minimal proves nothing. */
export function aliasesAmong(cases: readonly Case[]): Map<string, string[]> {
  const minimal = cases.filter(({ shrunk, flaky }) => shrunk?.finished && !flaky);
  const families = new Map(minimal.map((each) => [each, [each]]));
  for (const a of minimal) {
    for (const b of minimal) {
      if (families.get(a) === families.get(b) || !explains(a, b)) continue;
      const family = [a, b].flatMap((each) => families.get(each) ?? []);
      for (const member of family) families.set(member, family);
    }
  }
  const idOf = ({ violation }: Case): string => violation.finding;
  return new Map(
    [...families].map(([own, family]) => [
      idOf(own),
      family
        .filter((each) => each !== own)
        .map(idOf)
        .sort(),
    ]),
  );
}
