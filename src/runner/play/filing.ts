// Puts the violations of a round into the log's form: one finding for each cause, with the faults under it.

import { sha256 } from "../../base/hash.js";
import { causesOf, type LawViolation, ownFaults } from "../../laws/blame.js";
import type { Evidence, Step } from "../../laws/evidence.js";
import type { Fault } from "../../laws/faults.js";
import { familyId, narrowId } from "../../results/findings/ids.js";
import { damageKey, writeDamage } from "../../results/log/damage.js";
import type { LoggedFault, LoggedViolation } from "../../results/log/log-format.js";

export interface Filed {
  readonly breach: LawViolation;
  readonly logged: LoggedViolation;
}

export interface Filing {
  /** One for each finding of the round. */
  readonly causes: readonly Filed[];
  /** One for each narrow id, as if that fault were the only one. */
  readonly faults: readonly Filed[];
}

function shownIn({ faults }: LawViolation): Fault {
  return faults.find(({ isCause }) => isCause) ?? (faults[0] as Fault);
}

function logViolation(breach: LawViolation, { tracked }: Evidence): LoggedViolation {
  const { law, step, signature, path, expected, actual, calls } = breach;
  const {
    request,
    reply: { stderr },
  } = step;
  const told = { law, signature, during: step.purpose, path: [...path], expected, actual };
  const alsoShows = breach.lesser?.map((lesser) => familyId(law, lesser)) ?? [];
  const followsEdits = calls !== undefined || step.input.bytes === tracked?.output?.bytes;
  const edits = "edits" in request ? request.edits : followsEdits ? (tracked?.request.edits ?? []) : [];
  return {
    finding: familyId(law, signature),
    ...told,
    fault: narrowId(law, shownIn(breach)),
    ...(edits.length > 0 && { edits: [...new Set(edits.map(({ kind }) => kind))] }),
    ...(alsoShows.length > 0 && { alsoShows }),
    ...(stderr && { stderr }),
  };
}

function storyOf({ story, shown }: Fault): string[] {
  return story === undefined ? [] : [shown.path.includes("text box") ? "text-box" : story];
}

export function fileViolations(breaches: readonly LawViolation[], evidence: Evidence): Filing {
  const causes = new Map<string, Filed>();
  const alone = new Map<string, Filed>();
  const filed = [...causesOf(breaches, evidence.steps)].sort(
    ([a, ofA], [b, ofB]) => Number(b === ofB) - Number(a === ofA),
  );
  for (const [, cause] of causesOf(breaches, evidence.steps)) {
    const logged = { ...logViolation(cause, evidence), details: [] };
    if (!causes.has(logged.finding)) causes.set(logged.finding, { breach: cause, logged });
  }
  for (const [breach, cause] of filed) {
    const { logged, breach: first } = causes.get(familyId(cause.law, cause.signature)) as Filed;
    const details = logged.details as LoggedFault[];
    if (breach.law !== cause.law) logged.alsoBreaks = [...new Set([...(logged.alsoBreaks ?? []), breach.law])];
    const causing = ownFaults(breach, cause);
    // The fault that a finding shows is always among its own.
    for (const fault of breach === first ? [...new Set([shownIn(first), ...causing])] : causing) {
      const id = narrowId(breach.law, fault);
      const detail = details.find((each) => each.id === id) ?? {
        id,
        what: fault.words,
        ...(fault.when && { when: fault.when }),
        stories: [],
      };
      if (!details.includes(detail)) details.push(detail);
      detail.stories = [...new Set([...detail.stories, ...storyOf(fault)])];
      if (alone.has(id) && fault !== shownIn(first)) continue;
      if (fault === shownIn(first)) alone.set(id, { breach, logged });
      else {
        const { path, a: expected, b: actual } = fault.shown;
        const own =
          fault === shownIn(breach)
            ? breach
            : { ...breach, signature: fault.family, path, expected, actual, faults: [fault], lesser: [] };
        alone.set(id, { breach: own, logged: { ...logViolation(own, evidence), details: [detail] } });
      }
    }
  }
  return { causes: [...causes.values()], faults: [...alone.values()] };
}

/** What sets several calls against each other comes after them all, and a comparison after that. */
const [afterAll, comparing] = [100, 101];

export function damageIn(breaches: readonly LawViolation[], steps: readonly Step[]): string {
  // A plain save that is made because a call went wrong takes that call's place, so that later calls keep theirs.
  const own = steps.filter((step, at) => at === 0 || !steps.some(({ control }) => control === step));
  const positionOf = ({ step, spansCalls }: LawViolation): number =>
    step.request.verb === "compare"
      ? comparing
      : spansCalls
        ? afterAll
        : own.filter((each) => steps.indexOf(each) < steps.indexOf(step)).length;
  return writeDamage(
    [...new Set(breaches.map(positionOf))].map((position) => {
      const amounts = new Map<string, number>();
      const letters: string[] = [];
      for (const { law, faults } of breaches.filter((each) => positionOf(each) === position)) {
        for (const fault of faults) {
          const key = damageKey(narrowId(law, fault));
          amounts.set(key, (amounts.get(key) ?? 0) + fault.amount);
          letters.push(fault.letters ?? "");
        }
      }
      return { position, amounts, letters: sha256(letters.join()).slice(0, 3) };
    }),
  );
}
