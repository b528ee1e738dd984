import type { Audit, DocumentAudit } from "./result.js";

/** The topics and rules on which a document fails, the gravest first. */
export function causesOf({ problems }: DocumentAudit): string[] {
  return [...new Set(problems.map(({ topic, rule }) => rule ?? topic))];
}

/** Conditions of one level and description count as one, whichever document's they are. */
export function totalsOf(documents: readonly DocumentAudit[]): Pick<Audit, "causes" | "conditions"> {
  const causes = new Map<string, number>();
  for (const cause of documents.flatMap(causesOf)) causes.set(cause, (causes.get(cause) ?? 0) + 1);
  const conditions = new Map<string, Audit["conditions"][number]>();
  for (const { level, description, passed } of documents.flatMap(({ gates }) => gates ?? [])) {
    const total = conditions.get(`${level} ${description}`) ?? { level, description, documents: 0, passed: 0 };
    conditions.set(`${level} ${description}`, {
      ...total,
      documents: total.documents + 1,
      passed: total.passed + Number(passed),
    });
  }
  return {
    causes: Object.fromEntries([...causes].sort(([, a], [, b]) => b - a)),
    conditions: [...conditions.values()],
  };
}
