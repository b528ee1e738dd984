import { join } from "node:path";
import { holdsCase, readDescription } from "../cases/store.js";
import { aliasesAmong } from "./aliases.js";
import type { Finding } from "./format.js";

/** Lays what a run's saved cases say over the findings of its log. A finding whose case is gone stays as logged. */
export function withCases(findings: readonly Finding[], run: string): Finding[] {
  const folders = findings.map((finding) => join(run, finding.case)).filter(holdsCase);
  const cases = new Map(folders.map(readDescription).map((saved) => [saved.violation.finding, saved]));
  const aliases = aliasesAmong([...cases.values()]);
  return findings.map((finding) => {
    const saved = cases.get(finding.id);
    if (!saved) return finding;
    const { size = finding.size, shrunk, flaky, scrubbed, violation } = saved;
    const { signature, during, path, expected, actual, stderr } = violation;
    return {
      ...finding,
      ...(shrunk && { during, path, expected, actual, stderr, shrunk }),
      ...(scrubbed && { signature, during, path, expected, actual, stderr, scrubbed, withheld: undefined }),
      ...(flaky && { flaky: true }),
      size,
      aliases: aliases.get(finding.id) ?? [],
    };
  });
}
