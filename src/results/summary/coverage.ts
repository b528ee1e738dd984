import { basicCapabilities, type Capabilities, everyCapability, habits } from "../../base/protocol/capabilities.js";

/** What the engine does not declare, and so was never sent. The extended edits count only in a run that has some. */
export function untestedBy(declared: Capabilities, extended = false): string[] {
  const missing = (field: "verbs" | "edits" | "modes" | "stories" | "selectors"): string[] =>
    (extended ? everyCapability : basicCapabilities)[field].filter(
      (name) => !(declared[field] as string[]).includes(name),
    );
  const [applies, resolves] = [declared.verbs.includes("apply"), declared.verbs.includes("resolve")];
  return [
    ...missing("verbs").map((verb) => `the verb ${verb}`),
    ...(applies ? missing("edits") : []),
    ...(applies ? missing("modes").map((mode) => `${mode} mode`) : []),
    ...(applies ? missing("stories").map((story) => `edits in ${story === "endnote" ? "an" : "a"} ${story}`) : []),
    ...(applies && !declared.batch ? ["batches"] : []),
    ...(resolves ? missing("selectors").map((selector) => `selecting ${selector}`) : []),
  ];
}

/** What the engine declares that it does on purpose, in sentences that start with a verb. */
export function habitsOf({ verbs, dates, resolveUnit, habits: declared }: Capabilities): string[] {
  return [
    ...(verbs.includes("apply") && !dates ? ["stamps its own clock, so new dates are not checked"] : []),
    ...(resolveUnit === "replacement" ? ["resolves a replacement's halves together, so selections keep them so"] : []),
    ...declared.map((name) => habits[name]),
  ];
}
