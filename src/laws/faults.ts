// What exactly is wrong in a violation. A fault is free of positions and wording, and gets a narrow id.

import type { Container, Difference, Mismatch } from "../oracles/diff/difference.js";
import { pendingNames } from "../oracles/diff/plain-names.js";
import { severityOf } from "../oracles/diff/severity.js";
import { slots } from "../oracles/view/token.js";
import { causeNamedBy } from "./cause.js";
import type { Step } from "./evidence.js";

export interface Fault {
  /** The signature of the finding that it would be on its own. */
  readonly family: string;
  /** Such as `tab lost`. */
  readonly words: string;
  /** Such as `on rejecting`, where that tells one fault from another. */
  readonly when: string;
  readonly amount: number;
  readonly letters?: string | undefined;
  /** False for what only follows from another. It gets no id in reports, and the gate still counts it. */
  readonly isCause: boolean;
  /** Whether it is about what is pending. */
  readonly isOfRevision?: boolean;
  /** The properties that it is in, such as `rPr`, if it is one of format. */
  readonly slot?: string | undefined;
  readonly story?: string | undefined;
  readonly container?: Container | undefined;
  readonly shown: Omit<Mismatch, "signature">;
}

export function whenOf({ request }: Step): string {
  return request.verb === "resolve" ? `on ${request.decision}ing` : "";
}

/** A fault that a law names itself. `words` tells it from others of its signature. */
export function ownFault(step: Step, mismatch: Mismatch, words = mismatch.signature, amount = 1): Fault {
  return {
    family: `${step.request.verb}: ${mismatch.signature}`,
    words,
    when: "",
    amount,
    isCause: true,
    shown: mismatch,
  };
}

/** Notes, comments and headers are compared in the order of their references. One reference shifts all that follow. */
const shiftedBy: Readonly<Record<string, readonly string[]>> = {
  "note reference": ["footnote", "endnote"],
  note: ["footnote", "endnote"],
  "comment anchor": ["comment", "commentsExtended", "commentsIds", "commentsExtensible"],
  comment: ["comment", "commentsExtended", "commentsIds", "commentsExtensible"],
  section: ["header", "footer"],
};

/** The gravest first. */
export function faultsIn(step: Step, found: readonly Difference[], when = whenOf(step)): Fault[] {
  const all = found
    .toSorted(
      (a, b) => severityOf(a) - severityOf(b) || Number(a.signature > b.signature) - Number(a.signature < b.signature),
    )
    .flatMap((difference) => difference.details().map((detail) => ({ difference, detail })));
  const shifts = all.filter(({ detail }) => Object.hasOwn(shiftedBy, detail.what) && detail.how !== "changed");
  const root = (story: string): (typeof all)[number] | undefined => {
    const own = shifts.filter(({ detail }) => shiftedBy[detail.what]?.includes(story));
    return own.find(({ difference }) => difference.story !== story) ?? own[0];
  };
  const roots = new Map([...new Set(found.map(({ story }) => story))].map((story) => [story, root(story)]));
  // To resolve all, an engine looks for revisions in another way than to resolve some. So each can overlook its own.
  const resolvesAll = step.request.verb === "resolve" && "all" in step.request.select && when === whenOf(step);
  const faults = all.map((each): Fault => {
    const { difference, detail } = each;
    const { what, how, sort = difference, amount, letters } = detail;
    const { path, story, container, a, b } = difference;
    const family = `${step.request.verb}: ${causeNamedBy({ ...sort, path })}`;
    const isCause = detail.isCause && (roots.get(story) ?? each) === each;
    return {
      family,
      words: `${what} ${how}`,
      when: resolvesAll && how === "added" && pendingNames.has(what) ? `${when} all` : when,
      amount,
      letters,
      isCause,
      isOfRevision: pendingNames.has(what),
      slot: slots.find((slot) => !sort.how && slot === sort.subject),
      story,
      container,
      shown: { path, a, b },
    };
  });
  const causes = faults.filter(({ isCause }) => isCause);
  return [...causes, ...faults.filter(({ isCause }) => !isCause)].map((each, at) =>
    at === 0 ? { ...each, isCause: true } : each,
  );
}

const slotNames: Readonly<Record<string, string>> = { rPr: "run", pPr: "paragraph", sectPr: "section" };

function paragraphOf({ shown: { path } }: Fault): string {
  return path.slice(0, path.findLastIndex((step) => step.startsWith("paragraph ")) + 1).join();
}

/**
 * A tracked edit is compared as accepted, and as rejected. What only the second shows is another fault: it was not
 * tracked. Where the wrong content is marked, formats differ too, which is no fault of its own.
 */
export function ofTrackedEdit(
  { request }: Step,
  accepted: readonly Fault[],
  rejected: readonly Fault[],
): (fault: Fault) => Fault {
  const formats = request.verb === "apply" && request.edits.some(({ kind }) => /^(format|set)-/.test(kind));
  const marked = new Set(
    [...accepted, ...rejected].flatMap((each) => (each.isCause && !each.slot ? [paragraphOf(each)] : [])),
  );
  return (fault) => {
    if (fault.slot && marked.has(paragraphOf(fault))) return { ...fault, isCause: false };
    if (!rejected.includes(fault)) return fault;
    if (accepted.some(({ words }) => words === fault.words)) return { ...fault, isCause: false };
    // Which property that is depends on the edit, and not on the fault.
    const words = fault.slot && formats ? `${slotNames[fault.slot] ?? "table"} format not restored` : fault.words;
    return { ...fault, words, when: "once the edit is rejected" };
  };
}
