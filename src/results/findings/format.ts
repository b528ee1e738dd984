import type { Case, Size } from "../cases/format.js";
import type { LoggedFault, LoggedViolation } from "../log/log-format.js";

export interface FaultSummary extends LoggedFault {
  /** Rounds in which it was seen. */
  count: number;
  lifecycles: number;
  /** Where it was first seen, and not known if it ever was so. */
  readonly lifecycle: number;
  readonly round: number;
  /** The config's reason, if that covers every time that it was seen. */
  readonly known?: string | undefined;
  /** Its case, if the run kept one. */
  readonly case?: string;
}

export interface Finding extends Omit<LoggedViolation, "finding" | "details"> {
  /** Its family. */
  readonly id: string;
  /** The narrow ids of the faults under it and its aliases. */
  readonly faults: readonly string[];
  /** Its own faults, those that are not known first. */
  readonly details: FaultSummary[];
  /** Rounds in which it was seen. */
  count: number;
  lifecycles: number;
  readonly case: string;
  /** That of its saved case, which `during`, `path`, `expected` and `actual` describe too. */
  readonly size: Size;
  readonly shrunk?: Case["shrunk"];
  readonly scrubbed?: Case["scrubbed"];
  /** Set where a private run kept no case, so that `case` leads nowhere. It says how to get one. */
  readonly withheld?: string | undefined;
  /** Playing its case again did not always give it. */
  readonly flaky?: true;
  readonly needsStrictDocument?: true;
  /** The other findings that shrink to the same cause. */
  readonly aliases: readonly string[];
  /** Those findings. Each has its own id and case. */
  readonly symptoms?: readonly Finding[];
  /** Where its case comes from. */
  readonly document: string;
  readonly lifecycle: number;
  readonly round: number;
  /** The config's reason, for a finding that does not fail the run. */
  readonly known?: string;
}
