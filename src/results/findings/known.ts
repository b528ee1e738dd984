import type { Header, LoggedFault, LoggedViolation } from "../log/log-format.js";
import { familyOf, faultsOf, shownFault, withoutFamily } from "./ids.js";

export type Known = Pick<Header, "known" | "knownWhere">;

/** The config's reason, if it knows this fault in all the stories in which the violation has it. */
export function reasonFor(
  { known, knownWhere = [] }: Known,
  violation: LoggedViolation,
  fault: LoggedFault = shownFault(violation),
): string | undefined {
  const matches = (id: string): boolean =>
    id === violation.finding || id === familyOf(fault.id) || withoutFamily(id) === withoutFamily(fault.id);
  const unlimited = Object.keys(known).find(matches);
  if (unlimited) return known[unlimited];
  const entries = knownWhere.filter(
    ({ id, edit }) => matches(id) && (!edit || edit.some((kind) => violation.edits?.includes(kind))),
  );
  const stories = fault.stories.length > 0 ? fault.stories : [""];
  return stories.every((each) => entries.some(({ story }) => !story || story.includes(each)))
    ? entries[0]?.reason
    : undefined;
}

export function isKnown(known: Known, violation: LoggedViolation): boolean {
  return faultsOf(violation).every((fault) => reasonFor(known, violation, fault) !== undefined);
}
