import type { Corpus } from "../../generators/corpus/find.js";
import type { Repertoire } from "../../generators/programs/repertoire.js";
import type { Case } from "../../results/cases/format.js";
import type { Known } from "../../results/findings/known.js";
import type { Header, Row } from "../../results/log/log-format.js";
import type { PlayOptions } from "../../runner/play/history.js";
import type { PoolOptions } from "../../runner/pool/pool.js";

export type RunEvent =
  /** Nothing is written yet, so a listener may throw to call the run off. */
  | { readonly type: "planned"; readonly header: Header }
  /** `logged` lifecycles were played by an earlier attempt. */
  | { readonly type: "started"; readonly logged: number }
  | { readonly type: "remark"; readonly line: string }
  | { readonly type: "played"; readonly row: Row }
  | { readonly type: "shrinking"; readonly done: number; readonly total: number; readonly best: Case };

/** A fault that is to get a case of its own, and where it shows. Rounds count from 1. */
export interface WantedCase {
  readonly id: string;
  readonly lifecycle: number;
  readonly round: number;
}

export interface RunOptions extends PoolOptions, Known {
  readonly seed: number;
  readonly lifecycles: number | undefined;
  readonly timeLimitMs: number | undefined;
  readonly corpus: Corpus;
  readonly repertoire: Repertoire;
  readonly rules: PlayOptions;
  /** Whether what is drawn depends on the engine, and on what earlier lifecycles showed. */
  readonly isGuided?: boolean;
  readonly maxDeclined?: number | undefined;
  readonly failFast: boolean;
  /** For each finding. Without it, cases stay as they were found. */
  readonly shrinkTimeMs?: number | undefined;
  /** Makes the run private: a case is written only once it is scrubbed, which may take this long. */
  readonly scrubTimeMs?: number | undefined;
  readonly out: string;
  /** Whether `out` holds the start of this run already. */
  readonly resumes?: boolean;
  readonly shard?: readonly [number: number, of: number] | undefined;
  /** The address of a Redis. With it, workers play the lifecycles, and this process schedules, logs and shrinks. */
  readonly queue?: string | undefined;
  /** Findings for which no case is wanted. */
  readonly caseless?: readonly string[];
  /** Asked once the log is whole. These get a shrunk case even if they are known. */
  readonly moreCases?: () => Promise<readonly WantedCase[]>;
  /** The run waits for what it returns. */
  readonly onEvent?: (event: RunEvent) => unknown;
}
