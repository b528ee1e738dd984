import { join } from "node:path";
import { type Case, caseFolder } from "../cases/format.js";
import { holdsCase, readDescription } from "../cases/store.js";
import { idPattern } from "../log/log-format.js";
import type { Finding } from "./format.js";
import { grouped } from "./grouping.js";

/** Lays what a run's saved cases say over the findings of its log, and groups them. One whose case is gone stays as logged. */
export function withCases(findings: readonly Finding[], run: string): Finding[] {
  const read = (id: string): Case | undefined => {
    const folder = join(run, caseFolder(id));
    return idPattern.test(id) && holdsCase(folder) ? readDescription(folder) : undefined;
  };
  const cases = new Map<string, Case>();
  const described = findings.map((finding): Finding => {
    const ofFamily = read(finding.id);
    const details = finding.details.map((fault) => {
      const id = read(fault.id) ? fault.id : ofFamily?.violation.fault === fault.id ? finding.id : undefined;
      return id ? { ...fault, case: caseFolder(id) } : fault;
    });
    // What fails the run is shown, and not a known fault of the same family.
    const failing = details.filter((fault) => !fault.known && fault.case);
    const other = failing.some((fault) => fault.case === finding.case) ? undefined : failing[0];
    const saved = other ? read(other.id) : ofFamily;
    if (!saved) return { ...finding, details };
    cases.set(finding.id, saved);
    const { size = finding.size, shrunk, flaky, scrubbed, violation, needsStrictDocument } = saved;
    const { signature, during, path, expected, actual, stderr, fault } = violation;
    const shown = { during, path, expected, actual, stderr, fault };
    return {
      ...finding,
      ...(other && {
        ...shown,
        case: caseFolder(other.id),
        lifecycle: other.lifecycle,
        round: other.round,
        document: saved.document.file,
      }),
      ...(shrunk && { ...shown, shrunk }),
      ...(scrubbed && { ...shown, ...(!other && { signature }), scrubbed, withheld: undefined }),
      ...(flaky && { flaky: true }),
      ...(needsStrictDocument && { needsStrictDocument }),
      size,
      details,
    };
  });
  return grouped(described, cases);
}
