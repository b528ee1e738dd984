import { sha256 } from "../../base/hash.js";
import type { Fault } from "../../laws/faults.js";
import { verbOf } from "../../laws/signature.js";
import type { LoggedFault, LoggedViolation } from "../log/log-format.js";

export function familyId(law: string, signature: string): string {
  return `${law}-${sha256(signature).slice(0, 6)}`;
}

export function narrowId(law: string, { family, words, when }: Fault): string {
  return `${familyId(law, family)}.${sha256(`${verbOf({ signature: family })} ${words} ${when}`).slice(0, 4)}`;
}

/**
 * One fault can fall into two families, as a row that stays does with and without text in it. Its law and the last
 * part of its id are then the same.
 */
export function withoutFamily(id: string): string {
  return id.replace(/-\w+\./, ".");
}

/** A family id is its own family. */
export function familyOf(id: string): string {
  return id.split(".")[0] as string;
}

/** A violation from before narrow ids is one fault, under its family's id. */
export function faultsOf({
  details,
  finding,
  signature,
}: Pick<LoggedViolation, "details" | "finding" | "signature">): LoggedFault[] {
  return details ?? [{ id: finding, what: signature, stories: [] }];
}

/** The fault that a violation shows. */
export function shownFault(
  violation: Pick<LoggedViolation, "details" | "finding" | "signature" | "fault">,
): LoggedFault {
  const faults = faultsOf(violation);
  return faults.find(({ id }) => id === violation.fault) ?? (faults[0] as LoggedFault);
}

export function inWords({ what, when }: Pick<LoggedFault, "what" | "when">): string {
  return when ? `${what} ${when}` : what;
}
