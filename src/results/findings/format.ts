import type { Case, Size } from "../cases/format.js";
import type { LoggedViolation } from "../log/log-format.js";

export interface Finding extends Omit<LoggedViolation, "finding"> {
  readonly id: string;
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
  /** The other findings that shrink to the same cause. */
  readonly aliases: readonly string[];
  /** Other signs of the same cause. Each has its own id and case. */
  readonly symptoms?: readonly Finding[];
  /** Where its case comes from. */
  readonly document: string;
  readonly lifecycle: number;
  readonly round: number;
  /** The config's reason, for a finding that does not fail the run. */
  readonly known?: string;
}
